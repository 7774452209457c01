"""Where our constants differ from the printed ones, and why."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st
from pbcore.experiments.sweep import sizes_between
from ui.marks import Axis, Chart, Line, Points, Rule
from ui.palette import BLUE, INK, RED, Style, bound_style
from ui.settings import SWEEP, SWEEP_FOLDED
from ui.text import asset, number

from pbcore import figures
from pbcore.bounds import BOUNDS
from ui import bound_curves, controls, display, held_axis


def cost() -> None:
    settings = controls.sidebar(*SWEEP, folded=SWEEP_FOLDED[:-1], defaults={"n_range": (100, 20_000)})
    sizes = sizes_between(*settings.pop("n_range"))
    result = display.compute(figures.repair_cost, sizes=sizes, **settings)
    table = result.frame
    main = table[table["bound"] == "unexpected_bernstein"]
    display.sentence(
        f"The repair adds **{number(main['difference'].iloc[0], 2)}** to Theorem 3 at n = {sizes[0]:,}, and "
        f"**{number(main['difference'].iloc[-1], 2)}** at n = {sizes[-1]:,}, where the published bound is "
        f"{number(main['published'].iloc[-1])}."
    )
    marks = [
        Line(BOUNDS[str(key)].label, rows["n"], rows["difference"], bound_style(str(key)), str(key))
        for key, rows in table.groupby("bound", sort=False)
    ]
    y_axis = Axis("Repaired − published", (1e-4, 3), log=True)
    chart, beyond = held_axis.with_edge_markers(Chart(bound_curves.n_axis(sizes, log=True), y_axis, marks))
    display.show(result, chart, "repair-cost")
    st.caption(" ".join([beyond, *bound_curves.caveats(table)]))
    st.markdown(asset("constants.md"))


def counterexample(function: Callable[..., pd.DataFrame], name: str, example: dict[str, Any]) -> None:
    result = display.compute(function, **controls.sidebar(*example, defaults=example))
    table = result.frame
    chosen = table[table["chosen"]].iloc[0]
    printed, repaired = (
        f"fails with probability **{number(ratio)}δ**" if ratio else "**never fails**"
        for ratio in chosen[["published", "repaired"]]
    )
    display.sentence(
        f"At δ = {number(chosen['delta'])} the printed bound {printed}, which "
        f"{'breaks' if chosen['published'] > 1 else 'keeps'} its promise. The repaired one {repaired}."
    )
    marks = [
        Line("Published", table["delta"], table["published"], Style(RED), "published"),
        Line("Repaired", table["delta"], table["repaired"], Style(BLUE, "dash"), "repaired"),
        Points("Your δ", [chosen["delta"]], [chosen["published"]], Style(INK, marker="star"), 15),
        Rule("the promise", "y", 1),
    ]
    y_axis = Axis("Failure probability / δ", (-0.1, max(6, 1.1 * table["published"].max())))
    display.show(result, Chart(Axis("δ", (1e-10, 0.5), log=True), y_axis, marks), name)
    controls.presets("Preset", {"The counterexample": example})
    st.markdown(display.note("repairs", name))


def theorem3() -> None:
    example = {"hypotheses": 100_000, "coin": 0.1, "half_size": 500_000, "rarity": 1e-6}
    counterexample(figures.theorem3_counterexample, "theorem3", example)


def lemma4() -> None:
    counterexample(figures.lemma4_counterexample, "lemma4", {"coin": 0.13507, "half_size": 50, "rarity": 1e-4})


def misprints() -> None:
    st.markdown(display.note("repairs", "misprints"))


st.title("Published and repaired")
st.caption("This page is the project's own analysis. It has not been peer reviewed.")
controls.views("repair_view", cost, theorem3, lemma4, misprints)
