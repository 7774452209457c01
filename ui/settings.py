"""Settings that only the dashboard has, added to pbcore's table. Their names and keys appear in URLs."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pbcore import settings
from pbcore.data.catalogue import CATALOGUE
from pbcore.settings.kinds import Choice, Choices, Number, Setting, Span
from pbcore.settings.learning import N_STOPS

SWEEP = ("n_range", "d", "noise", "lam", "sigma2", "delta")
SWEEP_FOLDED = ("runs", "seed", "split", "noise_model", "h_star", "prior_sigma2", "constants")
PINNED = ("classification_set", *SWEEP, *SWEEP_FOLDED, "bounds")
LESSON = ("lesson", "step", "phase")
PRESENTING = ("present", "picked", "reveal")
QUIET = (*LESSON, *PRESENTING, "pin", "play")
"""These are left out of the URL while they are at their defaults."""

_UPLOAD = {"upload": "Your file"}
_SCALES = {"linear": "Linear", "log": "Log"}


def _views(name: str, **labels: str) -> Choice:
    return Choice(name, "View", next(iter(labels)), "", labels)


def _with_upload(name: str) -> Choice:
    setting = settings.SETTINGS[name]
    assert isinstance(setting, Choice)
    return replace(setting, options={**setting.options, **_UPLOAD})


@dataclass(frozen=True)
class _Name(Setting):
    def check(self, value: Any) -> Any:
        return str(value).strip().lower()[:100]


@dataclass(frozen=True)
class _Pin(Setting):
    """Settings of the main page, written "d:10;noise:0.1"."""

    def parse(self, text: str) -> Any:
        pairs = [pair.partition(":") for pair in text.split(";") if pair]
        if unknown := [name for name, _, _ in pairs if name not in PINNED]:
            raise ValueError(f"pin may hold {', '.join(PINNED)}; got {unknown[0]:.40}")
        return tuple((name, parse(name, value)) for name, _, value in pairs)

    def format(self, value: Any) -> str:
        return ";".join(f"{name}:{SETTINGS[name].format(pinned)}" for name, pinned in value)


_VIEW = (
    _Name("lesson", "Lesson", "", ""),
    Number("step", "Step", 1, "", 1, 1000, whole=True),
    Choice("phase", "Phase", "ask", "", {"ask": "Ask", "reveal": "Reveal"}),
    Choice("present", "Present", "off", "", {"off": "Off", "on": "On"}),
    Number("reveal", "Curves revealed", None, "", 0, 1000, whole=True, optional=True),
    _Pin("pin", "Pin", (), ""),
    Choice(
        "play", "Play", "none", "",
        {"none": "Play…", "noise": "Play noise", "d": "Play d", "lam": "Play λ"}
        | {"sigma2": "Play σ²", "delta": "Play δ"},
    ),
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
SETTINGS["picked"] = Choices("picked", "Controls to show", (), "", {name: s.label for name, s in SETTINGS.items()})

# Moving one of these makes a held axis meaningless, so it is fitted anew.
RESETS = {"y": "y_range", "y_scale": "y_range", "classification_set": "y_range", "regression_set": "loss_range"}


def parse(name: str, text: str) -> Any:
    """Read a setting from a link or a lesson. The dashboard's range is its slider's, not the library's."""
    if name not in SETTINGS:
        raise ValueError(f"there is no setting called {name:.40}")
    setting = SETTINGS[name]
    value = setting.parse(text)
    if isinstance(setting, Number) and setting.stops and value is not None:
        low, high = setting.stops[0], setting.stops[-1]
        if not low <= np.min(value) <= np.max(value) <= high:
            raise ValueError(f"{name} must be in [{low:g}, {high:g}] on the dashboard, got {text:.40}")
    return value
