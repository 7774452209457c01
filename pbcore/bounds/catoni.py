"""Catoni's bound."""

import numpy as np

from pbcore.arrays import Values
from pbcore.bounds.terms import Terms, by_differences

_ALPHA = 2


def at_rate(rate: Values, risk: Values, eps: Values) -> Values:
    """Catoni (2007) at a fixed rate, where eps is (KL + the price of confidence)/n."""
    return np.expm1(-rate * risk - eps) / np.expm1(-rate)


def catoni(n: Values, delta: Values, risk: Values, kl: Values) -> Terms:
    """Catoni (2007), Theorem 1.2.8, with α = 2 as in MGG Section 4."""

    def bound(kl: Values) -> Values:
        divergence = kl - np.log(delta)
        with np.errstate(divide="ignore", over="ignore"):
            rate = np.clip(np.sqrt(2 * _ALPHA * divergence / (n * risk * (1 - risk))), 2 / n, 20)
        price_of_rate = 2 * np.log(np.log(_ALPHA**2 * n * rate) / np.log(_ALPHA))
        return at_rate(rate, risk, _ALPHA / n * (divergence + price_of_rate))

    return by_differences(risk, bound(0), bound(kl))


def catoni_informed(n: Values, m: Values, delta: Values, risk_2: Values, kl_1: Values) -> Terms:
    """MGG H.1: the plain bound on the second half, with a prior from the first."""
    return catoni(n - m, delta, risk_2, kl_1)
