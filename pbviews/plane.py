"""Marks for pictures of two classes in the plane, and of Gaussians in weight space."""

from typing import Any

import numpy as np
from contourpy import contour_generator

from pbcore.arrays import Array
from pbcore.problems.forest import SIDE
from pbviews.marks import Axis, Chart, Heatmap, Line, Mark, Points
from pbviews.palette import BLUE, GREY, ORANGE, Style
from pbviews.picture import Result

AXES = Axis("x₁", (-2, 2)), Axis("x₂", (-2, 2))


def classes(x1: Array, x2: Array, label: Array) -> list[Mark]:
    size, styles = 8 if len(label) < 300 else 5, {1: Style(BLUE, marker="circle"), 0: Style(ORANGE, marker="square")}
    return [Points(f"Class {y}", x1[label == y], x2[label == y], style, size) for y, style in styles.items()]


def boundaries(name: str, weights: Array, style: Style, width: float = 2.5) -> Line:
    """The lines through the origin on which hᵀx = 0."""
    angle, along = np.arctan2(weights[:, 0], -weights[:, 1]), np.array([-6, 6, np.nan])
    return Line(
        name, np.outer(np.cos(angle), along).ravel(), np.outer(np.sin(angle), along).ravel(), style, width=width
    )


def circles(name: str, centre: Array, sigma: float, style: Style) -> Line:
    """At one and two standard deviations."""
    turn = np.r_[np.exp(2j * np.pi * np.linspace(0, 1, 60)), np.nan]
    points = complex(*centre) + sigma * np.r_[turn, 2 * turn]
    return Line(name, points.real, points.imag, style, width=2)


def level_lines(x: Array, y: Array, grids: Any, level: float) -> Array:
    """Where any of the grids crosses the level: the x and the y of one broken line."""
    pieces: Any = [piece for z in grids for piece in contour_generator(x, y, z, line_type="Separate").lines(level)]
    return np.concatenate([np.empty((0, 2)), *(np.vstack([piece, [np.nan, np.nan]]) for piece in pieces)]).T


def answers_chart(result: Result, drawn_name: str, majority_name: str, title: str) -> Chart:
    """The result of `figures.vote_map` or `figures.network_answers`."""
    grid, rows = (result.frame[result.frame["kind"] == kind] for kind in ("grid", "row"))
    says, *drawn = (grid[name].to_numpy().reshape(len(SIDE), -1) for name in grid.columns[3:])
    own, majority, rows = level_lines(SIDE, SIDE, drawn, 0.5), level_lines(SIDE, SIDE, [says], 0.5001), rows.head(1000)
    marks = [
        Heatmap("Share that says 1", SIDE, SIDE, says, ("#fbe6bd", "#ffffff", "#c5e0f3"), (0, 1)),
        *classes(*(rows[name].to_numpy() for name in ("x1", "x2", "says"))),
        Line(drawn_name, own[0], own[1], Style(GREY), "drawn", width=1),
        Line(majority_name, majority[0], majority[1], Style("#000000"), "majority"),
    ]
    return Chart("answers", result, *AXES, marks, title, square=True)
