"""One sample in two dimensions, and the same story in weight space."""

import numpy as np
import streamlit as st
from pbcore.settings.learning import N_STOPS
from ui.marks import Axis, Chart, Line, Mark, Points
from ui.palette import BLUE, GREY, INK, ORANGE, PINK, RED, Style
from ui.text import number

from pbcore import figures
from pbcore.arrays import Array
from ui import controls, display, held_axis

FITS = {
    "fit": ("ĥ", Style(INK)),
    "first_fit": ("ĥ₁", Style(BLUE, "dash")),
    "second_fit": ("ĥ₂", Style(ORANGE, "dashdot")),
}


def boundaries(name: str, weights: Array, style: Style, width: float = 2.5) -> Line:
    """The lines through the origin on which hᵀx = 0."""
    angle, along = np.arctan2(weights[:, 0], -weights[:, 1]), np.array([-6, 6, np.nan])
    return Line(
        name, np.outer(np.cos(angle), along).ravel(), np.outer(np.sin(angle), along).ravel(), style, width=width
    )


def contours(name: str, centre: Array, sigma2: float, style: Style) -> Line:
    """Circles at one and two standard deviations."""
    turn = np.r_[np.exp(2j * np.pi * np.linspace(0, 1, 60)), np.nan]
    points = complex(*centre) + np.sqrt(sigma2) * np.r_[turn, 2 * turn]
    return Line(name, points.real, points.imag, style, width=2)


st.title("Anatomy of a bound")
settings = controls.sidebar(
    *("n", "noise", "lam", "sigma2", "delta"),
    folded=("seed", "split", "noise_model", "h_star", "prior_sigma2", "constants"),
    defaults={"n": 80, "sigma2": 0.05},
    options={"n": [n for n in N_STOPS if n <= 2000]},
    new_sample=True,
)
result = display.compute(figures.anatomy, **settings)
table, numbers = {name: column.to_numpy() for name, column in result.frame.items()}, result.frame.iloc[0]
points = np.c_[table["x1"], table["x2"]]
at = {kind: points[table["kind"] == kind] for kind in (*FITS, "draw")}
vacuous = ", which is vacuous" if numbers["value"] >= 1 else ""
display.sentence(
    f"The posterior errs on **L = {numbers['risk']:.3f}** of these rows, and on {numbers['true_risk']:.3f} of new "
    f"ones. It lies **KL = {number(numbers['kl'])}** from the fixed prior, and **COMP = {number(numbers['comp'])}** "
    f"from the halves' priors. With **Vₙ = {numbers['v']:.3f}** and **V′ₙ = {numbers['v_prime']:.3f}**, the "
    f"un-expected Bernstein bound is **{number(numbers['value'])}**{vacuous}."
)

sample: list[Mark] = [boundaries("Posterior draws", at["draw"], Style(GREY), width=0.6)]
for half, colour, shape in ((1, BLUE, "circle"), (2, ORANGE, "square")):
    for label, marker in ((1, shape), (0, f"{shape}-open")):
        x1, x2 = points[(table["half"] == half) & (table["label"] == label)].T
        sample.append(Points(f"Half {half}, y = {label}", x1, x2, Style(colour, marker=marker), 7))
share = np.abs(table["p"] - table["r"])
unstable, wrong, rings = points[share > 0.02].T, points[table["r"] == 1].T, 10 + 16 * np.sqrt(share[share > 0.02])
sample += [
    *(boundaries(name, at[kind], style) for kind, (name, style) in FITS.items()),
    Points("In Vₙ", unstable[0], unstable[1], Style(RED, marker="circle-open"), rings),
    Points("In V′ₙ", wrong[0], wrong[1], Style(PINK, marker="diamond-open"), 15),
]

names = {"fit": "Posterior, at ĥ", "first_fit": "Prior at ĥ₁", "second_fit": "Prior at ĥ₂"}
full, path = at["fit"][0], np.concatenate([at["first_fit"], at["fit"], at["second_fit"]])
space = [
    contours("Fixed prior", np.zeros(2), settings["prior_sigma2"], Style(GREY, "dot")),
    *(contours(names[kind], at[kind][0], numbers["sigma2"], style) for kind, (_, style) in FITS.items()),
    Line("Distance in KL", [0, full[0]], [0, full[1]], Style(GREY, marker="circle")),
    Line("Distances in COMP", path[:, 0], path[:, 1], Style(RED, marker="circle")),
]
reach = held_axis.fitted_range(np.abs(np.concatenate([np.r_[line.x, line.y] for line in space])) / 1.2, log=False)[1]
plane = Axis("x₁", (-4, 4)), Axis("x₂", (-3, 3))
display.side_by_side(
    (result, Chart(*plane, sample, "The sample", square=True), "sample"),
    (
        result,
        Chart(
            Axis("h₁", (-reach, reach)), Axis("h₂", (-0.75 * reach, 0.75 * reach)), space, "Weight space", square=True
        ),
        "weights",
    ),
)
st.markdown(display.note("why", "anatomy"))
