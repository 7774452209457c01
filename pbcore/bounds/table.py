"""The one table of bounds. Pages, the CLI, the docs' checks and the property tests iterate over it.

In the LaTeX, R is the true risk, L the empirical risk, and S² the empirical variance.
"""

from pbcore.bounds import bernstein, catoni, kl, unexpected
from pbcore.bounds.record import Bound

_MGG = "Mhammedi, Grünwald and Guedj (2019)"
_C = r",\quad C = \mathrm{KL} + \ln\frac{2\sqrt n}{\delta}"
_FIXED_PRIOR = "The prior is fixed before the data are seen."
_TWO_PRIORS = "Each half is judged against a prior learnt on the other half."
_SECOND_HALF = "The prior is learnt on the first half, and only the second half is judged."
_BY_KL = "It is not a sum. Confidence is the gap left at KL = 0, and complexity is what KL adds to it."
_BY_VARIANCE = (
    "It is not a sum. Confidence is the gap left at KL = 0 and variance 0, complexity is what KL adds to it, "
    "and the variance term is what the variance adds after that."
)
_AT_BEST_RATES = "It is a sum, taken at the best η and ν on the grid."
_FORM_ONE = "It is a sum. The variance term is the square root, where the empirical risk stands in for a variance."


def _two_infima(first: str, second: str, comp: str = r"\mathrm{COMP}", c: str = "c", rate: str = "{}") -> str:
    eta, nu = rate.format(r"\eta"), rate.format(r"\nu")
    return (
        rf"R \le L + \min_\eta \Big\{{ {c}_\eta {first} + \frac{{{comp} + A}}{{{eta}\, n}} \Big\}}"
        rf" + \min_\nu \Big\{{ {c}_\nu {second} + \frac{{B}}{{{nu}\, n}} \Big\}}"
    )


_GRID = (
    "η and ν range over 2⁻¹, …, 2⁻ᴷ with K = ⌈log₂(½√(n/ln(4/δ)))⌉, at least 1. "
    "Published: A = 2 ln(K/δ) and B = ln(K/δ). Repaired: A = B = 2 ln(2K/δ)."
)

