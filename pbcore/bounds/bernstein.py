"""PAC-Bayes-Bernstein, and Tolstikhin and Seldin's empirical version."""

import numpy as np

from pbcore.arrays import Values
from pbcore.bounds.terms import Terms, added, by_differences
from pbcore.concentration import GRID_RATIO, variance_upper


def rate_grid_size(n: Values, delta: Values, c: float = GRID_RATIO) -> Values:
    """ν in the PAC-Bayes-Bernstein theorem."""
    return np.maximum(np.ceil(np.log((np.e - 2) * n / (-4 * np.log(delta))) / (2 * np.log(c))) + 1, 1)


def bernstein_gap(n: Values, delta: Values, variance: Values, kl: Values, c: float = GRID_RATIO) -> Values:
    """The two cases of the PAC-Bayes-Bernstein theorem (Seldin et al. 2012, as TS state it)."""
    eps = (kl + np.log(rate_grid_size(n, delta, c) / delta)) / n
    spread = (np.e - 2) * variance
    return np.where(eps <= spread, (1 + c) * np.sqrt(spread * eps), 2 * eps)


def empirical_bernstein_gap(n: Values, delta: Values, variance: Values, kl: Values) -> Values:
    return bernstein_gap(n, delta / 2, np.minimum(variance_upper(n, delta / 2, variance, kl), 0.25), kl)


def pac_bayes_bernstein(n: Values, delta: Values, risk: Values, true_variance: Values, kl: Values) -> Terms:
    bare, with_kl, gap = (bernstein_gap(n, delta, v, k) for v, k in ((0, 0), (0, kl), (true_variance, kl)))
    return by_differences(risk, risk + bare, risk + gap, risk + with_kl)


def tolstikhin_seldin(n: Values, delta: Values, risk: Values, variance: Values, kl: Values) -> Terms:
    """PAC-Bayes-Empirical-Bernstein: the variance bound and the Bernstein bound, each at δ/2."""
    bare, with_kl, gap = (empirical_bernstein_gap(n, delta, v, k) for v, k in ((0, 0), (0, kl), (variance, kl)))
    return by_differences(risk, risk + bare, risk + gap, risk + with_kl)


def tolstikhin_seldin_informed(
    n: Values, m: Values, delta: Values, risk_2: Values, variance_2: Values, kl_1: Values
) -> Terms:
    """MGG H.1: the plain bound on the second half, with a prior from the first."""
    return tolstikhin_seldin(n - m, delta, risk_2, variance_2, kl_1)


def tolstikhin_seldin_biased(
    n: Values,
    m: Values,
    delta: Values,
    risk: Values,
    kl: Values,
    g_1: Values,
    g_2: Values,
    errors_1: Values,
    errors_2: Values,
) -> Terms:
    """MGG Appendix B, (30)–(33), each at δ/4."""
    variance = reference_variance = complexity = confidence = 0.0
    for rows, g, errors in ((m, g_1, errors_1), (n - m, g_2, errors_2)):
        share, unbiased, error_rate = rows / n, rows / (rows - 1), errors / rows
        # Mapping the biased loss from [−1, 1] to [0, 1] quarters its variance and halves its gap.
        excess = tolstikhin_seldin(rows, delta / 4, 0.0, unbiased * g / 4, kl)
        reference = tolstikhin_seldin(rows, delta / 4, 0.0, unbiased * error_rate * (1 - error_rate), 0.0)
        variance = variance + share * 2 * excess.variance
        reference_variance = reference_variance + share * reference.variance
        complexity = complexity + share * 2 * excess.complexity
        confidence = confidence + share * (2 * excess.confidence + reference.confidence)
    return added(
        risk=risk,
        variance=variance,
        reference_variance=reference_variance,
        complexity=complexity,
        confidence=confidence,
    )
