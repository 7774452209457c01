"""Axes that are a function of the marks alone, with ends so coarse that they rarely move under a slider."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from pbcore.arrays import Array
from pbviews.marks import Axis, Bars, Line, Mark, Points

_COARSE, _FINE = (1.1, 2, 5), (1.2, 1.5, 2, 3, 4, 5, 6, 8, 10)


def heights(marks: Sequence[Mark]) -> Array:
    values = np.concatenate([[], *(np.ravel(mark.y) for mark in marks if isinstance(mark, Line | Bars | Points))])
    return values[np.isfinite(values)]


def round_range(numbers: ArrayLike, log: bool = False, tight: bool = False) -> tuple[float, float]:
    values = np.ravel(numbers)
    if not (values := values[np.isfinite(values) & ((values > 0) | (not log))]).size:
        return (0.01, 1.1) if log else (0.0, 1.1)
    ends = np.outer(10.0 ** np.arange(-20, 31), _FINE if tight else _COARSE).ravel()

    def rounded(value: float, down: bool = False) -> float:
        return float(f"{ends[np.clip(np.searchsorted(ends, value) - down, 0, len(ends) - 1)]:.2g}")

    high = rounded(1.04 * max(values.max(), 1e-9))
    if log:
        return rounded(values.min() / 1.04, down=True), high
    return (0.0 if values.min() >= 0 else -rounded(-values.min())), high


def fitted(title: str, marks: Sequence[Mark], log: bool = False) -> Axis:
    return Axis(title, round_range(heights(marks), log), log)


def of_risk(title: str, marks: Sequence[Mark], log: bool = False, given: tuple[float, float] | None = None) -> Axis:
    """It goes beyond the vacuous line only as far as the lowest bound needs."""
    if given and given[0] < given[1] and not (log and given[0] <= 0):
        return Axis(title, given, log)
    low, high = round_range(heights(marks), log)
    if high > 1.1:
        lowest = heights([mark for mark in marks if getattr(mark, "key", "") != "true_risk"]).min()
        high = round_range([max(1.2 * lowest, 1)])[1]
    return Axis(title, (low, 0.5 if high == 0.2 and not log else high), log)


def of_n(sizes: ArrayLike, log: bool) -> Axis:
    low, high = float(np.min(sizes)), float(np.max(sizes))
    if log and low < high:
        return Axis("Sample size n", (low / 1.06, high * 1.06), log)
    margin = 0.02 * (high - low) or 0.05 * low
    return Axis("Sample size n", (low - margin, high + margin))