_TABLE = (
    Bound(
        unexpected.unexpected_bernstein, "Un-expected Bernstein", "unexpected",
        _two_infima("V_n", "V'_n"),
        f"{_MGG}, Theorem 3, (7)",
        f"{_TWO_PRIORS} Here c_η = ηϑ(η). {_GRID}", _AT_BEST_RATES,
    ),
    Bound(
        unexpected.unexpected_bernstein_uninformed, "Un-expected Bernstein, uninformed", "unexpected",
        _two_infima("V_n", "V'_n", comp=r"2\,\mathrm{KL}"),
        f"{_MGG}, Theorem 3 with Remark 5",
        f"{_FIXED_PRIOR} Here c_η = ηϑ(η). {_GRID}", _AT_BEST_RATES,
    ),
    Bound(
        unexpected.unexpected_bernstein_online, "Un-expected Bernstein, online", "unexpected",
        _two_infima("V_n", "V'_n"),
        f"{_MGG}, Theorem 3 with online estimators",
        f"{_TWO_PRIORS} In Vₙ and V′ₙ, a row of the second half is scored by a fit to the rows before it, and one of "
        f"the first half by a fit to those after it, refitted in three blocks. {_GRID}", _AT_BEST_RATES, online=True,
    ),
    Bound(
        kl.maurer, "Maurer", "kl",
        r"\mathrm{kl}(L \,\|\, R) \le \frac{C}{n}" + _C,
        f"Maurer (2004); (2) in {_MGG}",
        f"{_FIXED_PRIOR} The bound is the largest R that satisfies this. It is also called PAC-Bayes-kl.", _BY_KL,
    ),
    Bound(
        kl.maurer_informed, "Maurer, informed", "kl",
        r"\mathrm{kl}(L \,\|\, R) \le \frac1n \Big( \mathrm{COMP} + \ln\frac{4\sqrt{m(n-m)}}{\delta} \Big)",
        f"{_MGG}, Lemma 4, (10)",
        f"{_TWO_PRIORS} Repaired: δ² in place of δ.", _BY_KL,
    ),
    Bound(
        bernstein.tolstikhin_seldin, "Tolstikhin–Seldin", "bernstein",
        r"\begin{gathered} R \le L + (1+c)\sqrt{\frac{(e-2)\,\bar V D_1}{n}}"
        r" \quad\text{if } \frac{D_1}{n} \le (e-2)\bar V, \quad\text{else } L + \frac{2D_1}{n} \\"
        r" \bar V = \min\Big\{ \tfrac14,\ S^2 + (1+c)\sqrt{\frac{S^2 D_2}{2(n-1)}} + \frac{2cD_2}{n-1} \Big\},"
        r" \quad D_i = \mathrm{KL} + \ln\frac{2N_i}{\delta} \end{gathered}",
        "Tolstikhin and Seldin (2013), the PAC-Bayes-Empirical-Bernstein inequality",
        f"{_FIXED_PRIOR} N₁ and N₂ are the sizes of two grids with ratio c = 1.15.", _BY_VARIANCE,
    ),
    Bound(
        bernstein.tolstikhin_seldin_informed, "Tolstikhin–Seldin, informed", "bernstein",
        r"R \le \text{Tolstikhin–Seldin}\big(n-m,\ L_2,\ S^2_2,\ \mathrm{KL}_1\big)",
        f"{_MGG}, Appendix H.1", _SECOND_HALF, _BY_VARIANCE,
    ),
    Bound(
        bernstein.tolstikhin_seldin_biased, "Tolstikhin–Seldin, biased", "bernstein",
        r"R \le L + \sum_{\text{halves}} \frac{\text{rows}}{n} \Big[ 2\,\mathrm{gap}_{\delta/4}"
        r"\big(\tfrac14 S^2_{\ell - r},\ \mathrm{KL}\big) + \mathrm{gap}_{\delta/4}\big(S^2_r,\ 0\big) \Big]",
        f"{_MGG}, Appendix B, (30)–(33)",
        f"{_FIXED_PRIOR} Here gap is Tolstikhin–Seldin's, and r is the loss of the other half's fit.",
        _BY_VARIANCE, zero_one_only=True,
    ),
    Bound(
        unexpected.biased_empirical_bernstein, "Biased empirical Bernstein", "bernstein",
        _two_infima("G_n", "G'_n", c=r"\tilde c", rate=r"\rho({})"),
        f"{_MGG}, Theorem 14",
        f"{_TWO_PRIORS} The halves are of equal size. {_GRID} The repair also changes c̃ and the rate ρ.",
        _AT_BEST_RATES, obstacle=unexpected.theorem14_obstacle,
    ),
    Bound(
        bernstein.pac_bayes_bernstein, "PAC-Bayes-Bernstein (oracle)", "bernstein",
        r"R \le L + (1+c)\sqrt{\frac{(e-2)\,V D}{n}} \quad\text{if } \frac{D}{n} \le (e-2)V,"
        r" \quad\text{else } L + \frac{2D}{n}, \qquad D = \mathrm{KL} + \ln\frac{N}{\delta}",
        "Seldin, Laviolette, Cesa-Bianchi, Shawe-Taylor and Auer (2012)",
        f"{_FIXED_PRIOR} It is an oracle: V = R(1 − R) uses the true risk, which no learner knows. "
        "N is the size of a grid with ratio c = 1.15.", _BY_VARIANCE,
    ),
    Bound(
        catoni.catoni, "Catoni", "catoni",
        r"R \le \frac{1 - \exp\big(-sL - \frac{2}{n}\big[D + 2\ln\log_2(4ns)\big]\big)}{1 - e^{-s}},"
        r" \quad D = \mathrm{KL} + \ln\frac1\delta, \quad s = \sqrt{\frac{4D}{nL(1-L)}}",
        "Catoni (2007), Theorem 1.2.8, with α = 2",
        f"{_FIXED_PRIOR} The rate s is clipped to [2/n, 20].", _BY_KL,
    ),
    Bound(
        catoni.catoni_informed, "Catoni, informed", "catoni",
        r"R \le \text{Catoni}\big(n-m,\ L_2,\ \mathrm{KL}_1\big)",
        f"{_MGG}, Appendix H.1", _SECOND_HALF, _BY_KL,
    ),
    Bound(
        kl.mcallester, "McAllester", "relaxed",
        r"R \le L + \sqrt{\frac{C}{2n}}" + _C,
        "McAllester (1998), in the form that Pinsker's inequality gives from Maurer's bound",
        _FIXED_PRIOR, _BY_KL,
    ),
    Bound(
        kl.pac_bayes_lambda, "PAC-Bayes-λ", "relaxed",
        r"R \le \frac{L + C/(nw)}{1 - w/2}, \quad w = \frac{2}{1 + \sqrt{1 + 2nL/C}}" + _C,
        "Thiemann, Igel, Wintenberger and Seldin (2017)",
        f"{_FIXED_PRIOR} Their λ is w here, and is unrelated to the ridge weight.", _BY_KL,
    ),
    Bound(
        kl.relaxed_kl, "Relaxed kl", "relaxed",
        r"R \le L + \sqrt{\frac{2LC}{n}} + \frac{2C}{n}" + _C,
        f"{_MGG}, (2) in the form (1)", _FIXED_PRIOR, _FORM_ONE,
    ),
    Bound(
        kl.relaxed_kl_informed, "Relaxed kl, informed", "relaxed",
        r"R \le L + 2\sqrt{\frac{LD}{n}} + \frac{2D}{n},"
        r" \quad D = \mathrm{COMP} + \ln\frac{16\sqrt{m(n-m)}}{\delta^2}",
        f"{_MGG}, (28)", _TWO_PRIORS, _FORM_ONE,
    ),
    Bound(
        kl.split_kl, "Split-kl", "split",
        r"R \le \mathrm{kl}^+(p_+, \varepsilon) - \mathrm{kl}^-(p_-, \varepsilon) + \sum_{\text{halves}}"
        r" \frac{\text{rows}}{n}\,\mathrm{Bin}\big(\text{errors}, \text{rows}, \tfrac\delta4\big),"
        r" \quad \varepsilon = \frac1n \Big( \mathrm{COMP} + \ln\frac{64\sqrt{m(n-m)}}{\delta^2} \Big)",
        "Wu and Seldin (2022)",
        f"{_TWO_PRIORS} p₊ and p₋ are how often the posterior does worse and better than the other half's fit.",
        _BY_KL, zero_one_only=True,
    ),
    Bound(
        kl.holdout, "Hold-out", "holdout",
        r"R(\hat h_1) \le \mathrm{Bin}(\text{errors of } \hat h_1 \text{ on the second half},\ n-m,\ \delta)",
        "The exact binomial interval of Clopper and Pearson (1934)",
        "It is not a PAC-Bayes bound. Bin(k, N, δ) is the 1 − δ quantile of Beta(k + 1, N − k).",
        "It has no complexity term: the whole gap is the price of confidence.",
        zero_one_only=True, certifies="the single classifier ĥ₁ fitted to the first half",
    ),
)  # fmt: skip

BOUNDS = {bound.key: bound for bound in _TABLE}
