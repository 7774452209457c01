"""Settings of real data, regression and the reproductions."""

from pbcore.data.catalogue import CATALOGUE
from pbcore.settings.kinds import Choice, Number, even_stops, log_stops


def _sets(regression: bool) -> dict[str, str]:
    named = {name: record.label for name, record in CATALOGUE.items() if record.regression == regression}
    return {"synthetic": "Synthetic"} | named


_HELP = "On real data, each run is one of five folds, and held-out error takes the place of the true risk."

SETTINGS = (
    Choice("classification_set", "Data", "synthetic", _HELP, _sets(regression=False)),
    Choice("regression_set", "Data", "synthetic", _HELP, _sets(regression=True)),
    Number(
        "sparsity", "Non-zero entries of w₀", 2, "Each is 0.2, so more of them make the target steeper.",
        1, 2000, tuple(range(1, 11)), whole=True,
    ),
    Number(
        "target_noise", "Noise", 0.1, "Uniform noise of up to this size is added to y, which is then clipped to ±½.",
        0, 1, even_stops(0, 0.5, 0.02),
    ),
    Number(
        "epsilon", "Posterior radius ε", 0.01, "The posterior is uniform on a ball of this radius around the fit.",
        1e-12, 0.49, log_stops(1e-4, 0.2),
    ),
    Choice(
        "risk_form", "Empirical risk", "exact", "In closed form, or the slides' upper bound: the fit's risk + ε·n_ε/n.",
        {"exact": "Exact", "slides": "The slides' bound"},
    ),
    Choice(
        "result", "Result", "table1", "The table or figure to recompute.",
        {"table1": "Table 1", "table2": "Table 2"}
        | {f"figure{i}": f"Fig. {i}" for i in range(1, 7)}
        | {"regression": "Slides' table", "regression_curves": "Slides' curves", "tightest": "Beyond the tables"},
    ),
    Choice(
        "prior_lam", "λ of the tightest certificate", "chosen",
        "Its priors try λ = 0.01 and 0.0001, and pay for the choice. Holding the paper's 0.01 is like for like.",
        {"chosen": "Chosen", "fixed": "Held at 0.01"},
    ),
    Choice(
        "model", "Model", "linear", "A forest or boosting gets a hold-out bound. Choose before you see a result.",
        {"linear": "Linear", "forest": "Forest", "boosting": "Boosting"},
    ),
    Number(
        "cap", "Cap on each error", None, "In the target's units. On auto, rows that are not scored set it.",
        1e-100, 1e100, optional=True,
    ),
    Choice(
        "posterior", "Posterior of informed TS and Catoni", "full",
        "Appendix H.1 names the fit to the second half, but Table 2 agrees with the fit to all rows.",
        {"full": "All rows", "half": "Second half"},
    ),
)  # fmt: skip
