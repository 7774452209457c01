"""Where one bound's complexity term, the bound minus the empirical risk, is smaller than another's."""

from typing import Any

import numpy as np
import streamlit as st
from pbcore.experiments.ratios import MAPPABLE
from pbcore.experiments.sweep import sizes_between
from ui.marks import Axis, Chart, Heatmap, Line, Mark, Points, Rule
from ui.palette import BLUE, INK, PAPER, Style, bound_style, tint
from ui.settings import SETTINGS, SWEEP, SWEEP_FOLDED
from ui.text import number

from pbcore import figures
from pbcore.bounds import BOUNDS
from ui import bound_curves, controls, display, held_axis, maps, navigation, state


def draw_maps(settings: dict[str, Any]) -> None:
    sizes = [settings.pop("n"), *([settings.pop("n_beside")] if "n_beside" in settings else [])]
    del settings["maps"]
    results = [display.compute(figures.ratio_map, n=n, **settings) for n in sizes]
    top, bottom = (BOUNDS[settings[name]].label for name in ("numerator", "denominator"))
    display.sentence(f"At n = {sizes[-1]:,}, {maps.ratio_sentence(results[-1].frame, top, bottom)}")
    charts = [maps.ratio_chart(r.frame, settings["plane"], f"n = {n:,}") for r, n in zip(results, sizes, strict=True)]
    display.side_by_side(*zip(results, charts, ("ratio-map", "ratio-map-beside"), strict=False))
    display.notes("ratios", "maps")


def sizes_of_maps() -> tuple[str, ...]:
    return ("maps", "n", "n_beside") if state.get("maps") == "two" else ("maps", "n")


def slides() -> None:
    pair = {"numerator": "tolstikhin_seldin", "denominator": "maurer", "plane": "risk_variance"}
    draw_maps(controls.sidebar(*sizes_of_maps(), "kl", "delta") | pair)


def any_two() -> None:
    defaults = {"numerator": "unexpected_bernstein", "denominator": "maurer_informed", "plane": "v_comp"}
    held = ("risk", "kl") if state.get("plane", defaults["plane"]) == "v_comp" else ("kl", "comp", "v")
    settings = controls.sidebar(
        *("numerator", "denominator", "plane", *sizes_of_maps(), *held),
        folded=("delta", "constants"),
        defaults=defaults,
        options={"numerator": MAPPABLE, "denominator": MAPPABLE},
    )
    draw_maps(settings)


def fitted() -> None:
    settings = controls.sidebar(
        *("numerator", "denominator", *SWEEP[:4]),
        folded=(*SWEEP[4:], *SWEEP_FOLDED),
        defaults={"numerator": "unexpected_bernstein", "n_range": (200, 20_000)},
    )
    sizes = sizes_between(*settings.pop("n_range"))
    result = display.compute(figures.fitted_ratio, n=sizes, **settings)
    table, last = result.frame, result.frame.iloc[-1]
    top, bottom = (BOUNDS[settings[name]].label for name in ("numerator", "denominator"))
    known, missing = table.dropna(subset="ratio"), table[table["ratio"].isna()]
    ends = [f"{number(row.ratio)} at n = {row.n:,}" for _, row in known.iloc[[0, -1] if len(known) else []].iterrows()]
    display.sentence(
        (f"**{top}**'s term over **{bottom}**'s is {' and '.join(dict.fromkeys(ends))}. " if ends else "")
        + (
            f"There is no ratio at {len(missing)} sizes, as one bound {missing['reason'].iloc[0]}. "
            if len(missing)
            else ""
        )
        + f"At n = {last['n']:,} informed COMP is {number(last['comp'])}, and uninformed KL {number(last['kl'])}."
    )
    ratio = [
        Line("Ratio", table["n"], table["ratio"], bound_style(settings["numerator"]), "ratio"),
        Rule("equal", "y", 1),
    ]
    divergences = [
        Line("KL, at Maurer's σ²", table["n"], table["kl"], Style(BLUE, "solid", "square"), "kl"),
        Line("COMP, at informed Maurer's σ²", table["n"], table["comp"], Style(BLUE, "dash", "circle"), "comp"),
    ]
    x_axis = bound_curves.n_axis(sizes, log=True)
    ratio_axis = Axis("Ratio", held_axis.fitted_range(np.r_[table["ratio"], 0.7, 1.5], log=True), log=True)
    display.side_by_side(
        (result, Chart(x_axis, ratio_axis, ratio, "Ratio of complexity terms"), "fitted-ratio"),
        (
            result,
            Chart(x_axis, held_axis.fitted("Nats", divergences), divergences, "What the prior saves"),
            "divergences",
        ),
    )
    display.notes("ratios", "fitted")


def tightest() -> None:
    across = state.get("across")
    settings = controls.sidebar(
        *("across", *(name for name in SWEEP if name != across)),
        folded=(*SWEEP_FOLDED, "bounds"),
        defaults={"n_range": (100, 10_000)},
    )
    sizes = sizes_between(*settings.pop("n_range"))
    result = display.compute(figures.tightest_map, sizes=sizes, **settings)
    table = result.frame
    _, values, winners = maps.grid(table, "n", across, "tightest")
    leads = maps.grid(table, "n", across, "lead")[2]
    wins = table["tightest"].value_counts()
    names = {key: BOUNDS[key].label if key else "No bound under 1" for key in map(str, wins.index)}
    display.sentence(
        f"**{next(iter(names.values()))}** wins {wins.iloc[0]} of the {len(table)} cells. Each cell gives the winner's "
        "letter and its lead over the runner-up. Click one to open its settings on the main page."
    )
    order = [key for key in (*settings["bounds"], "") if key in names]
    letters = {key: chr(ord("A") + settings["bounds"].index(key)) if key else "–" for key in order}
    colours = [tint(key) if key else PAPER for key in order]
    cells = [
        [f"{letters[k]}\n{lead:.3f}".replace("0.", ".") for k, lead in zip(*row, strict=True)]
        for row in zip(winners, leads, strict=True)
    ]
    index = np.vectorize(order.index)(winners)
    columns, rows = np.arange(len(sizes)), np.arange(len(values))
    marks: list[Mark] = [Heatmap("Tightest", columns, rows, index, [*colours, INK], (0, len(order)), cells=cells)]
    marks += [
        Points(f"{letters[k]}: {names[k]}", [np.nan], [np.nan], Style(c, marker="square"), 14)
        for k, c in zip(order, colours, strict=True)
    ]
    x_axis = Axis("Sample size n", (-0.5, len(sizes) - 0.5), ticks=dict(enumerate(map(number, sizes))))
    y_axis = Axis(SETTINGS[across].label, (-0.5, len(values) - 0.5), ticks=dict(enumerate(map(number, values))))

    def open_cell(column: float, row: float) -> None:
        n, value = sizes[int(column)], SETTINGS[across].check(values[int(row)])
        navigation.open_page(navigation.MAIN, n_range=(max(20, n // 20 * 2), n), y_range=None, **{across: value})

    display.show(result, Chart(x_axis, y_axis, marks), "tightest-map", open_cell)
    display.notes("ratios", "fitted")


st.title("Complexity-term ratios")
controls.views("ratio_view", slides, any_two, fitted, tightest)
