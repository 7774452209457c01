import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from ui.marks import Axis, Chart, Line
from ui.palette import bound_style
from ui.text import number

import pbcore
from pbcore.bounds import BOUNDS
from ui import bound_curves, held_axis, plotly_figure


def table(maurer, catoni):
    rows = [
        (n, key, mean)
        for n, *pair in zip((10, 20, 30), maurer, catoni, strict=True)
        for key, mean in zip(("maurer", "catoni"), pair, strict=True)
    ]
    return pd.DataFrame(rows, columns=["n", "bound", "mean"]).assign(true_risk=0.1)


@pytest.mark.parametrize(
    ("maurer", "catoni", "expected"),
    [
        ([0.5, 0.4, 0.3], [0.6, 0.5, 0.4], "**Maurer** is the tightest at every n shown. At n = 30 it certifies 0.300"),
        ([0.5, 0.4, 0.3], [0.6, 0.3, 0.2], "**Maurer** at n = 10; **Catoni** from n = 20 to 30"),
        ([1, 0.4, 0.3], [2, np.nan, 0.4], "no bound under 1 at n = 10; **Maurer** from n = 20 to 30"),
        ([1, 1, 1], [2, 2, 2], "vacuous"),
        ([np.nan] * 3, [np.nan] * 3, "None of the chosen bounds applies"),
    ],
)
def test_the_sentence_follows_the_numbers(maurer, catoni, expected):
    assert expected in bound_curves.tightest_where(table(maurer, catoni))


def test_a_point_beyond_the_axis_gets_a_marker_and_words():
    chart = Chart(Axis("x"), Axis("y", (0.1, 1), log=True), [Line("A", [1, 2, 3], [5, 0.5, -0.2])])
    marked, words = held_axis.with_edge_markers(chart)
    assert [(list(mark.x), list(mark.y)) for mark in marked.marks[1:]] == [([1], [1]), ([3], [0.1])]
    assert words == "▲ Above the axis: A (to 5). ▼ Below the axis: A (to −0.2)."


def test_every_bound_has_its_own_style_and_plotly_accepts_the_figure():
    assert len({bound_style(key)[:2] for key in BOUNDS}) == len(BOUNDS)
    marks = [*bound_curves.curves(pbcore.sweep(n=[21, 40], runs=2, bounds=list(BOUNDS))), bound_curves.VACUOUS]
    chart, _ = held_axis.with_edge_markers(Chart(Axis("x"), Axis("y", (0.1, 1.2), log=True), marks))
    assert {trace.meta for trace in go.Figure(plotly_figure.figure(chart)).data} >= set(BOUNDS)


def test_numbers_for_reading():
    assert [number(x) for x in (0, 0.01234, 12000, 1e-6, -2.5e-9, 99.96)] == [
        "0",
        "0.0123",
        "12,000",
        "10⁻⁶",
        "−2.5×10⁻⁹",
        "100",
    ]
