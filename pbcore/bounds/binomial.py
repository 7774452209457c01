"""Bounds that score the half-sample fits with the exact binomial tail."""

from pbcore.arrays import Values
from pbcore.bounds.kl import log_term
from pbcore.bounds.record import TWO_PRIORS, Bound
from pbcore.bounds.terms import Terms, by_differences
from pbcore.numerics import binomial_upper, kl_lower, kl_upper


@Bound(
    "Split-kl", "split",
    r"R \le \mathrm{kl}^+(p_+, E) - \mathrm{kl}^-(p_-, E) + \sum_{\text{halves}}"
    r" \frac{\text{rows}}{n}\,\mathrm{Bin}\big(\text{errors}, \text{rows}, \tfrac{\delta}{4}\big),"
    r" \quad E = \frac1n \Big( \mathrm{COMP} + \ln\frac{64\sqrt{m(n-m)}}{\delta^2} \Big)",
    "Wu and Seldin (2022)",
    f"{TWO_PRIORS} p₊ and p₋ are how often the posterior does worse and better than the other half's fit.",
    zero_one_only=True,
)  # fmt: skip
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
    """kl on each sign of the excess loss, and a binomial tail for each half's fit."""
    log = log_term(m, delta / 4) + log_term(n - m, delta / 4)
    # The tails do not depend on the posterior, so a choice of σ² does not divide their δ.
    halves = ((errors_1, m), (errors_2, n - m))
    reference = sum(rows / n * binomial_upper(errors, rows, whole_delta / 4) for errors, rows in halves)

    def bound(kl: Values) -> Values:
        eps = (kl + log) / n
        return kl_upper(p_plus, eps) - kl_lower(p_minus, eps) + reference

    return by_differences(p_plus - p_minus + (errors_1 + errors_2) / n, bound(0), bound(comp))


@Bound(
    "Hold-out", "holdout",
    r"R(\hat h_1) \le \mathrm{Bin}(\text{errors of } \hat h_1 \text{ on the second half},\ n-m,\ \delta)",
    "The exact binomial interval of Clopper and Pearson (1934)",
    "It is not a PAC-Bayes bound. Bin(k, N, δ) is the 1 − δ quantile of Beta(k + 1, N − k).",
    zero_one_only=True, certifies="the single classifier ĥ₁ fitted to the first half",
)  # fmt: skip
def holdout(n: Values, m: Values, whole_delta: Values, errors_2: Values) -> Terms:
    value = binomial_upper(errors_2, n - m, whole_delta)
    return by_differences(errors_2 / (n - m), value, value)
