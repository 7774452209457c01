"""The main page: every bound against the sample size."""

import streamlit as st

import pbcore
from pbcore.experiments.sweep import sizes_between
from pbcore.settings.learning import FIGURE1_BOUNDS
from ui import bound_curves, controls, display, held_axis, state
from ui.marks import Chart
from ui.settings import SETTINGS

PRESETS = {
    "Overview": {"bounds": SETTINGS["bounds"].default},
    "Figure 1": {"bounds": FIGURE1_BOUNDS},
    "What the prior gains, what Vₙ gains": {
        "bounds": ("maurer", "maurer_informed", "unexpected_bernstein_uninformed", "unexpected_bernstein")
    },
    "kl and its relaxations": {"bounds": ("maurer", "pac_bayes_lambda", "relaxed_kl", "mcallester")},
    "Against a hold-out": {"bounds": ("unexpected_bernstein", "maurer_informed", "split_kl", "holdout")},
}

st.title("Bounds against n")
settings = controls.sidebar(*controls.SWEEP, folded=controls.SWEEP_FOLDED, new_sample=True)
gap, log_x, log_y = state.get("y") == "gap", state.get("x_scale") == "log", state.get("y_scale") == "log"
sizes, keys = sizes_between(*settings.pop("n_range")), state.get("bounds")
picture, choices = st.container(), st.container()


def choose_bounds() -> None:
    with choices:
        controls.presets("Presets", PRESETS)
        controls.control("bounds", label_visibility="collapsed")
        bound_curves.formulas(keys)


state.defer(choose_bounds)
with picture:
    if not keys:
        display.stop("Choose a bound below.")
    result = display.compute(pbcore.sweep, n=sizes, bounds=keys, **settings)

    marks = bound_curves.curves(result.frame, gap=gap)
    y_axis = held_axis.held("Bound − true risk" if gap else "Bound on the true risk", marks, log_y)
    chart, beyond = held_axis.with_edge_markers(
        Chart(bound_curves.n_axis(sizes, log_x), y_axis, marks if gap else [*marks, bound_curves.VACUOUS])
    )
    display.sentence(bound_curves.tightest_where(result.frame))
    display.show(result, chart, "bounds-against-n")

    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        controls.control("y", resets=["y_range"])
        controls.control("x_scale")
        controls.control("y_scale", resets=["y_range"])
        held_axis.refit_button()
        st.button("0 to 1", on_click=lambda: state.on_control(y_range=(0.001 if log_y else 0.0, 1.2)))

    runs = settings["runs"]
    bands = f"Means of {runs} runs, ± one standard deviation." if runs > 1 else "One run, so there are no bands."
    risks = (
        "" if gap else "Each bound has its own posterior: the line is their lowest true risk, shaded to the highest."
    )
    st.caption(" ".join([beyond, *bound_curves.caveats(result.frame), bands, risks]))
