"""MGG's Theorem 3, the un-expected Bernstein bound."""

from collections.abc import Callable

import numpy as np

from pbcore.arrays import Values
from pbcore.bounds.record import FIXED_PRIOR, MGG, TWO_PRIORS, Bound
from pbcore.bounds.terms import Terms, added
from pbcore.concentration import unexpected_coefficient

_LATEX = (
    r"R \le L + \min_\eta \Big\{ c_\eta V_n + \frac{\mathrm{COMP} + A}{\eta n} \Big\}"
    r" + \min_\nu \Big\{ c_\nu V'_n + \frac{B}{\nu n} \Big\}"
)
GRID = (
    "η and ν range over 2⁻¹, …, 2⁻ᴷ with K = ⌈log₂(½√(n/ln(4/δ)))⌉, at least 1. "
    "Published: A = 2 ln(K/δ) and B = ln(K/δ). Repaired: A = B = 2 ln(2K/δ)."
)


def grid_size(n: Values, delta: Values, ratio: float = 2) -> Values:
    """K in MGG (9), at least 1: how many points the grid needs as it falls from ½ by this ratio."""
    return 1 + np.maximum(np.ceil(np.log2(np.sqrt(n / np.log(4 / delta)) / 4) / np.log2(ratio)), 0)


def log_terms(size: Values, delta: Values, repaired: bool) -> tuple[Values, Values]:
    """A and B, the prices of confidence in the two infima of MGG (7), on a grid of this size.

    The printed proof chains a forward and a backward sum as one martingale in (23), and adds inequalities
    with random rates in (24). Halving the rate and taking a union bound repairs both.
    """
    if repaired:
        return 2 * np.log(2 * size / delta), 2 * np.log(2 * size / delta)
    return 2 * np.log(size / delta), np.log(size / delta)


def lemma13_rates(eta: float) -> tuple[float, float]:
    """c_η and 1/η."""
    return unexpected_coefficient(eta), 1 / eta


def best_on_grid(
    size: Values, rates: Callable[[float], tuple[Values, Values]], variance: Values, cost: Values
) -> Values:
    """The coefficient and the price, on the grid 2⁻¹, 2⁻², …, that minimise coefficient·variance + price·cost."""
    best: tuple[Values, ...] = (np.inf, np.nan, np.nan)
    for k in range(1, int(np.max(size)) + 1):
        coefficient, price = rates(2.0**-k)
        better = ((objective := coefficient * variance + price * cost) < best[0]) & (k <= size)
        best = tuple(np.where(better, *pair) for pair in zip((objective, coefficient, price), best, strict=True))
    return best[1:]


@Bound("Un-expected Bernstein", "unexpected", _LATEX, f"{MGG}, Theorem 3, (7)", f"{TWO_PRIORS} c_η = ηϑ(η). {GRID}")
def unexpected_bernstein(
    n: Values, delta: Values, repaired: bool, risk: Values, comp: Values, v: Values, v_prime: Values
) -> Terms:
    size = grid_size(n, delta)
    a, b = log_terms(size, delta, repaired)
    c_eta, over_eta = best_on_grid(size, lemma13_rates, v, (comp + a) / n)
    c_nu, over_nu = best_on_grid(size, lemma13_rates, v_prime, b / n)
    return added(
        risk=risk,
        variance=c_eta * v,
        reference_variance=c_nu * v_prime,
        complexity=comp * over_eta / n,
        confidence=(a * over_eta + b * over_nu) / n,
    )


@Bound(
    "Un-expected Bernstein, uninformed", "unexpected", _LATEX.replace(r"\mathrm{COMP}", r"2\,\mathrm{KL}"),
    f"{MGG}, Theorem 3 with Remark 5", f"{FIXED_PRIOR} c_η = ηϑ(η). {GRID}",
)  # fmt: skip
def unexpected_bernstein_uninformed(
    n: Values, delta: Values, repaired: bool, risk: Values, kl: Values, v: Values, v_prime: Values
) -> Terms:
    return unexpected_bernstein(n, delta, repaired, risk, 2 * kl, v, v_prime)


@Bound(
    "Un-expected Bernstein, online", "unexpected", _LATEX, f"{MGG}, Theorem 3 with online estimators",
    f"{TWO_PRIORS} In Vₙ and V′ₙ, a row of the second half is scored by a fit to the rows before it, and one of the "
    f"first half by a fit to those after it, refitted in three blocks. {GRID}", online=True,
)  # fmt: skip
def unexpected_bernstein_online(
    n: Values, delta: Values, repaired: bool, risk: Values, comp: Values, v: Values, v_prime: Values
) -> Terms:
    return unexpected_bernstein(n, delta, repaired, risk, comp, v, v_prime)


def corollary1(
    n: Values, delta: Values, repaired: bool, comp: Values, v: Values, v_prime: Values
) -> tuple[Values, Values, Values]:
    """The root, linear and irreducible terms of MGG's form (1). Its constants are ours, tuned as in (68) and (69)."""
    a, b = log_terms(grid_size(n, delta), delta, repaired)
    root, linear = 3 * np.sqrt(v * (comp + a) / (2 * n)), 11 * (comp + a + b) / (4 * n)
    # That tuning needs the grid to reach the best ν, which it may not for a δ near 1.
    unrelaxed = unexpected_bernstein(n, delta, repaired, 0.0, comp, v, v_prime).value
    return root, linear, np.maximum(3 * np.sqrt(v_prime * b / (2 * n)), unrelaxed - root - linear)
