"""Settings that only the dashboard has, added to pbcore's table. Their names and keys appear in URLs."""

from dataclasses import replace

from pbcore import settings
from pbcore.data.catalogue import CATALOGUE
from pbcore.settings.kinds import Choice, Number, Setting, Span
from pbcore.settings.learning import N_STOPS

_UPLOAD = {"upload": "Your file"}
_SCALES = {"linear": "Linear", "log": "Log"}


def _views(name: str, **labels: str) -> Choice:
    return Choice(name, "View", next(iter(labels)), "", labels)


def _with_upload(name: str) -> Choice:
    setting = settings.SETTINGS[name]
    assert isinstance(setting, Choice)
    return replace(setting, options={**setting.options, **_UPLOAD})


_VIEW = (
    _with_upload("classification_set"),
    _with_upload("regression_set"),
    Choice("certified_set", "Data", "wdbc", "", _UPLOAD | {name: record.label for name, record in CATALOGUE.items()}),
    # Its own setting, so that a visit to another page does not turn a certificate's constants to the published ones.
    replace(settings.SETTINGS["constants"], name="certified_constants", default="repaired"),
    _views(
        "certify_view", certificate="The certificate", curves="Against n", ledger="The ledger",
        preview="How the file was read",
    ),
    Span(
        "n_range", "Range of n", (800, 8000),
        "The smallest and the largest sample. A larger n extends the same sample.",
        N_STOPS[0], N_STOPS[-1], N_STOPS, whole=True,
    ),
    Choice(
        "y", "Show", "bound", "The bound itself, or its gap to the risk of the predictor that it certifies.",
        {"bound": "Bound", "gap": "Gap"},
    ),
    Choice("x_scale", "x axis", "linear", "", _SCALES),
    Choice("y_scale", "y axis", "linear", "", _SCALES),
    Span("y_range", "Range of y", None, "The vertical axis holds still until it is refitted.", -2, 1e30, optional=True),
    Number(
        "n_beside", "n of the second map", 4000, "Both maps share one colour scale.",
        N_STOPS[0], N_STOPS[-1], N_STOPS, whole=True,
    ),
    Choice("scalar_y", "Show", "bound", "", {"bound": "Bound", "width": "Width"}),
    Span("loss_range", "Range of y", None, "The same for regression.", -2, 1e30, optional=True),
    _views("regression_view", curves="Against n", on_the_map="The real sets on the ratio map"),
    _views(
        "terms_view", stack="Where a bound comes from", form_one="Corollary 1", tradeoff="Trade-offs",
        inversion="Inverting kl",
    ),
    _views(
        "proof_view", change_of_measure="Donsker–Varadhan", esi="Exponential inequalities",
        grid_of_eta="The grid of η", grid_of_t="The slides' grids",
    ),
    _views("rates_view", slopes="Slopes of the gaps", lemma2="Lemma 2", theorem7="Theorem 7"),
    _views("repair_view", cost="The difference", theorem3="Theorem 3", lemma4="Lemma 4", misprints="Misprints"),
    Choice("maps", "Maps", "two", "", {"one": "One n", "two": "Two n"}),
    _views("theta_view", functions="ϑ and κ", proof="The proof's picture", price="The price of moving X² out"),
    _views("lemma_view", witness="Break it", boundary="Where it breaks"),
    _views(
        "ratio_view", slides="The slides' map", any_two="Any two bounds", fitted="On fitted models",
        tightest="Which is tightest",
    ),
)  # fmt: skip

SETTINGS: dict[str, Setting] = settings.SETTINGS | {setting.name: setting for setting in _VIEW}

# Moving one of these makes a held axis meaningless, so it is fitted anew.
RESETS = {"y": "y_range", "y_scale": "y_range", "classification_set": "y_range", "regression_set": "loss_range"}
