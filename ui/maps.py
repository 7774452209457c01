"""Marks for tables that cover a grid, row by row."""

from typing import Any

import numpy as np
import pandas as pd
from contourpy import contour_generator

from pbcore.arrays import Array
from ui.marks import Axis, Bars, Chart, Heatmap, Label, Line, Mark
from ui.palette import DIVERGING, Style
from ui.text import number

_RATIO_TICKS = {-2.0: "4× tighter", -1.0: "2× tighter", 0.0: "equal", 1.0: "2× looser", 2.0: "4× looser"}
_PLANES = {
    "risk_variance": ("Empirical risk L", "Empirical variance S²"),
    "v_comp": ("Vₙ", "COMP"),
}


def grid(frame: pd.DataFrame, x: str, y: str, z: str) -> tuple[Array, Array, Array]:
    xs, ys = np.asarray(frame[x].unique()), np.asarray(frame[y].unique())
    return xs, ys, frame[z].to_numpy().reshape(len(ys), len(xs))


def ratio_chart(frame: pd.DataFrame, plane: str, title: str, *more: Mark) -> Chart:
    """The result of `figures.ratio_map`, on one scale that is centred on break-even."""
    x, y, z = grid(frame, "x", "y", "log2_ratio")
    marks: list[Mark] = [Heatmap("log₂ ratio", x, y, z, DIVERGING, (-2, 2), _RATIO_TICKS)]
    pieces: Any = contour_generator(x, y, np.ma.masked_invalid(z), line_type="Separate").lines(0)
    if pieces:
        points = np.concatenate([np.vstack([piece, [np.nan, np.nan]]) for piece in pieces])
        marks.append(Line("Break-even", points[:, 0], points[:, 1], Style("#666666", "dash")))
    impossible = frame[~frame["possible"]]
    if len(impossible):
        marks.append(Label("Impossible", float(impossible["x"].mean()), float(impossible["y"].mean())))
    x_title, y_title = _PLANES[plane]
    return Chart(Axis(x_title, (0, x[-1])), Axis(y_title, (0, y[-1])), [*marks, *more], title, "below")


def ratio_sentence(frame: pd.DataFrame, top: str, bottom: str) -> str:
    ratios = frame["log2_ratio"].dropna()
    if ratios.empty:
        return "No sample can have these statistics."
    if not ratios.any():
        return f"**{top}** and **{bottom}** are equal everywhere on this map."
    if ratios.min() >= 0:
        least, most = number(2 ** ratios.min()), number(2 ** ratios.max())
        return f"**{top}** never beats **{bottom}**: its term is {least} to {most} times as large."
    return (
        f"**{top}** beats **{bottom}** on {(ratios < 0).mean():.0%} of the possible region, "
        f"where its term is up to {number(2 ** -ratios.min())} times smaller."
    )


def distribution_chart(values: Array, chances: Array, width: float, limits: tuple[float, float]) -> Chart:
    bars = Bars("Probability", values, chances, width)
    return Chart(Axis("Value of X", limits), Axis("Probability"), [bars], "The distribution")
