"""A vertical axis that holds still while controls move, and says so when a curve leaves it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import streamlit as st

from pbcore.arrays import Array
from ui import state
from ui.marks import Axis, Band, Bars, Chart, Line, Mark, Points
from ui.text import listed, number

_ROUND_ENDS = np.outer(10.0 ** np.arange(-12, 31), [1.2, 1.5, 2, 3, 4, 5, 6, 8, 10]).ravel()
_HEADROOM = 1.25


def fitted_range(values: Array, log: bool) -> tuple[float, float]:
    """Round limits, with room for the curves to move in."""
    values = values[np.isfinite(values) & ((values > 0) | (not log))]
    if not values.size:
        return (0.01, 1.2) if log else (0.0, 1.2)

    def rounded(value: float, down: bool = False) -> float:
        index = np.searchsorted(_ROUND_ENDS, value) - down
        return float(f"{_ROUND_ENDS[np.clip(index, 0, len(_ROUND_ENDS) - 1)]:.2g}")

    high = rounded(max(values.max(), 1e-6) * _HEADROOM)
    if log:
        return rounded(values.min() / _HEADROOM, down=True), high
    return (0.0 if values.min() >= 0 else -rounded(-values.min())), high


def held(title: str, marks: Sequence[Mark], log: bool, name: str = "y_range") -> Axis:
    """The axis in the setting `name`, which is fitted to the lines only when it is unset or unusable."""
    limits = state.get(name)
    if limits is None or limits[0] == limits[1] or (log and limits[0] <= 0):
        state.put(**{name: fitted(title, marks, log).range})
    return Axis(title, state.get(name), log)


def refit_button(name: str = "y_range") -> None:
    st.button("Fit y axis", on_click=lambda: state.on_control(**{name: None}))


def fitted(title: str, marks: Sequence[Mark], log: bool = False) -> Axis:
    """An axis with round limits, which moves only when the lines outgrow them."""
    values = np.concatenate([[], *(np.ravel(mark.y) for mark in marks if isinstance(mark, Line | Bars))])
    return Axis(title, fitted_range(values, log), log)


def with_edge_markers(chart: Chart) -> tuple[Chart, str]:
    """Pin each point that is beyond the axis to its edge as a triangle, and put that into words."""
    assert chart.y.range is not None
    low, high = chart.y.range
    marks: list[Mark] = [
        replace(mark, low=np.maximum(mark.low, low / 10), high=np.maximum(mark.high, low / 10))
        if isinstance(mark, Band) and chart.y.log
        else mark
        for mark in chart.marks
    ]
    notes = []
    for edge, sign, symbol, words in ((high, 1, "triangle-up", "▲ Above"), (low, -1, "triangle-down", "▼ Below")):
        names = []
        for line in (mark for mark in chart.marks if isinstance(mark, Line) and not mark.faint):
            x, y = np.asarray(line.x), np.asarray(line.y, dtype=float)
            if (beyond := sign * (y - edge) > 0).any():
                style, at = line.style._replace(marker=symbol), x[beyond][:: 1 + len(x) // 20]
                marks.append(
                    Points(f"{line.name}: {words.lower()} the axis", at, np.full(len(at), edge), style, 11, line.name)
                )
                names.append(f"{line.name} (to {number(sign * np.nanmax(sign * y))})")
        if names:
            notes.append(f"{words} the axis: {listed(names)}.")
    return replace(chart, marks=marks), " ".join(notes)
