"""Settings of the views that explain: trade-offs, proofs, rates, coverage and the counterexamples."""

from pbcore.bounds import BOUNDS
from pbcore.bounds.cheats import CHEATS
from pbcore.settings.kinds import Choice, Choices, Number, even_stops, log_stops

SETTINGS = (
    Choice(
        "bound", "Bound", "unexpected_bernstein", "The bound to take apart.",
        {key: bound.label for key, bound in BOUNDS.items()},
    ),
    Choice(
        "vary", "Vary", "sigma2", "The setting on the horizontal axis. The others stay as they are.",
        {"sigma2": "σ²", "lam": "λ", "delta": "δ", "d": "Dimension", "noise": "Noise", "split": "Split"},
    ),
    Number(
        "tilt", "Tilt γ", 10.0, "The score is f(h) = −γ·L(h). A larger γ sharpens the Gibbs posterior.",
        0, 100, even_stops(0, 40, 1),
    ),
    Number("centre", "Centre", 9.0, "Your posterior is a bump around this hypothesis.", 1, 12, even_stops(1, 12, 0.5)),
    Number("width", "Width", 1.5, "The width of your bump.", 0.3, 100, (0.3, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10)),
    Number(
        "blend", "Towards Gibbs", 0.0, "The share of the Gibbs posterior that is mixed into your bump.",
        0, 1, even_stops(0, 1, 0.05),
    ),
    Number("rate", "Rate η", 0.5, "The rate at which the moment is exactly 1.", 0.01, 1, even_stops(0.05, 1, 0.05)),
    Number(
        "grid_ratio", "Grid ratio c", 2.0, "Neighbouring points differ by this factor. A finer grid costs more.",
        1.01, 100, (1.02, 1.05, 1.1, 1.15, 1.3, 1.5, 2, 3, 4, 6, 10),
    ),
    Number(
        "variance", "Variance", 0.05, "The variance of the loss.", 0, 0.25, (0, *log_stops(1e-3, 0.2), 0.25),
    ),
    Number(
        "exponent", "Bernstein exponent β", 1.0,
        "At 1 the labels are as clean near the best threshold as anywhere. Below 1 they blur there.",
        0.1, 1, even_stops(0.1, 1, 0.05),
    ),
    Number(
        "samples", "Samples", 1000, "The number of independent samples to draw.",
        1, 10_000, (5, *log_stops(100, 5000)), whole=True,
    ),
    Choices("cheats", "Cheats", tuple(CHEATS), "These are not bounds.", {k: c.label for k, c in CHEATS.items()}),
    Number(
        "hypotheses", "Hypotheses N", 100_000, "Each has its own independent losses.",
        1, 1e9, log_stops(1, 1e7, (1, 3)), whole=True,
    ),
    Number(
        "coin", "Risk of every hypothesis", 0.1, "Each loss is a coin with this chance of 1.",
        0.001, 0.9, even_stops(0.005, 0.5, 0.005),
    ),
    Number("half_size", "Rows in each half", 500_000, "n is twice this.", 2, 1e6, log_stops(10, 1e6), whole=True),
    Number(
        "rarity", "Failure probability δ", 1e-6, "The bound promises to fail at most this often.",
        1e-12, 0.5, log_stops(1e-10, 0.5),
    ),
)  # fmt: skip
