"""Inequalities for one random variable: moments, and bounds on a mean or a variance in [0, 1]."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pbcore.arrays import Values
from pbcore.numerics import kappa, kl_upper, theta

GRID_RATIO = 1.15  # TS's c₁ and c₂


def unexpected_coefficient(eta: Values, b: Values = 1) -> Values:
    """c_η = ηϑ(ηb), which multiplies X² in MGG Lemma 13."""
    return eta * theta(eta * b)


def bernstein_coefficient(eta: Values, b: Values = 1) -> Values:
    """s_η = ηκ(ηb), which multiplies E X² in MGG (18)."""
    return eta * kappa(eta * b)


def quadratic_coefficient(eta: Values, b: Values = 1) -> Values:
    """MGG (67), which is at least c_η for ηb ≤ ½."""
    return eta / 2 + 11 * b * eta**2 / 20


def two_point_excess(q: Values, x0: Values, x1: Values, gamma: Values, beta: Values = 1) -> Values:
    """E exp(βEX − X − γX²) − 1, where X is x1 with probability q and else x0 (MGG Appendix F).

    X is in units of 1/η, so γ is c/η. Nothing near 1 is formed, so a tiny excess keeps its digits.
    """
    cost0, cost1 = x0 + gamma * x0**2, x1 + gamma * x1**2
    return np.expm1(beta * (x0 + q * (x1 - x0)) - cost0 + np.log1p(q * np.expm1(cost0 - cost1)))


def worst_probability(x0: Values, x1: Values, gamma: Values, beta: Values = 1) -> Values:
    """The q that maximises `two_point_excess`. Its logarithm is concave in q: the top is flat or at an end."""
    rise, fall = np.broadcast_arrays(beta * (x1 - x0), np.expm1((x0 - x1) * (1 + gamma * (x0 + x1))))
    with np.errstate(divide="ignore", invalid="ignore"):
        flat = np.clip(-(rise + fall) / (rise * fall), 0, 1)
    return np.where(rise * fall < 0, flat, rise + fall > 0)


def variance_grid_size(n: Values, delta: Values, c: float = GRID_RATIO) -> Values:
    """T in TS's bound on the variance."""
    return np.maximum(np.ceil(np.log(np.sqrt(1 - (n - 1) / np.log(delta)) / 2 + 0.5) / np.log(c)), 1)


def variance_upper(n: Values, delta: Values, variance: Values, kl: Values, c: float = GRID_RATIO) -> Values:
    """TS's PAC-Bayes bound on the true variance, from the empirical one."""
    b = (kl + np.log(variance_grid_size(n, delta, c) / delta)) / (2 * (n - 1))
    return variance + (1 + c) * np.sqrt(variance * b) + 4 * c * b


class Summary(NamedTuple):
    """What the bounds below know of a sample of n values in [0, 1]."""

    n: Values
    delta: Values
    mean: Values
    variance: Values
    """The unbiased empirical variance."""
    paired_variance: Values
    """The mean of (X₂ᵢ − X₂ᵢ₋₁)²/2 over the n/2 pairs."""
    true_variance: Values
    kl: Values = 0.0

    def cost(self, union: Values = 1) -> Values:
        return np.log(union / self.delta)


def _proposition18(s: Summary) -> Values:
    """MGG Proposition 18 on the grid (61). The root closes after the first fraction, as in (68)."""
    size = np.maximum(np.ceil(np.log2(s.n / (2 * s.cost(2))) / 2), 1)
    eps, biased = s.cost(2 * size) / s.n, s.variance * (s.n - 1) / s.n
    main = np.maximum(3 * np.sqrt(biased * eps / 2) + 11 * eps / 10, 11 * eps / 4)
    return s.mean + main + unexpected_coefficient(0.5) * s.cost(2) / (2 * s.n)


class ScalarBound(NamedTuple):
    label: str
    upper: Callable[[Summary], Values]


MEAN_BOUNDS = {
    "hoeffding": ScalarBound("Hoeffding", lambda s: s.mean + np.sqrt(s.cost() / (2 * s.n))),
    "kl": ScalarBound("kl", lambda s: kl_upper(s.mean, s.cost() / s.n)),
    "bernstein": ScalarBound(
        "Bernstein, true variance",
        lambda s: s.mean + np.sqrt(2 * s.true_variance * s.cost() / s.n) + s.cost() / (3 * s.n),
    ),
    "empirical_bernstein": ScalarBound(  # Maurer and Pontil (2009), Theorem 4
        "Maurer–Pontil",
        lambda s: s.mean + np.sqrt(2 * s.variance * s.cost(2) / s.n) + 7 * s.cost(2) / (3 * (s.n - 1)),
    ),
    "unexpected_bernstein": ScalarBound("Un-expected Bernstein (Prop. 18)", _proposition18),
}

# Parts II and III of Tolstikhin's slides.
VARIANCE_BOUNDS = {
    "mcdiarmid": ScalarBound("McDiarmid", lambda s: s.variance + np.sqrt(s.cost() / (2 * s.n))),
    "entropy": ScalarBound(
        "Entropy method",
        lambda s: s.variance + 2 * np.sqrt(s.variance * s.cost() / (s.n - 1)) + 2 * s.cost() / (s.n - 1),
    ),
    "paired_kl": ScalarBound(
        "Paired-sample kl", lambda s: kl_upper(s.paired_variance, s.cost(np.sqrt(2 * s.n)) / (s.n / 2))
    ),
    "pac_bayes_entropy": ScalarBound(
        "PAC-Bayes, Tolstikhin–Seldin", lambda s: variance_upper(s.n, s.delta, s.variance, s.kl)
    ),
    "pac_bayes_mcallester": ScalarBound(
        "PAC-Bayes, McAllester-style", lambda s: s.variance + np.sqrt((s.kl + s.cost(s.n)) / (2 * (s.n - 1)))
    ),
    "pac_bayes_cheat": ScalarBound(
        "The slides' “cheat” (not proved)", lambda s: s.variance + np.sqrt((s.kl + s.cost()) / (2 * s.n))
    ),
}
