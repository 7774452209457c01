"""Bounds from the PAC-Bayes-kl inequality, and its relaxations."""

from collections.abc import Callable

import numpy as np

from pbcore.arrays import Values
from pbcore.bounds.terms import Terms, added, by_differences
from pbcore.numerics import binomial_upper, kl_lower, kl_relaxation, kl_upper


def log_term(n: Values, delta: Values) -> Values:
    """ln(2√n/δ), the price of confidence in MGG (2)."""
    return np.log(2 * np.sqrt(n) / delta)


def _solved(solve: Callable[[Values, Values], Values], n: Values, risk: Values, kl: Values, log: Values) -> Terms:
    """Terms of the bound that `solve` draws from kl(risk‖true risk) ≤ (kl + log)/n."""
    return by_differences(risk, solve(risk, log / n), solve(risk, (kl + log) / n))


def pinsker(risk: Values, eps: Values) -> Values:
    return risk + np.sqrt(eps / 2)


def maurer(n: Values, delta: Values, risk: Values, kl: Values) -> Terms:
    """Maurer (2004); MGG (2)."""
    return _solved(kl_upper, n, risk, kl, log_term(n, delta))


def maurer_informed(n: Values, m: Values, delta: Values, repaired: bool, risk: Values, comp: Values) -> Terms:
    """MGG Lemma 4, (10). Cauchy–Schwarz on the halves' moments proves it with δ² for δ."""
    log = log_term(m, delta) + log_term(n - m, delta if repaired else 1)
    return _solved(kl_upper, n, risk, comp, log)


def mcallester(n: Values, delta: Values, risk: Values, kl: Values) -> Terms:
    """MGG (2) relaxed by Pinsker's inequality."""
    return _solved(pinsker, n, risk, kl, log_term(n, delta))


def pac_bayes_lambda(n: Values, delta: Values, risk: Values, kl: Values) -> Terms:
    """Thiemann, Igel, Wintenberger and Seldin (2017), at the best value w of their parameter."""

    def solve(risk: Values, eps: Values) -> Values:
        w = 2 / (1 + np.sqrt(1 + 2 * risk / eps))
        return (risk + eps / w) / (1 - w / 2)

    return _solved(solve, n, risk, kl, log_term(n, delta))


def relaxed_kl(n: Values, delta: Values, risk: Values, kl: Values) -> Terms:
    """MGG (2) in the form (1)."""
    return _form_one(n, risk, risk, kl, log_term(n, delta))


def relaxed_kl_informed(n: Values, m: Values, delta: Values, risk: Values, comp: Values) -> Terms:
    """MGG (28): the form (1) on each half at δ/2. Joining the two roots doubles the risk under the root."""
    return _form_one(n, risk, 2 * risk, comp, log_term(m, delta / 2) + log_term(n - m, delta / 2))


def _form_one(n: Values, risk: Values, spread: Values, kl: Values, log: Values) -> Terms:
    eps = (kl + log) / n
    root = kl_relaxation(spread, eps) - spread - 2 * eps
    return added(risk=risk, variance=np.maximum(root, 0), complexity=2 * kl / n, confidence=2 * log / n)


def split_kl(
    n: Values,
    m: Values,
    delta: Values,
    whole_delta: Values,
    p_plus: Values,
    p_minus: Values,
    comp: Values,
    errors_1: Values,
    errors_2: Values,
) -> Terms:
    """Wu and Seldin (2022): kl on each sign of the excess loss, and a binomial tail for each half's fit."""
    log = log_term(m, delta / 4) + log_term(n - m, delta / 4)
    # The tails do not depend on the posterior, so a choice of σ² does not divide their δ.
    halves = ((errors_1, m), (errors_2, n - m))
    reference = sum(rows / n * binomial_upper(errors, rows, whole_delta / 4) for errors, rows in halves)

    def bound(kl: Values) -> Values:
        eps = (kl + log) / n
        return kl_upper(p_plus, eps) - kl_lower(p_minus, eps) + reference

    return by_differences(p_plus - p_minus + (errors_1 + errors_2) / n, bound(0), bound(comp))


def holdout(n: Values, m: Values, whole_delta: Values, errors_2: Values) -> Terms:
    """The exact binomial test-set bound, for the first half's fit on the second half."""
    value = binomial_upper(errors_2, n - m, whole_delta)
    return by_differences(errors_2 / (n - m), value, value)
