"""The sources' tables and figures, recomputed beside the printed numbers."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from pbcore.experiments.reproduce import FIGURES, SLIDES_SIZES, sets_of
from ui.marks import Axis, Band, Chart, Line, Mark, Points
from ui.palette import GREY, INK, PINK, RED, Style, bound_style
from ui.result import Result
from ui.text import number

from pbcore import figures
from pbcore.bounds import BOUNDS
from pbcore.data.catalogue import CATALOGUE
from ui import bound_curves, claims, controls, datasets, display, held_axis, navigation

OTHERS = {
    "test_error": ("Test error", Style(INK, marker="triangle-up")),
    "tightest": ("Tightest certificate", Style(RED, marker="star")),
    "risk": ("Empirical risk", Style(INK)),
    "v": ("Vₙ", Style(PINK, "dot")),
    "v_prime": ("V′ₙ", Style(GREY, "dash")),
}
QUANTITIES = OTHERS | {key: (bound.label, bound_style(key)) for key, bound in BOUNDS.items()}


def printed_points(key: str, x: Any, rows: pd.DataFrame) -> list[Mark]:
    label, style = QUANTITIES[key]
    hollow = Points(f"{label}, published", x, rows["published"], style._replace(marker="circle-open"), 14, label)
    return [hollow] if rows["published"].notna().any() else []


def largest_difference(frame: pd.DataFrame) -> str:
    comparable = frame[~frame["dataset"].str.startswith("breast_cancer")]
    worst = comparable.iloc[int(comparable["difference"].abs().argmax())]
    return (
        f"The largest difference{', Breast cancer aside,' if len(comparable) < len(frame) else ''} is "
        f"**{worst['difference']:+.3f}**: {QUANTITIES[worst['quantity']][0]} on {CATALOGUE[worst['dataset']].label}. "
        "Filled marks are computed, and rings are printed."
    )


def beyond_the_tables(frame: pd.DataFrame) -> str:
    ours = frame[frame["quantity"] == "tightest"]
    return (
        f"The certificate is below the best printed bound (rings) on **{(ours['difference'] < 0).sum()} of "
        f"{len(ours)}** sets, and on average **{(ours['computed'] / ours['published']).mean():.2f}** of it. "
        f"On {(ours['kl'] < 1).sum()} of them KL is under 1, so that it is close to a hold-out bound."
    )


def draw_table(result: Result) -> None:
    frame = result.frame
    display.sentence(beyond_the_tables(frame) if name == "tightest" else largest_difference(frame))
    sets, keys = list(frame["dataset"].unique()), list(frame["quantity"].unique())
    marks: list[Mark] = []
    cells = {"Data set": [CATALOGUE[name].label for name in sets]}
    for i, key in enumerate(keys):
        rows, (label, style) = frame[frame["quantity"] == key], QUANTITIES[key]
        x = np.arange(len(sets)) + 0.15 * (i - (len(keys) - 1) / 2)
        is_printed = name != "tightest" or key == "tightest"
        marks += [Points(label, x, rows["computed"], style, 8), *printed_points(key, x, rows) * is_printed]
        columns = zip(*(rows[column] for column in ("computed", "std", "published", "difference")), strict=True)
        heading = label + (" (repaired)" if (rows["constants"] == "repaired").any() else "")
        cell = "{:.3f} ± {:.3f}" + " ({:.3f}, {:+.3f})" * is_printed
        cells[heading] = [cell.format(*numbers) for numbers in columns]
    if name == "tightest":
        cells["KL"] = [f"{kl:.2f}" for kl in frame["kl"].dropna()]
    ticks = {float(i): name.replace("breast_cancer", "b.c.").replace("_", " ") for i, name in enumerate(sets)}
    y_axis = Axis("Risk", (0, 1.15 * frame[["computed", "published"]].to_numpy().max()))
    display.show(
        result, Chart(Axis("Data set", (-0.5, len(sets) - 0.5), ticks=ticks), y_axis, marks, legend="below"), name
    )
    st.caption("Each cell is the mean ± standard deviation over five folds, then (printed, difference).")
    display.table(result, pd.DataFrame(cells), f"{name}-table")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Change the settings:", width="content")
        for dataset, n in zip(sets, frame.groupby("dataset", sort=False)["n"].first(), strict=True):
            values = {"n_range": (max(20, n // 20 * 2), int(n)), "runs": 5, "seed": settings["seed"]}
            if name == "tightest":
                navigation.link("certify", CATALOGUE[dataset].label, certified_set=dataset, certify_view="ledger")
            elif CATALOGUE[dataset].regression:
                navigation.link("regression", CATALOGUE[dataset].label, regression_set=dataset, **values)
            else:
                navigation.link(
                    navigation.MAIN,
                    CATALOGUE[dataset].label,
                    classification_set=dataset,
                    bounds=tuple(keys[1:]),
                    **values,
                )
    st.caption(" ".join(f"{CATALOGUE[name].label}: {CATALOGUE[name].credit}." for name in sets))


def draw_figure(result: Result) -> None:
    frame, panels = result.frame, []
    verdicts, gaps = claims.checked(name, frame), frame["difference"].dropna().abs()
    against_script = (
        f" Rings are the authors' script: {number(gaps.mean(), 2)} away on average, {number(gaps.max(), 2)} at most."
        if len(gaps)
        else ""
    )
    display.sentence(verdicts[0] + against_script)
    for _, panel in frame.groupby("d", sort=False):
        marks: list[Mark] = []
        for key in panel["quantity"].unique():
            rows, (label, style) = panel[panel["quantity"] == key], QUANTITIES[key]
            x, y, std = rows["n"], rows["computed"], rows["std"]
            marks += [
                Band(label, x, y - std, y + std, style.colour),
                Line(label, x, y, style, key),
                *printed_points(key, x, rows),
            ]
        d = int(panel["d"].iloc[0])
        if name in FIGURES:
            page, title, values = navigation.MAIN, f"d = {d}", FIGURES[name]._asdict()
        else:
            k = int(panel["sparsity"].iloc[0])
            page, title, values = "regression", f"d = {d}, {k} non-zero", {"sparsity": k, "n_range": SLIDES_SIZES}
        chart = Chart(
            bound_curves.n_axis(list(panel["n"]), name not in FIGURES), held_axis.fitted("Risk", marks), marks, title
        )
        panels.append((chart, d, page, values))
    y_axis = max((chart.y for chart, *_ in panels), key=lambda axis: axis.range or ())
    for pair in (panels[i : i + 2] for i in range(0, len(panels), 2)):
        display.side_by_side(*((result, replace(chart, y=y_axis), f"{name}-d{d}") for chart, d, *_ in pair))
        for column, (chart, d, page, values) in zip(st.columns(2), pair, strict=True):
            with column:
                navigation.link(page, f"Change the settings of {chart.title}", d=d, seed=settings["seed"], **values)
    st.markdown("\n".join(["What the text says, checked on these curves:", *(f"- {verdict}" for verdict in verdicts)]))
    if len(gaps):
        with st.expander("The numbers beside the authors' script"):
            display.table(result, frame.dropna(subset="published").round(4), f"{name}-table")


st.title("Published results")
name = controls.tabs("result")
has_informed = name in ("table2", "figure2", "figure4", "figure5", "figure6")
settings = controls.sidebar(*(["posterior"] if has_informed else ["prior_lam"] * (name == "tightest")), "seed")
reproduced = display.compute(figures.reproduce, result=name, **settings)
if len(reproduced.frame):
    (draw_table if sets_of(name) else draw_figure)(reproduced)
datasets.offer_download(sets_of(name))
st.markdown(display.note("published", "figures" if name in FIGURES else name))
