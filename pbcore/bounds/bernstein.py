"""Bernstein-type bounds: Tolstikhin and Seldin's, MGG's Theorem 14, and the oracle that both start from."""

from functools import partial

import numpy as np

from pbcore.arrays import Values
from pbcore.bounds.record import FIXED_PRIOR, MGG, SECOND_HALF, TWO_PRIORS, Bound
from pbcore.bounds.terms import Terms, added, by_differences
from pbcore.bounds.unexpected import GRID, best_on_grid, grid_size, log_terms
from pbcore.concentration import GRID_RATIO, bernstein_coefficient, variance_upper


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


@Bound(
    "Tolstikhin–Seldin", "bernstein",
    r"\begin{array}{l} R \le L + (1+\gamma)\sqrt{\dfrac{(e-2)\,\bar V D_1}{n}}"
    r" \quad\text{if } \dfrac{D_1}{n} \le (e-2)\bar V, \quad\text{else } L + \dfrac{2D_1}{n} \\"
    r" \bar V = \min\Big\{ \tfrac{1}{4},\ S^2 + (1+\gamma)\sqrt{\dfrac{S^2 D_2}{2(n-1)}}"
    r" + \dfrac{2\gamma D_2}{n-1} \Big\}, \quad D_i = \mathrm{KL} + \ln\dfrac{2N_i}{\delta} \end{array}",
    "Tolstikhin and Seldin (2013), the PAC-Bayes-Empirical-Bernstein inequality",
    f"{FIXED_PRIOR} N₁ and N₂ are the sizes of two grids with ratio γ = 1.15.",
)  # fmt: skip
def tolstikhin_seldin(n: Values, delta: Values, risk: Values, variance: Values, kl: Values) -> Terms:
    """PAC-Bayes-Empirical-Bernstein: the variance bound and the Bernstein bound, each at δ/2."""
    bare, with_kl, gap = (empirical_bernstein_gap(n, delta, v, k) for v, k in ((0, 0), (0, kl), (variance, kl)))
    return by_differences(risk, risk + bare, risk + gap, risk + with_kl)


@Bound(
    "Tolstikhin–Seldin, informed", "bernstein", r"R \le \text{Tolstikhin–Seldin}(n-m,\ L_2,\ S^2_2,\ \mathrm{KL}_1)",
    f"{MGG}, Appendix H.1", SECOND_HALF,
)  # fmt: skip
def tolstikhin_seldin_informed(
    n: Values, m: Values, delta: Values, risk_2: Values, variance_2: Values, kl_1: Values
) -> Terms:
    return tolstikhin_seldin(n - m, delta, risk_2, variance_2, kl_1)


@Bound(
    "Tolstikhin–Seldin, biased", "bernstein",
    r"R \le L + \sum_{\text{halves}} \frac{\text{rows}}{n} \Big[ 2\,\mathrm{gap}_{\delta/4}"
    r"\big(\tfrac{1}{4} S^2_{\ell - r},\ \mathrm{KL}\big) + \mathrm{gap}_{\delta/4}\big(S^2_r,\ 0\big) \Big]",
    f"{MGG}, Appendix B, (30)–(33)",
    f"{FIXED_PRIOR} Here gap is Tolstikhin–Seldin's, and r is the loss of the other half's fit.", zero_one_only=True,
)  # fmt: skip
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


def _theorem14_rates(eta: Values, m: Values, loss_range: float, repaired: bool) -> tuple[Values, Values]:
    """c̃_η and 1/λ(η) of MGG Theorem 14. The repair corrects the sign of (34); an unusable η gets infinity."""
    ratio = m / (2 * m - 2)
    if not repaired:
        return bernstein_coefficient(eta) * ratio / (1 + eta * ratio), 1 / eta + 1 / (eta + eta**2 * m * ratio)
    s, room = bernstein_coefficient(eta, loss_range), 1 - eta * loss_range * ratio
    usable, room = room > 0, np.where(room > 0, room, 1)
    return s * ratio / room, np.where(usable, (1 + s * loss_range / room) / eta, np.inf)


def _theorem14_obstacle(n: Values, m: Values, delta: Values, repaired: bool) -> Values:
    unusable = np.isinf(_theorem14_rates(2.0 ** -grid_size(n, delta), m, 2, repaired)[1])
    reasons = ["needs two halves of equal size", "has no usable η on its grid at so small an n"]
    return np.select([n != 2 * m, unusable], reasons, "")


@Bound(
    "Biased empirical Bernstein", "bernstein",
    r"R \le L + \min_\eta \Big\{ \tilde c_\eta G_n + \frac{\mathrm{COMP} + A}{\tilde\eta\, n} \Big\}"
    r" + \min_\nu \Big\{ \tilde c_\nu G'_n + \frac{B}{\tilde\nu\, n} \Big\}",
    f"{MGG}, Theorem 14", f"{TWO_PRIORS} The halves are of equal size. {GRID} The repair also changes c̃, η̃ and ν̃.",
    obstacle=_theorem14_obstacle,
)  # fmt: skip
def biased_empirical_bernstein(
    n: Values, m: Values, delta: Values, repaired: bool, risk: Values, comp: Values, g: Values, g_prime: Values
) -> Terms:
    """The biased loss in Gₙ has range 2, and the plain loss in G′ₙ range 1."""
    size = grid_size(n, delta)
    a, b = log_terms(size, delta, repaired)

    def infimum(variance: Values, cost: Values, loss_range: float) -> tuple[Values, Values]:
        rates = partial(_theorem14_rates, m=m, loss_range=loss_range, repaired=repaired)
        coefficient, price = best_on_grid(size, rates, variance, cost / n)
        return coefficient * variance, price / n

    (variance, price), (reference_variance, reference_price) = infimum(g, comp + a, 2), infimum(g_prime, b, 1)
    return added(
        risk=risk,
        variance=variance,
        reference_variance=reference_variance,
        complexity=comp * price,
        confidence=a * price + b * reference_price,
    )


@Bound(
    "PAC-Bayes-Bernstein (oracle)", "bernstein",
    r"R \le L + (1+\gamma)\sqrt{\frac{(e-2)\,V D}{n}} \quad\text{if } \frac{D}{n} \le (e-2)V,"
    r" \quad\text{else } L + \frac{2D}{n}, \qquad D = \mathrm{KL} + \ln\frac{N}{\delta}",
    "Seldin, Laviolette, Cesa-Bianchi, Shawe-Taylor and Auer (2012)",
    f"{FIXED_PRIOR} It is an oracle: V = R(1 − R) uses the true risk, which no learner knows. "
    "N is the size of a grid with ratio γ = 1.15.",
)  # fmt: skip
def pac_bayes_bernstein(n: Values, delta: Values, risk: Values, true_variance: Values, kl: Values) -> Terms:
    bare, with_kl, gap = (bernstein_gap(n, delta, v, k) for v, k in ((0, 0), (0, kl), (true_variance, kl)))
    return by_differences(risk, risk + bare, risk + gap, risk + with_kl)
