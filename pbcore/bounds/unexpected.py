"""MGG's Theorem 3, the un-expected Bernstein bound, and Theorem 14, which has the same shape."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np

from pbcore.arrays import Values
from pbcore.bounds.terms import Terms, added
from pbcore.concentration import bernstein_coefficient, unexpected_coefficient

Rates: TypeAlias = Callable[[float], tuple[Values, Values]]
"""For a grid point η: the variance's coefficient, and the rate that divides the complexity (0 if unusable)."""


def grid_size(n: Values, delta: Values, ratio: float = 2) -> Values:
    """K in MGG (9), at least 1: how many points the grid needs as it falls from ½ by this ratio."""
    return 1 + np.maximum(np.ceil(np.log2(np.sqrt(n / np.log(4 / delta)) / 4) / np.log2(ratio)), 0)


def log_terms(size: Values, delta: Values, repaired: bool) -> tuple[Values, Values]:
    """The price of confidence in the first and in the second infimum of MGG (7), on a grid of this size.

    The printed proof chains a forward and a backward sum as one martingale in (23), and adds inequalities
    with random rates in (24). Halving the rate and taking a union bound repairs both.
    """
    if repaired:
        return 2 * np.log(2 * size / delta), 2 * np.log(2 * size / delta)
    return 2 * np.log(size / delta), np.log(size / delta)


def lemma13_rates(eta: Values) -> tuple[Values, Values]:
    return unexpected_coefficient(eta), eta


def infimum(rates: Rates, size: Values, variance: Values, cost: Values) -> tuple[Values, Values]:
    """The coefficient and the rate that minimise coefficient·variance + cost/rate over the grid."""
    best: tuple[Values, ...] = (np.inf, np.nan, np.nan)
    for k in range(1, int(np.max(size)) + 1):
        coefficient, rate = rates(2.0**-k)
        with np.errstate(divide="ignore"):
            objective = coefficient * variance + cost / rate
        better = (objective < best[0]) & (k <= size)
        best = tuple(np.where(better, *pair) for pair in zip((objective, coefficient, rate), best, strict=True))
    return best[1], best[2]


def _two_infima(
    rates: tuple[Rates, Rates],
    n: Values,
    delta: Values,
    repaired: bool,
    risk: Values,
    comp: Values,
    variances: tuple[Values, Values],
) -> Terms:
    size = grid_size(n, delta)
    log_eta, log_nu = log_terms(size, delta, repaired)
    c_eta, eta = infimum(rates[0], size, variances[0], (comp + log_eta) / n)
    c_nu, nu = infimum(rates[1], size, variances[1], log_nu / n)
    return added(
        risk=risk,
        variance=c_eta * variances[0],
        reference_variance=c_nu * variances[1],
        complexity=comp / (eta * n),
        confidence=log_eta / (eta * n) + log_nu / (nu * n),
    )


def unexpected_bernstein(
    n: Values, delta: Values, repaired: bool, risk: Values, comp: Values, v: Values, v_prime: Values
) -> Terms:
    """MGG Theorem 3, (7)."""
    return _two_infima((lemma13_rates, lemma13_rates), n, delta, repaired, risk, comp, (v, v_prime))


def unexpected_bernstein_uninformed(
    n: Values, delta: Values, repaired: bool, risk: Values, kl: Values, v: Values, v_prime: Values
) -> Terms:
    """MGG Remark 5."""
    return unexpected_bernstein(n, delta, repaired, risk, 2 * kl, v, v_prime)


def unexpected_bernstein_online(
    n: Values, delta: Values, repaired: bool, risk: Values, comp: Values, v: Values, v_prime: Values
) -> Terms:
    """MGG Theorem 3, where v and v_prime are taken against online estimators."""
    return unexpected_bernstein(n, delta, repaired, risk, comp, v, v_prime)


def corollary1(
    n: Values, delta: Values, repaired: bool, comp: Values, v: Values, v_prime: Values
) -> tuple[Values, Values, Values]:
    """The root, linear and irreducible terms of MGG's form (1). Its constants are ours, tuned as in (68) and (69)."""
    log_eta, log_nu = log_terms(grid_size(n, delta), delta, repaired)
    root, linear = 3 * np.sqrt(v * (comp + log_eta) / (2 * n)), 11 * (comp + log_eta + log_nu) / (4 * n)
    # That tuning needs the grid to reach the best ν, which it may not for a δ near 1.
    unrelaxed = unexpected_bernstein(n, delta, repaired, 0.0, comp, v, v_prime).value
    return root, linear, np.maximum(3 * np.sqrt(v_prime * log_nu / (2 * n)), unrelaxed - root - linear)


def _printed_rates(m: Values, eta: float) -> tuple[Values, Values]:
    """c̃_η and λ(η) as printed above MGG Theorem 14."""
    ratio = m / (2 * m - 2)
    beta = eta + eta**2 * m * ratio
    return bernstein_coefficient(eta) * ratio / (1 + eta * ratio), eta * beta / (eta + beta)


def _repaired_rates(m: Values, loss_range: float, eta: float) -> tuple[Values, Values]:
    """c̃_η and λ(η) with the sign of (34) corrected, for a loss of this range."""
    ratio = m / (2 * m - 2)
    s, room = bernstein_coefficient(eta, loss_range), 1 - eta * loss_range * ratio
    usable = room > 0
    room = np.where(usable, room, 1)
    return s * ratio / room, np.where(usable, eta / (1 + s * loss_range / room), 0)


def biased_empirical_bernstein(
    n: Values, m: Values, delta: Values, repaired: bool, risk: Values, comp: Values, g: Values, g_prime: Values
) -> Terms:
    """MGG Theorem 14. The biased loss in Gₙ has range 2, and the plain loss in G′ₙ range 1."""
    printed: Rates = partial(_printed_rates, m)
    rates = (partial(_repaired_rates, m, 2), partial(_repaired_rates, m, 1)) if repaired else (printed, printed)
    return _two_infima(rates, n, delta, repaired, risk, comp, (g, g_prime))


def theorem14_obstacle(n: Values, m: Values, delta: Values, repaired: bool) -> Values:
    finest_rate = _repaired_rates(m, 2, 2.0 ** -grid_size(n, delta))[1]
    return np.select(
        [n != 2 * m, repaired & (finest_rate == 0)],
        ["needs two halves of equal size", "has no usable η on its grid at so small an n"],
        "",
    )
