"""One live picture for each step of the proofs."""

import numpy as np
import pandas as pd
import streamlit as st

from pbcore import figures
from ui import controls, display, held_axis
from ui.marks import Axis, Bars, Chart, Line, Points, Rule
from ui.palette import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, Style
from ui.text import number


def change_of_measure() -> None:
    settings = controls.sidebar("blend", "centre", "width", "tilt")
    result = display.compute(figures.donsker_varadhan, **settings)
    mine, path = result.frame[result.frame["blend"] == settings["blend"]], result.frame[result.frame["h"] == 1]
    lower, ceiling = mine["lower"].iloc[0], mine["ceiling"].iloc[0]
    display.sentence(
        f"Your posterior scores E f − KL = {number(lower)}, and no posterior can pass {number(ceiling)}. "
        f"**The gap is {max(ceiling - lower, 0):.3f}**, which is your KL divergence from the Gibbs posterior."
    )
    shapes = [
        Bars("Your posterior", mine["h"], mine["posterior"], 0.7, BLUE),
        Line("Gibbs posterior", mine["h"], mine["gibbs"], Style(RED, marker="circle"), "gibbs"),
        Line("Empirical risk", mine["h"], mine["risk"], Style(GREY, "dot")),
    ]
    climb = [
        Line("ln E exp(f), under the prior", path["blend"], path["ceiling"], Style(RED, "dash"), "ceiling"),
        Line("E f − KL", path["blend"], path["lower"], Style(BLUE), "lower"),
        Points("You", [settings["blend"]], [lower], Style(INK, marker="star"), 15),
    ]
    display.side_by_side(
        (
            result,
            Chart(Axis("Hypothesis", (0.4, 12.6)), Axis("Probability, risk", (0, 1)), shapes, "Twelve hypotheses"),
            "posteriors",
        ),
        (
            result,
            Chart(Axis("Share of Gibbs", (-0.03, 1.03)), Axis("Nats"), climb, "The two sides"),
            "donsker-varadhan",
        ),
    )
    display.notes("proofs", "change_of_measure")


def esi() -> None:
    settings = controls.sidebar("rate", "delta")
    rate = settings["rate"]
    tail, moments = (display.compute(function, rate=rate) for function in (figures.esi_tail, figures.esi_moments))
    steps, table = tail.frame, moments.frame
    beyond = steps.loc[steps["bound"] <= settings["delta"], "tail"]
    full = table[table["share"] == 1].iloc[0]
    display.sentence(
        f"X passes ln(1/δ)/η with probability **{number(beyond.max() if len(beyond) else 0, 2)}**, under "
        f"δ = {number(settings['delta'])}. At the full rate, two independent copies keep the moment at "
        f"{full['independent']:.2f}, but X + X has **{number(full['dependent'])}**: it needs half the rate."
    )
    tails = [
        Line("exp(−ηx)", steps["x"], steps["bound"], Style(RED, "dash"), "bound"),
        Points("P(X ≥ x), exactly", steps["x"], steps["tail"], Style(INK, marker="circle"), 8),
        Rule("δ", "y", settings["delta"]),
    ]
    curves = {
        "one": ("X", Style(INK)),
        "dependent": ("X + X", Style(RED, "dash")),
        "independent": ("X + independent X′", Style(BLUE, "dashdot")),
        "best_hypothesis": ("Best of 10, less KL", Style(GREEN, "dot")),
        "best_rate": ("Best of 3 rates, less ln 3", Style(PINK, "longdash")),
    }
    lines = [Line(name, table["share"], table[key], style, key) for key, (name, style) in curves.items()]
    x_axis = Axis("x", (-5, steps["x"].max() + 0.5))
    display.side_by_side(
        (tail, Chart(x_axis, Axis("Probability", (1e-5, 3), log=True), tails, "A moment gives a tail"), "esi-tail"),
        (
            moments,
            Chart(
                Axis("Rate, as a share of η", (0, 1.3)),
                Axis("Moment", (0, 1.6)),
                [*lines, Rule("", "y", 1), Rule("η/2", "x", 0.5), Rule("η", "x", 1)],
                "Which rate survives",
            ),
            "esi-moments",
        ),
    )
    display.notes("proofs", "esi")


def grid_chart(table: pd.DataFrame, symbol: str, title: str) -> tuple[Chart, str]:
    grid, ideal = table[table["on_grid"]], table.iloc[int(table["free"].argmin())]
    best = grid.iloc[int(grid["paid"].argmin())]
    marks = [
        Line(f"For one fixed {symbol}", table["x"], table["free"], Style(GREY, "dash"), "free"),
        Line("With the union bound", table["x"], table["paid"], Style(RED), "paid"),
        Points("Grid", grid["x"], grid["paid"], Style(RED, marker="circle"), 9),
        Points("Best on the grid", [best["x"]], [best["paid"]], Style(BLUE, marker="square-open"), 17),
        Points(f"{symbol}*", [ideal["x"]], [ideal["free"]], Style(INK, marker="star"), 15),
    ]
    words = (
        f"The ideal {symbol}\\* = {number(ideal['x'], 2)} would give {number(ideal['free'])}, but it depends on the "
        f"data. A grid of {len(grid)} gives **{number(best['paid'])}**: {number(best['free'] - ideal['free'], 2)} "
        f"more for missing it, and {number(best['paid'] - best['free'], 2)} for the union bound."
    )
    y_axis = Axis(title, (0, float(f"{3 * ideal['free']:.1g}") + best["paid"] * (best["paid"] > 2 * ideal["free"])))
    return Chart(Axis(symbol, (min(0.01, grid["x"].min() / 1.2, ideal["x"] / 1.2), 1), log=True), y_axis, marks), words


def grid_of_eta() -> None:
    settings = controls.sidebar("grid_ratio", "n", "v", "comp", "delta", "constants", defaults={"n": 10_000, "v": 0.1})
    result = display.compute(figures.eta_grid, **settings)
    chart, words = grid_chart(result.frame, "η", "ηϑ(η)Vₙ + (COMP + A)/(ηn)")
    display.sentence(words)
    display.show(result, chart, "eta-grid")
    display.notes("proofs", "grid_of_eta")


def grid_of_t() -> None:
    settings = controls.sidebar("grid_ratio", "n", "variance", "kl", "delta", defaults={"grid_ratio": 1.15})
    result = display.compute(figures.t_grid, **settings)
    variance = settings.pop("variance")
    cases = display.compute(figures.bernstein_cases, **settings)
    chart, words = grid_chart(result.frame, "t", "F(t), a bound on the variance")
    switch = cases.frame["switch"].iloc[0]
    display.sentence(f"{words} Bernstein's theorem switches case at a variance of **{number(switch, 2)}**.")
    gap = [Line("PAC-Bayes-Bernstein gap", cases.frame["variance"], cases.frame["gap"], Style(ORANGE), "gap")]
    at = max(variance, 1e-5)
    height = np.interp(at, cases.frame["variance"], cases.frame["gap"])
    marks = [
        *gap,
        Rule("the switch", "x", switch),
        Points("Your variance", [at], [height], Style(INK, marker="star"), 15),
    ]
    display.side_by_side(
        (result, chart, "t-grid"),
        (
            cases,
            Chart(Axis("Variance", (1e-5, 0.25), log=True), held_axis.fitted("Gap", gap), marks),
            "bernstein-cases",
        ),
    )
    display.notes("proofs", "grid_of_t")


st.title("How the proofs go")
controls.views("proof_view", change_of_measure, esi, grid_of_eta, grid_of_t)
