"""Bounds on the mean and the variance of one distribution."""

import streamlit as st
from pbcore.experiments.sweep import sizes_between
from ui.marks import Axis, Chart, Line, Mark, Region
from ui.palette import BLUE, GREY, INK, ORANGE, RED, SKY, Style

from pbcore import figures
from pbcore.concentration import MEAN_BOUNDS, VARIANCE_BOUNDS
from ui import bound_curves, controls, display, held_axis, maps, state

STYLES = {
    "hoeffding": Style(SKY, "solid", "x"),
    "kl": Style(BLUE, "solid", "square"),
    "bernstein": Style(ORANGE, "dot", "diamond"),
    "empirical_bernstein": Style(ORANGE, "solid", "diamond"),
    "unexpected_bernstein": Style(RED, "solid", "circle"),
    "mcdiarmid": Style(SKY, "solid", "x"),
    "entropy": Style(ORANGE, "solid", "diamond"),
    "paired_kl": Style(BLUE, "solid", "square"),
    "pac_bayes_entropy": Style(ORANGE, "dash", "diamond"),
    "pac_bayes_mcallester": Style(SKY, "dash", "x"),
    "pac_bayes_cheat": Style(SKY, "dot"),
}

st.title("Mean and variance bounds")
of_mean, gap = state.get("of") == "mean", state.get("scalar_y") == "width"
settings = controls.sidebar(
    *("of", "scalar_y", "mean", "spread", "n_range", "delta", *(() if of_mean else ("kl",))),
    folded=("runs", "seed"),
    defaults={"n_range": (20, 10_000), "kl": 2.0},
    new_sample=True,
)
del settings["scalar_y"]
result = display.compute(figures.scalar_bounds, sizes=sizes_between(*settings.pop("n_range")), **settings)
shape = display.compute(figures.distribution, mean=settings["mean"], spread=settings["spread"])
table, bounds = result.frame, MEAN_BOUNDS if of_mean else VARIANCE_BOUNDS

usable = [key for key in bounds if key not in ("bernstein", "pac_bayes_cheat")]
first, last = table[usable].iloc[0], table[usable].iloc[-1]
display.sentence(
    f"The true {settings['of']} is {table['truth'].iloc[0]:.4g}. Of the proved bounds that need only the sample, "
    f"**{bounds[str(first.idxmin())].label}** is the tightest at n = {table['n'].iloc[0]:,} ({first.min():.3f}), and "
    f"**{bounds[str(last.idxmin())].label}** at n = {table['n'].iloc[-1]:,} ({last.min():.4f})."
)

quantity, largest = settings["of"], 1 if of_mean else 0.25
offset = table["estimate"] if gap else 0
marks: list[Mark] = [Line(b.label, table["n"], table[key] - offset, STYLES[key], key) for key, b in bounds.items()]
y_axis = Axis(f"Bound − sample {quantity}", (3e-4, 3), log=True)
if not gap:
    y_axis = Axis(f"Upper bound on the {quantity}", (0, 1.1 if of_mean else 0.4))
    marks += [
        Line(f"Sample {quantity}", table["n"], table["estimate"], Style(GREY, "dot"), "estimate"),
        Line(f"True {quantity}", table["n"], table["truth"], Style(INK), "truth"),
        Region(f"Vacuous: no {quantity} exceeds {largest:g}", "y", largest, 9),
    ]
chart, beyond = held_axis.with_edge_markers(Chart(bound_curves.n_axis(list(table["n"]), True), y_axis, marks))
display.show(result, chart, "scalar-bounds")
st.caption(f"{beyond} Each curve is a mean over the runs.")
values, chances = shape.frame.to_numpy().T
display.show(shape, maps.distribution_chart(values, chances, 0.018, (-0.03, 1.03)), "distribution")
display.notes("mean_and_variance", settings["of"])
