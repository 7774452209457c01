"""What every formula returns: a bound's value, and the named terms that sum to it."""

from typing import NamedTuple

from pbcore.arrays import Values


class Terms(NamedTuple):
    value: Values
    risk: Values
    variance: Values
    reference_variance: Values
    """What the half-sample fits' own losses cost: the term in V′ₙ or G′ₙ."""
    complexity: Values
    confidence: Values


def added(
    *,
    risk: Values,
    variance: Values = 0.0,
    reference_variance: Values = 0.0,
    complexity: Values = 0.0,
    confidence: Values = 0.0,
) -> Terms:
    """Terms of a bound that is a sum."""
    parts = (risk, variance, reference_variance, complexity, confidence)
    return Terms(sum(parts), *parts)


def by_differences(risk: Values, without_kl: Values, value: Values, without_variance: Values = None) -> Terms:
    """Terms of a bound that is not a sum: start from the bare bound, and add KL, then the variance."""
    with_kl = value if without_variance is None else without_variance
    return Terms(value, risk, value - with_kl, 0.0, with_kl - without_kl, without_kl - risk)
