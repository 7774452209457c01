"""How fast the gaps close."""

from dataclasses import replace

import numpy as np
import streamlit as st
from pbcore.experiments.sweep import sizes_between
from pbcore.settings.learning import N_STOPS
from ui.marks import Axis, Chart, Line, Mark
from ui.palette import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, Style
from ui.result import Result
from ui.settings import SWEEP, SWEEP_FOLDED
from ui.text import number

from pbcore import figures
from ui import bound_curves, controls, display, held_axis

WIDE = {"n_range": (100, 20_000)}


def guides(sizes: list[int], through: float) -> list[Mark]:
    n = np.array([sizes[0], sizes[-1]])
    slopes = (("−½", -0.5, "dash"), ("−1", -1, "dot"))
    return [
        Line(f"Slope {name}", n, through * (n / n[0]) ** slope, Style(GREY, dash), width=1.5)
        for name, slope, dash in slopes
    ]


def draw(result: Result, sizes: list[int], y_axis: Axis, marks: list[Mark], more: list[Mark], name: str) -> str:
    chart, beyond = held_axis.with_edge_markers(Chart(bound_curves.n_axis(sizes, log=True), y_axis, marks))
    display.show(result, replace(chart, marks=[*chart.marks, *more]), name)
    return beyond


def slopes() -> None:
    settings = controls.sidebar(*SWEEP, folded=(*SWEEP_FOLDED, "bounds"), defaults=WIDE)
    sizes = sizes_between(*settings.pop("n_range"))
    result = display.compute(figures.gap_slopes, n=sizes, **settings)
    slope = result.frame.groupby("bound")["slope"].first().dropna()
    marks = [
        replace(mark, notes=[f"slope {slope[mark.key]:.2f}"] * len(sizes))
        if isinstance(mark, Line) and mark.key in slope
        else mark
        for mark in bound_curves.curves(result.frame, gap=True)
    ]
    names = {mark.key: mark.name for mark in marks if isinstance(mark, Line)}
    fitted = "; ".join(f"{names[str(key)]} **{number(value, 2)}**" for key, value in slope.sort_values().items())
    display.sentence(f"Slopes over the upper half of the range: {fitted}." if fitted else "A slope needs a range of n.")
    beyond = draw(result, sizes, Axis("Bound − true risk", (1e-3, 2), log=True), marks, guides(sizes, 1), "slopes")
    st.caption(" ".join([beyond, *bound_curves.caveats(result.frame)]))
    display.notes("rates", "slopes")


def lemma2() -> None:
    settings = controls.sidebar("n_range", "d", "noise", "lam", "delta", folded=("runs", "seed"), defaults=WIDE)
    sizes = sizes_between(*settings.pop("n_range"))
    result = display.compute(figures.lemma2, sizes=sizes, **settings)
    table, last = result.frame, result.frame.iloc[-1]
    display.sentence(
        f"At n = {sizes[-1]:,}, **R′ₙ is {number(last['v_prime'])}** and Lemma 2 allows **{number(last['bound'])}**. "
        f"The lemma is loose, but ties R′ₙ to the half fits' risk of {number(last['fit_risk'])}, with no complexity."
    )
    marks: list[Mark] = [
        Line("Lemma 2's bound", table["n"], table["bound"], Style(RED, marker="circle"), "bound"),
        Line("R′ₙ = V′ₙ", table["n"], table["v_prime"], Style(PINK, "dash", "diamond"), "v_prime"),
        Line("True risk of the half fits", table["n"], table["fit_risk"], Style(INK)),
    ]
    st.caption(draw(result, sizes, Axis("Value", (1e-3, 20), log=True), marks, [], "lemma2"))
    display.notes("rates", "lemma2")


def theorem7() -> None:
    settings = controls.sidebar(
        *("exponent", "noise", "n_range", "delta"),
        folded=("runs", "seed"),
        defaults={"n_range": (100, 10_000), "exponent": 0.8},
        options={"n_range": [n for n in N_STOPS if n <= 20_000]},
    )
    sizes, beta = sizes_between(*settings.pop("n_range")), settings["exponent"]
    result = display.compute(figures.fast_rates, sizes=sizes, **settings)
    table = result.frame
    slope = np.polyfit(np.log(table["n"]), np.log(table["infimum"]), 1)[0] if len(sizes) > 1 else None
    promise = f"At β = {beta:g}, Theorem 7 promises a slope of **{number(-1 / (2 - beta), 2)}**, up to logarithms."
    display.sentence(
        (f"The left side of (13) falls with slope **{number(slope, 2)}**. " if slope is not None else "")
        + (promise if settings["noise"] < 0.5 else "With noise ½ no exponent above 0 holds, so nothing beats −½.")
        + " Its constant is unknown, so compare slopes and not heights."
    )
    curves = {
        "infimum": ("Left side: the infimum", Style(RED, marker="circle")),
        "complexity": ("Complexity term", Style(GREEN, "dot", "cross")),
        "posterior_excess": ("Excess risk, Gibbs posterior", Style(INK)),
        "first_excess": ("Excess risk, first half's ERM", Style(BLUE, "dash")),
        "second_excess": ("Excess risk, second half's ERM", Style(ORANGE, "dashdot")),
        "standard": ("√((KL + ε)/n), for comparison", Style(PINK, "longdash")),
    }
    marks: list[Mark] = [Line(name, table["n"], table[key], style, key) for key, (name, style) in curves.items()]
    beyond = draw(result, sizes, Axis("Value", (1e-5, 3), log=True), marks, guides(sizes, 2), "theorem7")
    presets = {"No noise": (1.0, 0.0), "Massart noise": (1.0, 0.1), "Blurred boundary": (0.3, 0.1)}
    controls.presets("Presets", {name: {"exponent": beta, "noise": noise} for name, (beta, noise) in presets.items()})
    st.caption(beyond)
    display.notes("rates", "theorem7")


st.title("Rates")
controls.views("rates_view", slopes, lemma2, theorem7)
