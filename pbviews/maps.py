"""Marks for tables that cover a grid, row by row."""

import numpy as np
import pandas as pd

from pbcore.arrays import Array
from pbviews import axes
from pbviews.marks import Axis, Bars, Chart, Heatmap, Label, Line, Mark
from pbviews.palette import DIVERGING, Style
from pbviews.picture import Result
from pbviews.plane import level_lines
from pbviews.text import apart, number

_RATIO_TICKS = {-2.0: "4× tighter", -1.0: "2× tighter", 0.0: "equal", 1.0: "2× looser", 2.0: "4× looser"}
_PLANES = {
    "risk_variance": ("Empirical risk L", "Empirical variance S²"),
    "v_comp": ("Vₙ", "COMP"),
}


def grid(frame: pd.DataFrame, x: str, y: str, z: str) -> tuple[Array, Array, Array]:
    across, down = frame[x].to_numpy(), frame[y].to_numpy()
    width = int(np.argmax(down != down[0])) or len(down)
    return across[:width], down[::width], frame[z].to_numpy().reshape(-1, width)


def ratio_chart(name: str, result: Result, plane: str, title: str, *more: Mark) -> Chart:
    """The result of `figures.ratio_map`, on one scale that is centred on break-even."""
    frame = result.frame
    x, y, z = grid(frame, "x", "y", "log2_ratio")
    xs, ys, seen = x[::2], y[::2], np.clip(z[::2, ::2], -100, 100)  # half as fine is four times as quick to draw
    marks: list[Mark] = [
        Heatmap("Ratio of the two terms", xs, ys, seen, DIVERGING, (-2, 2), _RATIO_TICKS, hover=2**seen)
    ]
    if (even := level_lines(xs, ys, [seen], 0)).size:
        marks.append(Line("Break-even", even[0], even[1], Style("#666666", "dash")))
    if (impossible := ~grid(frame, "x", "y", "possible")[2]).any():
        across, up = np.average(x, weights=impossible.sum(axis=0)), np.average(y, weights=impossible.sum(axis=1))
        marks.append(Label("Impossible", float(across), float(up)))
    x_title, y_title = _PLANES[plane]
    return Chart(name, result, Axis(x_title, (0, x[-1])), Axis(y_title, (0, y[-1])), [*marks, *more], title)


def ratio_words(frame: pd.DataFrame, top: str, bottom: str) -> tuple[str, str]:
    """A sentence, and its numbers for the chart's title."""
    ratios = frame["log2_ratio"].to_numpy()
    if not (ratios := ratios[~np.isnan(ratios)]).size:
        return "no sample can have these statistics.", "nothing to compare"
    if not ratios.any():
        return f"**{top}** and **{bottom}** are equal everywhere on this map.", "equal"
    if ratios.min() >= 0:
        times = f"{apart(2 ** ratios.min(), 1)[0]} to {number(2 ** ratios.max())}"
        return f"**{top}** never beats **{bottom}**: its term is {times} times as large.", f"{times} times looser"
    share, most = apart(100 * (ratios < 0).mean(), 100, 2)[0], apart(2 ** -max(ratios.min(), -100), 1)[0]
    return (
        f"**{top}** beats **{bottom}** on {share}% of the possible region, "
        f"where its term is up to {most} times smaller.",
        f"{share}% blue, up to {most}× tighter",
    )


def distribution_chart(
    name: str, result: Result, values: Array, chances: Array, width: float, limits: tuple[float, float]
) -> Chart:
    bars = [Bars("Probability", values, chances, width)]
    return Chart(name, result, Axis("Value of X", limits), axes.fitted("Probability", bars), bars, "The distribution")
