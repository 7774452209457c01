"""The main page: every bound against the sample size."""

from dataclasses import replace

import pandas as pd
import streamlit as st
from pbcore.experiments.sweep import sizes_between
from pbcore.settings.learning import FIGURE1_BOUNDS
from ui.marks import Chart, Frame
from ui.settings import SETTINGS, SWEEP, SWEEP_FOLDED
from ui.text import number

import pbcore
from pbcore import figures
from ui import bound_curves, compare, controls, datasets, display, held_axis, presenting, state

PRESETS = {
    "Overview": {"bounds": SETTINGS["bounds"].default},
    "Figure 1": {"bounds": FIGURE1_BOUNDS},
    "What the prior gains, what Vₙ gains": {
        "bounds": ("maurer", "maurer_informed", "unexpected_bernstein_uninformed", "unexpected_bernstein")
    },
    "kl and its relaxations": {"bounds": ("maurer", "pac_bayes_lambda", "relaxed_kl", "mcallester")},
    "Against a hold-out": {"bounds": ("unexpected_bernstein", "maurer_informed", "split_kl", "holdout")},
}
AXES = ("y", "x_scale", "y_scale")


def toolbar_and_bounds() -> None:
    with toolbar:
        for name in () if presenting.is_on() else AXES:
            controls.control(name)
        held_axis.refit_button()
        st.button("0 to 1", on_click=lambda: state.on_control(y_range=(0.001 if log_y else 0.0, 1.2)))
        compare.buttons(settings)
        controls.control("play", options=playable, label_visibility="collapsed", width=125)
    with choices:
        if not presenting.is_on():
            controls.presets("Presets", PRESETS)
            controls.control("bounds", label_visibility="collapsed")
        bound_curves.formulas(keys)


def draw(table: pd.DataFrame) -> tuple[Chart, str]:
    marks = [*ghosts, *bound_curves.curves(table, gap=gap, risk_name=risk_name)]
    y_axis = held_axis.held(f"Bound − {risk_name.lower()}" if gap else "Bound on the true risk", marks, log_y)
    x_axis = bound_curves.n_axis([*sizes, *(pinned.frame["n"] if pinned else ())], log_x)
    title = compare.title(settings) if pinned else ""
    return held_axis.with_edge_markers(Chart(x_axis, y_axis, marks if gap else [*marks, bound_curves.VACUOUS], title))


st.title("Bounds against n")
if state.get("play") == "sigma2" and state.get("sigma2") is None:
    state.put(sigma2=controls.FIXED_SIGMA2)
settings, credit = datasets.sidebar("classification_set", *SWEEP, folded=SWEEP_FOLDED, elsewhere=("bounds", *AXES))
risk_name = "Held-out error" if credit else "True risk"
gap, log_x, log_y = state.get("y") == "gap", state.get("x_scale") == "log", state.get("y_scale") == "log"
sizes, keys = sizes_between(*settings["n_range"]), state.get("bounds")
options = {name: value for name, value in settings.items() if name != "n_range"} | {"n": sizes, "bounds": keys}
playable = [name for name in getattr(SETTINGS["play"], "options", ()) if name in ("none", *settings)]
play = state.get("play") if state.get("play") in settings else None
picture, toolbar = (
    st.container(),
    st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar"),
)
remarks, choices = st.container(), st.container()
state.defer(toolbar_and_bounds)

with picture:
    pinned = compare.pinned()
    ghosts = compare.ghosts(pinned, gap, risk_name)
    if play:
        result = display.compute(figures.sweep_along, vary=play, **options)
        tables = dict(iter(result.frame.groupby("x")))
        table = tables[settings[play]]
    else:
        result = display.compute(pbcore.sweep, **options)
        table = result.frame
    chart, beyond = draw(table)
    if play:
        values = [SETTINGS[play].check(value) for value in tables]
        frames = [Frame(f"{SETTINGS[play].label} = {number(value)}", value, draw(tables[value])[0]) for value in values]
        chart = replace(chart, frames=frames, frame=values.index(settings[play]))
    display.sentence(f"{compare.what_changed(settings) if pinned else ''} {bound_curves.tightest_where(table)}")
    display.show(replace(result, pinned=pinned), chart, "bounds-against-n", plays=play)

runs = settings["runs"]
bands = f"Means of {runs} runs, ± one standard deviation." if runs > 1 else "One run, so there are no bands."
risks = "" if gap else f"{risk_name} is the lowest among the bounds' own posteriors, shaded up to the highest."
remarks.caption(" ".join([beyond, *bound_curves.caveats(table), bands, risks, credit]))
