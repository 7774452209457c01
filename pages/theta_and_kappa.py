"""The functions behind the two Bernstein inequalities, and what the un-expected one pays."""

import numpy as np
import streamlit as st

from pbcore import figures, kappa, theta
from ui import controls, display, maps
from ui.marks import Axis, Chart, Line, Points, Region, Rule
from ui.palette import BLUE, GREY, INK, ORANGE, RED, Style
from ui.text import number

UNEXPECTED, BERNSTEIN = Style(RED), Style(ORANGE, "dash")


def functions() -> None:
    b, eta = controls.rate_and_limit().values()
    result = display.compute(figures.coefficients, b=b)
    table, u = result.frame, eta * b
    fails = table["quadratic_fails_past"].iloc[0]
    display.sentence(
        f"At ηb = {u:.3g}, **ϑ = {theta(u):.3f}** and **κ = {kappa(u):.3f}**: taking X² out of the expectation costs "
        f"{theta(u) / kappa(u) - 1:.1%} more. The quadratic bound on ηϑ(ηb) {'holds' if eta <= fails else 'fails'} "
        f"here; it fails past ηb = {fails * b:.4f}."
    )
    both = [
        Line("ϑ(u), with a pole at 1", table["u"], table["theta"], UNEXPECTED, "theta"),
        Line("κ(u)", table["u"], table["kappa"], BERNSTEIN, "kappa"),
        Rule("common limit ½", "y", 0.5),
        Rule("ηb", "x", u),
        Region("", "x", 1, 2),
    ]
    coefficients = [
        Line("c = ηϑ(ηb)", table["eta"], table["unexpected"], UNEXPECTED, "unexpected"),
        Line("ηκ(ηb)", table["eta"], table["bernstein"], BERNSTEIN, "bernstein"),
        Line("η/2", table["eta"], table["half"], Style(GREY, "dot"), "half"),
        Line("η/2 + 11bη²/20", table["eta"], table["quadratic"], Style(BLUE, "dashdot"), "quadratic"),
        Points("The quadratic fails from here", [fails], [fails * theta(fails * b)], Style(INK, marker="x")),
        Rule("η", "x", eta),
    ]
    display.side_by_side(
        (result, Chart(Axis("u", (0, 1.05)), Axis("Value", (0, 4)), both, "The two functions"), "functions"),
        (
            result,
            Chart(Axis("η", (0, 1 / b)), Axis("Coefficient", (0, 1.5 / b)), coefficients, "Their coefficients"),
            "coefficients",
        ),
    )
    display.notes("theta_and_kappa", "functions")


def proof() -> None:
    settings = controls.rate_and_limit()
    result = display.compute(figures.tangent_picture, **settings)
    table, b = result.frame, settings["b"]
    at_b = table.loc[(table["x"] - b).abs().idxmin()]
    display.sentence(
        f"For x ≤ b the curve lies under the line, and **touches it at 0 and at b = {b:g}**. So ϑ is the least weight "
        f"that works, and a distribution on 0 and b is the hardest case. With κ the curve would overshoot at b by "
        f"{number(at_b['with_kappa'] - at_b['line'])}."
    )
    x_axis, beyond = Axis("x", (-b, 1.3 * b)), Region("x > b", "x", b, np.inf)
    sides = [
        Line("1 − ηx", table["x"], table["line"], Style(INK), "line"),
        Line("exp(−ηx − η²ϑ(ηb)x²)", table["x"], table["curve"], UNEXPECTED, "curve"),
        Line("The same with κ", table["x"], table["with_kappa"], BERNSTEIN, "with_kappa"),
        Points("Touching points", [0, b], [1, at_b["line"]], Style(RED, marker="circle")),
    ]
    room = {name: table["line"] - table[name] for name in ("curve", "with_kappa")}
    reach = 1.5 * max(room["curve"][table["x"].between(0, b)].max(), at_b["with_kappa"] - at_b["line"])
    rooms = [
        Line("Line − curve", table["x"], room["curve"], UNEXPECTED),
        Line("The same with κ", table["x"], room["with_kappa"], BERNSTEIN),
        Rule("", "y", 0),
    ]
    display.side_by_side(
        (result, Chart(x_axis, Axis("Value", (-0.3, 2)), [*sides, beyond], "Inequality (20)"), "tangent"),
        (result, Chart(x_axis, Axis("Difference", (-reach, reach)), [*rooms, beyond], "Magnified"), "room"),
    )
    display.notes("theta_and_kappa", "proof")


def price() -> None:
    settings = controls.rate_and_limit("mean", "spread", "lowest", defaults={"mean": 0.1, "spread": 0.9})
    b, eta, lowest = settings["b"], settings["eta"], settings["lowest"]
    result = display.compute(figures.moments, **settings)
    shape = display.compute(figures.distribution, mean=settings["mean"], spread=settings["spread"])
    table = result.frame
    here = table.loc[(table["eta"] - eta).abs().idxmin()]
    display.sentence(
        f"At η = {eta:g} the moments are **{here['unexpected']:.4f}** for Lemma 13 and **{here['bernstein']:.4f}** for "
        f"Bernstein, both at most 1. Lemma 13 pays {number(here['c_penalty'])} on average, and Bernstein "
        f"{number(here['s_penalty'])}. At Bernstein's price, X² outside gives {here['swapped']:.4f}, which "
        f"{'**breaks** the inequality' if here['swapped'] > 1 + 1e-12 else 'happens to hold for this distribution'}."
    )
    marks = [
        Line("Lemma 13: cX²", table["eta"], table["unexpected"], UNEXPECTED, "unexpected"),
        Line("Bernstein: s·E X²", table["eta"], table["bernstein"], BERNSTEIN, "bernstein"),
        Line("sX², with no guarantee", table["eta"], table["swapped"], Style(BLUE, "dot"), "swapped"),
        Rule("right side: 1", "y", 1),
        Rule("η", "x", eta),
    ]
    values = b * (lowest + (1 - lowest) * shape.frame["value"].to_numpy())
    display.side_by_side(
        (result, Chart(Axis("η", (0, 1 / b)), Axis("Moment"), marks, "The two sides"), "moments"),
        (
            shape,
            maps.distribution_chart(values, shape.frame["probability"].to_numpy(), b / 40, (-1.05 * b, 1.05 * b)),
            "distribution",
        ),
    )
    display.notes("theta_and_kappa", "price")


st.title("ϑ and κ")
controls.views("theta_view", functions, proof, price)
