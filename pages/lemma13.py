"""Lower c below ηϑ(ηb), and Lemma 13 breaks."""

import numpy as np
import streamlit as st
from numpy.typing import ArrayLike
from pbcore.experiments import moments
from ui.marks import Axis, Chart, Heatmap, Label, Line, Points, Region
from ui.palette import BLUE, INK, RED, SEQUENTIAL, Style
from ui.text import number

from pbcore import figures
from pbcore.arrays import Array
from pbcore.concentration import unexpected_coefficient
from ui import controls, display, maps, state

NO_WITNESS = {
    "none exists": "none exists, since c is at or above the threshold",
    "too close to resolve": "too close to resolve, since c is within a millionth of the threshold",
}


def witness() -> None:
    settings = controls.rate_and_limit("c_share", "q", folded=("x0", "x1", "beta"))
    b, eta, share, q = (settings[name] for name in ("b", "eta", "c_share", "q"))
    result = display.compute(figures.two_point_moment, **settings)
    table = result.frame
    worst, chosen = table[table["worst"]].iloc[0], table[table["chosen"]].iloc[0]
    found = moments.witness(b, eta, share, settings["beta"])
    if isinstance(found, str):
        verdict = f"A witness: **{NO_WITNESS[found]}**."
    elif worst["excess"] > 0:
        verdict = (
            f"The inequality **breaks**: at q = {number(worst['q'])} the moment exceeds 1 by {number(worst['excess'])}."
        )
    else:
        verdict = "It holds on these two points, but another pair breaks it."
    threshold = unexpected_coefficient(eta, b)
    display.sentence(
        f"Here c = {share * threshold:.6g}, and the threshold is {threshold:.6g}. {verdict} "
        f"At your q = {number(q)}, the moment minus 1 is {number(chosen['excess'])}."
    )

    # Logarithmic on both sides of 0, down to a floor well under the largest excess.
    floor = int(min(-9, np.log10(worst["excess"]) - 3 if worst["excess"] > 0 and not isinstance(found, str) else 0))

    def height(excess: ArrayLike) -> Array:
        return np.arcsinh(np.divide(excess, 10.0**floor)) / np.log(10)

    ticks = [0, *(sign * 10.0**power for power in range(0, floor + 1, -3) for sign in (1, -1))]
    top = float(height(max(3, 2 * worst["excess"])))
    y_axis = Axis("Moment − 1", (-float(height(3)), top), ticks={float(height(tick)): number(tick) for tick in ticks})
    drawn = table[table["q"] > 0]
    notes = [f"moment − 1 = {number(excess)}" for excess in drawn["excess"]]
    marks = [
        Region("Broken", "y", 0, np.inf),
        Line("Moment − 1", drawn["q"], height(drawn["excess"]), Style(RED), "excess", notes),
        Points("Worst q", [max(worst["q"], 1e-9)], [height(worst["excess"])], Style(INK, marker="star"), 14),
        Points("Your q", [max(q, 1e-9)], [height(chosen["excess"])], Style(BLUE, marker="circle-open"), 16),
    ]
    points = b * np.array([settings["x0"], settings["x1"]])
    points, chances = (points, np.array([1 - q, q])) if points[0] != points[1] else (points[:1], np.ones(1))
    display.side_by_side(
        (result, Chart(Axis("Probability q", (1e-9, 1.2), log=True), y_axis, marks, "The moment"), "excess"),
        (result, maps.distribution_chart(points, chances, b / 15, (-1.1 * b, 1.1 * b)), "two-points"),
    )
    if isinstance(found, str):
        if st.button("Find a witness", type="primary"):
            st.info(f"No witness: {NO_WITNESS[found]}.")
    else:
        st.button("Find a witness", type="primary", on_click=lambda: state.on_control(**found))
    display.notes("lemma13", "witness")


def boundary() -> None:
    b, eta, share = controls.rate_and_limit("c_share").values()
    result = display.compute(figures.tightness_map)
    u, gamma, excess = maps.grid(result.frame, "u", "gamma", "excess")
    edge = result.frame.iloc[: len(u)]
    display.sentence(
        f"Wherever the map is coloured, some q breaks the inequality. A search that knows nothing of ϑ finds the edge "
        f"**within {number((edge['boundary'] - edge['theta']).abs().max(), 1)} of ϑ(ηb)**. "
        f"Your c is {'below the edge' if share < 1 else 'on the edge' if share == 1 else 'above the edge'}."
    )
    ticks = {float(power): number(10.0**power) for power in range(-9, 0, 2)}
    here = share * unexpected_coefficient(eta, b) / eta
    marks = [
        Heatmap(
            "log₁₀ of the largest excess",
            u,
            gamma,
            np.log10(np.where(excess > 0, excess, np.nan)),
            SEQUENTIAL,
            (-9, -1),
            ticks,
        ),
        Line("ϑ(ηb)", u, edge["theta"], Style(INK), "theta"),
        Points("Edge found by search", u[4::10], edge["boundary"].to_numpy()[4::10], Style(BLUE, marker="circle"), 9),
        Points("Your η, b and c", [eta * b], [here], Style(INK, marker="star"), 15),
        Label("Holds for every distribution", 0.35, 1.7),
    ]
    y_axis = Axis("c/η", (0, max(2.5, 1.05 * here)))
    display.show(
        result, Chart(Axis("ηb", (0, max(u[-1], eta * b))), y_axis, marks, "Largest moment − 1", "below"), "boundary"
    )
    display.notes("lemma13", "boundary")


st.title("Lemma 13 is tight")
controls.views("lemma_view", witness, boundary)
