"""The main page: every bound against the sample size."""

import streamlit as st

import pbcore
from pbcore.experiments.sweep import sizes_between
from pbcore.settings.learning import FIGURE1_BOUNDS
from ui import bound_curves, controls, datasets, display, held_axis, state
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
settings, credit = datasets.sidebar("classification_set", *controls.SWEEP, folded=controls.SWEEP_FOLDED)
risk_name = "Held-out error" if credit else "True risk"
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

    marks = bound_curves.curves(result.frame, gap=gap, risk_name=risk_name)
    y_axis = held_axis.held(f"Bound − {risk_name.lower()}" if gap else "Bound on the true risk", marks, log_y)
    chart, beyond = held_axis.with_edge_markers(
        Chart(bound_curves.n_axis(sizes, log_x), y_axis, marks if gap else [*marks, bound_curves.VACUOUS])
    )
    display.sentence(bound_curves.tightest_where(result.frame))
    display.show(result, chart, "bounds-against-n")

    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        controls.control("y")
        controls.control("x_scale")
        controls.control("y_scale")
        held_axis.refit_button()
        st.button("0 to 1", on_click=lambda: state.on_control(y_range=(0.001 if log_y else 0.0, 1.2)))

    runs = settings["runs"]
    bands = f"Means of {runs} runs, ± one standard deviation." if runs > 1 else "One run, so there are no bands."
    risks = "" if gap else f"{risk_name} is the lowest among the bounds' own posteriors, shaded up to the highest."
    st.caption(" ".join([beyond, *bound_curves.caveats(result.frame), bands, risks, credit]))
