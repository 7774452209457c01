"""Once the loss is not 0-1, its variance can be far below L(1 − L), and the empirical Bernstein bound overtakes kl."""

from dataclasses import replace

import numpy as np
import streamlit as st
from pbcore.experiments.regression import SLIDES_SETTINGS
from pbcore.experiments.reproduce import SLIDES_SIZES, sets_of
from pbcore.experiments.sweep import sizes_between
from ui.marks import Chart, Heatmap, Points, Rule
from ui.palette import Style
from ui.text import listed, number

from pbcore import figures
from pbcore.data import store
from pbcore.data.catalogue import CATALOGUE
from pbcore.data.dataset import training_size
from ui import bound_curves, controls, datasets, display, held_axis, maps, state

FOLDED = ("delta", "constants", "risk_form", "runs", "seed")
PRESETS = {f"d = {d}, {k} non-zero": {"regression_set": "synthetic", "d": d, "sparsity": k} for d, k in SLIDES_SETTINGS}


def curves() -> None:
    settings, credit = datasets.sidebar(
        *("regression_set", "n_range", "d", "sparsity", "target_noise", "epsilon"),
        folded=FOLDED,
        defaults={"n_range": SLIDES_SIZES, "d": 2, "runs": 5},
        options={"sparsity": range(1, min(state.peek("d", 2), 10) + 1)},
    )
    sizes = sizes_between(*settings.pop("n_range"))
    result = display.compute(figures.regression_curves, sizes=sizes, **settings)
    kl, bernstein = (result.frame[result.frame["bound"] == key] for key in ("maurer", "tolstikhin_seldin"))
    lead = kl["mean"].to_numpy() - bernstein["mean"].to_numpy()
    marks = bound_curves.curves(result.frame, risk_name="Test loss")
    if lead[-1] <= 0:
        verdict = "**No lasting crossover is in range**: PAC-Bayes-kl (Maurer) is still ahead at the largest n."
    elif (lead > 0).all():
        verdict = "**No crossover is in range**: Tolstikhin–Seldin is ahead of PAC-Bayes-kl (Maurer) throughout."
    else:
        last = np.flatnonzero(lead <= 0)[-1]
        crossover = float(f"{np.exp(np.interp(0, lead[last : last + 2], np.log(sizes[last : last + 2]))):.2g}")
        verdict = f"Tolstikhin–Seldin **overtakes PAC-Bayes-kl (Maurer) near n = {number(crossover)}**."
        marks.append(Rule("crossover", "x", crossover))
    risk, variance = kl["risk"].iloc[-1], kl["variance"].iloc[-1]
    display.sentence(
        f"{verdict} At n = {sizes[-1]:,} the loss has variance {number(variance)}, "
        f"where a 0-1 loss with the same risk would have {number(risk * (1 - risk))}."
    )
    y_axis = held_axis.held("Bound on the expected absolute loss", marks, log=False, name="loss_range")
    chart, beyond = held_axis.with_edge_markers(
        Chart(bound_curves.n_axis(sizes, True), y_axis, [*marks, bound_curves.VACUOUS])
    )
    display.show(result, chart, "regression")
    with st.container(horizontal=True, vertical_alignment="center"):
        held_axis.refit_button("loss_range")
        controls.presets("The slides' settings", PRESETS)
    st.caption(
        " ".join([beyond, *bound_curves.caveats(result.frame), credit or "The values in w₀ and the noise are ours."])
    )
    display.notes("regression", "curves")


def on_the_map() -> None:
    settings = controls.sidebar("epsilon", *FOLDED[:3], folded=["seed"])
    names = list(filter(store.is_available, sets_of("regression"))) or ["diabetes"]
    panels, verdicts = [], []
    for name in names:
        label, n = CATALOGUE[name].label, training_size(CATALOGUE[name].shape[0])
        rows = display.compute(figures.regression_curves, sizes=[n], dataset=name, **settings).frame.set_index("bound")
        risk, variance, kl = rows[["risk", "variance", "kl"]].iloc[0]
        terms = rows["mean"] - risk
        verdicts.append(f"**{terms['tolstikhin_seldin'] / terms['maurer']:.2f}** on {label}")
        result = display.compute(figures.ratio_map, n=n, kl=kl, delta=settings["delta"])
        point = Points(label, [risk], [variance], Style("#000000", marker="star"), 15, owner="Break-even")
        chart = maps.ratio_chart(result.frame, "risk_variance", f"{label}: n = {n:,}, KL = {kl:.0f}", point)
        marks = [replace(m, ticks=None) if isinstance(m, Heatmap) else m for m in chart.marks]
        panels.append((result, replace(chart, marks=marks), f"map-{name}"))
    display.sentence(
        f"Tolstikhin–Seldin's complexity term over PAC-Bayes-kl's is {listed(verdicts)}. "
        "It wins in the blue, below the dashed line. Each star is a set, on the map for its own n and KL."
    )
    display.side_by_side(*panels)
    st.caption(" ".join(f"{CATALOGUE[name].label}: {CATALOGUE[name].credit}." for name in names))
    datasets.offer_download(sets_of("regression"))
    display.notes("regression", "curves")


st.title("Regression with absolute loss")
controls.views("regression_view", curves, on_the_map)
