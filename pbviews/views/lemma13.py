"""Lower c below ηϑ(ηb), and Lemma 13 breaks."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pbcore import figures
from pbcore.arrays import Array
from pbcore.concentration import unexpected_coefficient
from pbcore.figures import inequalities
from pbviews import maps
from pbviews.marks import Axis, Chart, Heatmap, Label, Line, Mark, Points, Region
from pbviews.palette import BLUE, INK, RED, SEQUENTIAL, Style
from pbviews.picture import Action, Picture, computed
from pbviews.registry import PAGES
from pbviews.settings import Settings
from pbviews.text import apart, note, number, tex
from pbviews.views.theta_and_kappa import with_rate

PAGE = PAGES["lemma13"]
NO_WITNESS = {
    "none exists": "No witness exists, since c is at or above the threshold.",
    "too close to resolve": "A witness is too close to resolve, since c is within a millionth of the threshold.",
}


def _claim(s: Settings) -> str:
    threshold = unexpected_coefficient(s.eta, s.b)
    (c, edge), relation = (
        apart(s.c_share * threshold, threshold),
        "<" if s.c_share < 1 else ">" if s.c_share > 1 else "=",
    )
    return (
        r"$\mathbb{E}\,e^{\eta(\mathbb{E}X - X - cX^2)} \le 1$ for every $X \le b$, "
        r"exactly when $c \ge \eta\vartheta(\eta b)$. "
        rf"Here $c = {tex(c)} {relation} {tex(edge)}$."
    )


@PAGE.view("Break it", with_rate("c_share", "q", folded=("x0", "x1", "beta")))
def witness(s: Settings) -> Picture:
    result = computed(
        figures.two_point_moment, b=s.b, eta=s.eta, c_share=s.c_share, x0=s.x0, x1=s.x1, beta=s.beta, q=s.q
    )
    table, found = result.frame, inequalities.witness(s.b, s.eta, s.c_share, s.beta)
    worst, chosen = table[table["worst"]].iloc[0], table[table["chosen"]].iloc[0]
    breaks = worst["excess"] > 0 and not isinstance(found, str)
    verdict = (
        NO_WITNESS[found] if isinstance(found, str) else "It holds on these two points, but another pair breaks it."
    )
    if breaks:
        verdict = (
            f"The inequality **breaks**: at q = {number(worst['q'])} the moment exceeds 1 by {number(worst['excess'])}."
        )

    # Logarithmic on both sides of 0, down to a floor well under the largest excess.
    floor = int(min(-9, np.log10(worst["excess"]) - 3 if breaks else 0))

    def height(excess: ArrayLike) -> Array:
        return np.arcsinh(np.divide(excess, 10.0**floor)) / np.log(10)

    def marked(name: str, row: Any, style: Style, side: str) -> list[Mark]:
        x, y, side = (
            max(row["q"], 1e-9),
            float(height(row["excess"])),
            side + (" left" if row["q"] > 1e-4 else " right"),
        )
        return [
            Points(name, [x], [y], style, 15),
            Label(f"q = {number(row['q'])}: {number(row['excess'])}", x, y, side, name),
        ]

    ticks = [0, *(sign * 10.0**power for power in range(0, floor + 1, -3) for sign in (1, -1))]
    y_range = -float(height(30)), float(height(max(30, 2 * worst["excess"])))
    y_axis, drawn = (
        Axis("Moment − 1", y_range, ticks={float(height(t)): number(t) for t in ticks}),
        table[table["q"] > 0],
    )
    marks = [
        Region("Broken", "y", 0, np.inf),
        Line(
            "Moment − 1",
            drawn["q"],
            height(drawn["excess"]),
            Style(RED),
            "excess",
            [f"moment − 1 = {x:.3g}" for x in drawn["excess"]],
        ),
        *marked("Worst q", worst, Style(INK, marker="star"), "top"),
        *marked("Your q", chosen, Style(BLUE, marker="circle-open"), "bottom"),
    ]
    points = s.b * np.array([s.x0, s.x1])
    points, chances = (points, np.array([1 - s.q, s.q])) if s.x0 != s.x1 else (points[:1], np.ones(1))
    return Picture(
        _claim(s),
        f"{verdict} At your q = {number(s.q)}, the moment minus 1 is {number(chosen['excess'])}.",
        [
            Chart("excess", result, Axis("Probability q", (1e-9, 1.2), log=True), y_axis, marks, "The moment"),
            maps.distribution_chart("two-points", result, points, chances, s.b / 15, (-1.1 * s.b, 1.1 * s.b)),
        ],
        notes=note("lemma13", "witness"),
        actions=[] if isinstance(found, str) else [Action("Find a witness", found)],
    )


@PAGE.view("Where it breaks", with_rate("c_share"))
def boundary(s: Settings) -> Picture:
    result = computed(figures.tightness_map, reach=0.95 if s.eta * s.b <= 0.95 else inequalities.LARGEST_RATE)
    u, gamma, excess = maps.grid(result.frame, "u", "gamma", "excess")
    edge, here = result.frame.iloc[: len(u)], s.c_share * unexpected_coefficient(s.eta, s.b) / s.eta
    error, seen = (
        number((edge["boundary"] - edge["theta"]).abs().max(), 1),
        np.where(excess > 0, excess, np.nan)[1::2, 1::2],
    )
    ticks = {float(power): number(10.0**power) for power in range(-9, 0, 2)}
    marks = [
        Heatmap("Largest moment − 1", u[1::2], gamma[1::2], np.log10(seen), SEQUENTIAL, (-9, -1), ticks, hover=seen),
        Line("ϑ(ηb)", u, edge["theta"], Style(INK), "theta"),
        Points("Edge found by search", u[4::10], edge["boundary"].to_numpy()[4::10], Style(BLUE, marker="circle"), 9),
        Points("Your η, b and c", [s.eta * s.b], [here], Style(INK, marker="star"), 15),
        Label("Holds for every distribution", 0.35, 0.7 * gamma[-1]),
    ]
    title, y_axis = (
        f"Largest moment − 1. The search is within {error} of ϑ",
        Axis("c/η", (0, max(gamma[-1], 1.05 * here))),
    )
    return Picture(
        _claim(s),
        f"Wherever the map is coloured, some q breaks the inequality. A search that knows nothing of ϑ finds the edge "
        f"**within {error} of ϑ(ηb)**. Your c is "
        f"{'below' if s.c_share < 1 else 'on' if s.c_share == 1 else 'above'} the edge.",
        [Chart("boundary", result, Axis("ηb", (0, u[-1])), y_axis, marks, title)],
        notes=note("lemma13", "boundary"),
    )
