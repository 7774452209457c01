"""Settings of the scalar inequalities and the ratio maps."""

from pbcore.bounds import BOUNDS
from pbcore.data.shaped import LEAST_SPREAD
from pbcore.settings.kinds import Choice, Number, even_stops, log_stops

_BOUNDS = {key: bound.label for key, bound in BOUNDS.items()}
_NEAR_ONE = tuple(round(1 - 10.0**-k, k) for k in range(2, 9))

SETTINGS = (
    Number("b", "Upper limit b", 1.0, "The largest value that X can take.", 1e-3, 1e3, even_stops(0.5, 4, 0.25)),
    Number(
        "eta", "Rate η", 0.5, "The rate in the exponential moment. Lemma 13 needs ηb < 1.",
        1e-6, 1e3, (*even_stops(0.01, 0.99, 0.01), *even_stops(1, 1.98, 0.02)),
    ),
    Number("mean", "Mean", 0.3, "The mean of the distribution on [0, 1].", 0, 1, even_stops(0, 1, 0.01)),
    Number(
        "spread", "Spread", 0.1,
        "The variance, as a share of the largest that this mean allows. At 1 the distribution is a coin.",
        LEAST_SPREAD, 1, even_stops(LEAST_SPREAD, 1, 0.02),
    ),
    Number(
        "lowest", "Lowest value, in b", 0.0, "The distribution is stretched from this multiple of b up to b.",
        -1, 0, even_stops(-1, 0, 0.1),
    ),
    Number(
        "c_share", "c as a share of ηϑ(ηb)", 0.9, "Lemma 13 needs 1 or more. Below 1, some distribution breaks it.",
        0, 1.5, (*even_stops(0, 0.95, 0.05), *_NEAR_ONE, *even_stops(1, 1.5, 0.05)),
    ),
    Number(
        "q", "Probability q", 0.3, "The chance that X takes its second value.",
        0, 1, (0, *log_stops(1e-9, 1, (1, 2, 3, 5, 7))),
    ),
    Number("x0", "First value, in b", 0.0, "Taken with probability 1 − q.", -1, 1, even_stops(-1, 1, 0.05)),
    Number("x1", "Second value, in b", 1.0, "Taken with probability q.", -1, 1, even_stops(-1, 1, 0.05)),
    Number(
        "beta", "Weight β of E X", 1.0, "Appendix F puts β·E X in place of E X. Only β = 1 can hold.",
        0.1, 2, even_stops(0.1, 2, 0.05),
    ),
    Number(
        "kl", "KL", 18.0, "The posterior's divergence from a prior that was fixed in advance.",
        0, 1e9, (0, 1, 2, 5, 10, 18, 30, 50, 100, 200, 500, 1000),
    ),
    Number(
        "comp", "COMP", 8.0, "The posterior's summed divergences from the two informed priors.",
        0, 1e9, (0, 1, 2, 4, 8, 16, 36, 50, 100, 200, 500, 1000),
    ),
    Number("risk", "Empirical risk L", 0.2, "The posterior's risk on the sample.", 0, 0.99, even_stops(0, 0.5, 0.01)),
    Number(
        "v", "Vₙ", 0.01, "How much the posterior's loss differs from that of the other half's fit.",
        0, 1, (0, *log_stops(1e-3, 0.5)),
    ),
    Choice("numerator", "This bound", "tolstikhin_seldin", "Its complexity term is the numerator.", _BOUNDS),
    Choice("denominator", "Against", "maurer", "Its complexity term is the denominator.", _BOUNDS),
    Choice(
        "plane", "Axes", "risk_variance", "The two statistics that vary over the map.",
        {"risk_variance": "L and S²", "v_comp": "Vₙ and COMP"},
    ),
    Choice("across", "Against n and", "d", "The setting on the vertical axis.", {"d": "Dimension", "noise": "Noise"}),
    Choice("of", "Bounds on the", "mean", "The quantity to bound.", {"mean": "Mean", "variance": "Variance"}),
)  # fmt: skip
