"""Settings of the data, the learner and the bounds."""

from pbcore.arrays import MAX_COLUMNS, MAX_ROWS
from pbcore.bounds import BOUNDS
from pbcore.settings.kinds import Choice, Choices, Number, even_stops, log_stops

MIN_DELTA = 1e-100
N_STOPS = log_stops(20, 100_000, (1, 1.5, 2, 3, 4, 6, 8))
FIGURE1_BOUNDS = ("unexpected_bernstein", "maurer", "tolstikhin_seldin", "catoni")

SETTINGS = (
    Number(
        "n", "Sample size n", 1000,
        "The number of training rows. More n extends the same sample.",
        4, MAX_ROWS, N_STOPS, whole=True,
    ),
    Number(
        "d", "Dimension d", 10,
        "The number of features. KL and COMP grow with it.",
        1, MAX_COLUMNS, (*range(1, 10), *log_stops(10, 200, (1, 1.5, 2, 3, 4, 5, 7.5))), whole=True,
    ),
    Number(
        "noise", "Label noise", 0.1,
        "The chance that a label is corrupted. More noise corrupts more of the same labels.",
        0, 0.5, even_stops(0, 0.5, 0.01),
    ),
    Number(
        "lam", "Ridge weight λ", 0.01,
        "The penalty λ‖h‖²/2 in the logistic fit. A larger λ makes the fits to the two halves agree.",
        1e-12, 1e6, log_stops(1e-6, 10),
    ),
    Number(
        "sigma2", "Posterior variance σ²", None,
        "The spread of the posterior N(ĥ, σ²I). On auto, each bound picks its best of "
        "2⁻¹, …, 2⁻ᴶ, J = ⌈log₂n⌉, and pays with δ/J.",
        1e-12, 1e6, log_stops(1e-6, 10), optional=True,
    ),
    Number(
        "delta", "Failure probability δ", 0.05,
        "A bound may be wrong on this share of samples. A smaller δ costs about ln(1/δ).",
        MIN_DELTA, 1, (*log_stops(1e-10, 1e-4, (1,)), *log_stops(1e-3, 0.5)), ends="[)",
    ),
    Number(
        "runs", "Runs", 10,
        "The number of independent samples that are averaged.",
        1, 10_000, tuple(range(1, 51)), whole=True,
    ),
    Number("seed", "Seed", 0, "The same seed gives the same samples.", 0, 2**32 - 1, whole=True),
    Number(
        "split", "Split m/n", 0.5,
        "The share of rows in the first half. Informed bounds learn a prior on each half.",
        0, 1, even_stops(0.1, 0.9, 0.05), ends="()",
    ),
    Choice(
        "noise_model", "Noise model", "flip",
        "Flipping either label reproduces the paper's Figure 1. Its text describes turning only ones to zeros.",
        {"flip": "Flip either", "one_sided": "Ones to zeros"},
    ),
    Choice(
        "h_star", "True direction h*", "pi",
        "The classifier that makes the clean labels: the digits of π, or uniform on [0,1]ᵈ, anew for each run.",
        {"pi": "Digits of π", "uniform": "Uniform"},
    ),
    Number(
        "prior_sigma2", "Prior variance σ₀²", 0.5,
        "The spread of the uninformed prior N(0, σ₀²I). Informed bounds do not use it.",
        1e-12, 1e6, log_stops(1e-3, 100),
    ),
    Choice(
        "constants", "Constants", "published",
        "Published: as the sources print them. Repaired: the ones that we can prove, mostly larger "
        "(this project's own analysis, not peer reviewed).",
        {"published": "Published", "repaired": "Repaired"},
    ),
    Choices(
        "bounds", "Bounds", (*FIGURE1_BOUNDS, "maurer_informed"),
        "The bounds to compute.",
        {key: bound.label for key, bound in BOUNDS.items()},
    ),
)  # fmt: skip
