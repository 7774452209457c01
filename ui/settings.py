"""Settings that only the dashboard has, added to pbcore's table. Their names and keys appear in URLs."""

from pbcore import settings
from pbcore.settings.kinds import Choice, Setting, Span
from pbcore.settings.learning import N_STOPS

_SCALES = {"linear": "Linear", "log": "Log"}

_VIEW = (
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
)  # fmt: skip

SETTINGS: dict[str, Setting] = settings.SETTINGS | {setting.name: setting for setting in _VIEW}
