"""Hold a posterior: drag it through weight space, and watch its classifiers and its bound."""

import numpy as np

from pbcore import figures
from pbcore.figures.weight_space import MOST_ROWS, REACH
from pbviews import maps, plane
from pbviews.links import link_to
from pbviews.marks import Axis, Chart, Handle, Heatmap, Line, Mark, Points
from pbviews.palette import GREY, INK, RED, VALLEY, Style
from pbviews.picture import Action, Picture, computed
from pbviews.registry import PAGES, Controls
from pbviews.settings import Settings
from pbviews.text import confidence, fixed, note, tex

CONTROLS = Controls(
    ("shape", "n", "noise", "sigma", "delta"),
    ("w1", "w2", "prior_w1", "prior_w2", "seed"),
    {"n": 100, "noise": 0.05},
    {"n": (20, MOST_ROWS)},
)
ON_MAP, PRIOR, HOME = "#000000", "#5e3c99", {"prior_w1": None, "prior_w2": None}


@PAGES["playground"].view("", CONTROLS)
def playground(s: Settings) -> Picture:
    shared = {
        name: getattr(s, name) for name in ("shape", "n", "noise", "sigma", "prior_w1", "prior_w2", "delta", "seed")
    }
    result, landscape = (
        computed(figures.playground, w1=s.w1, w2=s.w2, **shared),
        computed(figures.bound_landscape, **shared),
    )
    table = {str(name): column.to_numpy() for name, column in result.frame.items()}
    at = {
        kind: np.c_[table["x1"], table["x2"]][table["kind"] == kind] for kind in ("row", "draw", "lowest", "elsewhere")
    }
    risk, truth, value, honest = (fixed(table[name][0]) for name in ("risk", "true_risk", "value", "honest"))
    mean, centre, kl = np.array([s.w1, s.w2]), np.array([s.prior_w1, s.prior_w2]), f"{table['kl'][0]:.2f}"

    towards = np.outer([0, 0.6], mean / (np.linalg.norm(mean) or 1)).T
    sample = [
        plane.boundaries("Drawn classifiers", at["draw"], Style(GREY), width=0.7),
        *plane.classes(table["x1"][: s.n], table["x2"][: s.n], table["label"][: s.n]),
        plane.boundaries("Its centre", mean[None], Style(INK)),
        Line("It says 1 this way", towards[0], towards[1], Style(INK, "dot"), owner="Its centre"),
    ]
    w1, w2, bounds = maps.grid(landscape.frame, "w1", "w2", "bound")
    rings = np.hstack([plane.level_lines(w1, w2, [bounds], bounds.min() + rise) for rise in (0.01, 0.04, 0.1)])
    space: list[Mark] = [
        Heatmap("The bound", w1, w2, bounds, VALLEY, (0, 1)),
        Line("The valley", rings[0], rings[1], Style(VALLEY[0]), width=1),
        plane.circles("Prior", centre, 1, Style(PRIOR, "dash")),
        plane.circles("Posterior", mean, s.sigma, Style(RED)),
        Points("Draws", at["draw"][:, 0], at["draw"][:, 1], Style(ON_MAP, marker="circle"), 3, "Posterior"),
        Handle("The prior's centre", s.prior_w1, s.prior_w2, ("prior_w1", "prior_w2"), PRIOR),
        Handle("The posterior's width", s.w1, s.w2, ("sigma",), RED, 2 * s.sigma),
        Handle("The posterior's centre", s.w1, s.w2, ("w1", "w2"), RED),
    ]
    best = dict(zip(("w1", "w2", "sigma"), np.r_[at["lowest"][0], np.nanmax(table["sigma"])].round(2), strict=True))
    actions = [Action("Minimise the bound", best, walks=True), Action.new_sample(s.seed, **HOME)]
    parts = rf"\underset{{\text{{empirical risk}}}}{{{tex(risk)}}},\ (\underset{{\mathrm{{KL}}}}{{{kl}}}"
    formula = (
        rf"\mathrm{{kl}}^+({parts} + \ln(2\sqrt n/\delta))/n)$ "
        rf"${{}}= \underset{{\text{{{'no ' * bool(centre.any())}bound}}}}{{{tex(value)}}}"
    )
    relation = r"\le" if table["true_risk"][0] <= table["value"][0] else ">"
    claim = (
        rf"With probability {confidence(s.delta)}: $\underset{{\text{{true risk}}}}{{{tex(truth)}}} {relation}{{}}$ "
        rf"${formula}$"
    )
    words = (
        f"**Drag the red posterior.** Its classifiers err on L = **{risk}** of these rows, and it lies KL = **{kl}** "
        "from the prior. The bound rises with both."
    )
    if centre.any():
        space.insert(
            3, Points("… on other samples", at["elsewhere"][:, 0], at["elsewhere"][:, 1], Style(PRIOR, marker="x"), 7)
        )
        actions.append(Action("Put the prior back", HOME))
        claim = rf"**The guarantee is void.** ${formula}$, and the honest one ${tex(honest)}$"
        words = (
            "A prior that moves after a look at the rows follows their luck (crosses), and KL no longer pays for that. "
            f"With many weights, [this cheat nearly always fails]({link_to('coverage')})."
        )
    weights = Axis("Weight w₁", (-REACH, REACH)), Axis("Weight w₂", (-REACH, REACH))
    return Picture(
        claim,
        words,
        [
            Chart("sample", result, *plane.AXES, sample, "The sample", square=True),
            Chart("weights", landscape, *weights, space, "Weight space: greener is a lower bound", square=True),
        ],
        text=note("course", "playground"),
        actions=actions,
    )
