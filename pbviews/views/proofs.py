"""One live picture for each step of the proofs."""

import numpy as np

from pbcore import figures
from pbviews import axes
from pbviews.marks import Axis, Bars, Chart, Line, Mark, Points, Rule
from pbviews.palette import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, Style
from pbviews.picture import Picture, Result, computed
from pbviews.registry import PAGES, Controls
from pbviews.settings import Settings
from pbviews.text import apart, note, number, tex

PAGE = PAGES["proofs"]


@PAGE.view("Donsker–Varadhan", Controls(("blend", "centre", "width", "tilt")))
def change_of_measure(s: Settings) -> Picture:
    result = computed(figures.donsker_varadhan, tilt=s.tilt, centre=s.centre, width=s.width, blend=s.blend)
    mine, path = result.frame[result.frame["blend"] == s.blend], result.frame[result.frame["h"] == 1]
    lower, ceiling = round(mine["lower"].iloc[0], 10), round(mine["ceiling"].iloc[0], 10)
    (score, top), gap = apart(lower, ceiling), number(max(ceiling - lower, 0))
    shapes = [
        Bars("Your posterior", mine["h"], mine["posterior"], 0.7, BLUE),
        Line("Gibbs posterior", mine["h"], mine["gibbs"], Style(RED, marker="circle"), "gibbs"),
        Line("Empirical risk", mine["h"], mine["risk"], Style(GREY, "dot")),
    ]
    climb = [
        Line("ln E exp(f), under the prior", path["blend"], path["ceiling"], Style(RED, "dash"), "ceiling"),
        Line("E f − KL", path["blend"], path["lower"], Style(BLUE), "lower"),
        Points("You", [s.blend], [lower], Style(INK, marker="star"), 15),
    ]
    nats = Axis("Nats", (np.floor(path["lower"].min() - 0.1), np.ceil(ceiling + 0.1)))
    return Picture(
        rf"For a score f: $\mathbb{{E}}_{{\text{{posterior}}}} f - \mathrm{{KL}} = {tex(score)} \;\le\; "
        rf"\ln \mathbb{{E}}_{{\text{{prior}}}}\, e^f = {tex(top)}$",
        f"No posterior can pass the right side. **Your gap is {gap}**, "
        "which is your KL divergence from the Gibbs posterior.",
        [
            Chart(
                "posteriors",
                result,
                Axis("Hypothesis", (0.4, 12.6)),
                Axis("Probability, risk", (0, 1)),
                shapes,
                "Twelve hypotheses",
            ),
            Chart(
                "donsker-varadhan",
                result,
                Axis("Share of Gibbs", (-0.03, 1.03)),
                nats,
                climb,
                f"The two sides, {gap} apart",
            ),
        ],
        notes=note("proofs", "change_of_measure"),
    )


@PAGE.view("Exponential inequalities", Controls(("rate", "delta")))
def esi(s: Settings) -> Picture:
    tail, moments = computed(figures.esi_tail, rate=s.rate), computed(figures.esi_moments, rate=s.rate)
    steps, table = tail.frame, moments.frame
    beyond, full = steps.loc[steps["bound"] <= s.delta, "tail"], table[table["share"] == 1].iloc[0]
    chance = number(beyond.max() if len(beyond) else 0, 2)
    tails = [
        Line("exp(−ηx)", steps["x"], steps["bound"], Style(RED, "dash"), "bound"),
        Points("P(X ≥ x), exactly", steps["x"], steps["tail"], Style(INK, marker="circle"), 8),
        Rule("δ", "y", s.delta),
    ]
    styles = {
        "one": ("X", Style(INK)),
        "dependent": ("X + X", Style(RED, "dash")),
        "independent": ("X + independent X′", Style(BLUE, "dashdot")),
        "best_hypothesis": ("Best of 10, less KL", Style(GREEN, "dot")),
        "best_rate": ("Best of 3 rates, less ln 3", Style(PINK, "longdash")),
    }
    lines: list[Mark] = [Line(name, table["share"], table[key], style, key) for key, (name, style) in styles.items()]
    lines += [Rule("", "y", 1), Rule("η/2", "x", 0.5), Rule("η", "x", 1)]
    heights = Axis("Moment", axes.round_range([0.3, 1.5, full["dependent"]], log=True), log=True)
    chances = Axis("Probability", (min(1e-5, s.delta / 10), 3), log=True)
    return Picture(
        rf"$\mathbb{{E}}\,e^{{\eta X}} \le 1$ gives $\Pr(X \ge \ln(1/\delta)/\eta) = {tex(chance)} \le "
        rf"\delta = {tex(s.delta)}$",
        f"At the full rate, two independent copies keep the moment at 1, but X + X has "
        f"**{apart(full['dependent'], 1)[0]}**: it needs half the rate.",
        [
            Chart("esi-tail", tail, Axis("x", (-5, steps["x"].max() + 0.5)), chances, tails, "A moment gives a tail"),
            Chart(
                "esi-moments", moments, Axis("Rate, as a share of η", (0, 1.3)), heights, lines, "Which rate survives"
            ),
        ],
        notes=note("proofs", "esi"),
    )


def _grid(name: str, result: Result, symbol: str, title: str) -> tuple[Chart, str]:
    table = result.frame
    grid, ideal = table[table["on_grid"]], table.iloc[int(table["free"].argmin())]
    best = grid.iloc[int(grid["paid"].argmin())]
    marks = [
        Line(f"For one fixed {symbol}", table["x"], table["free"], Style(GREY, "dash"), "free"),
        Line("With the union bound", table["x"], table["paid"], Style(RED), "paid"),
        Points("Grid", grid["x"], grid["paid"], Style(RED, marker="circle"), 9),
        Points("Best on the grid", [best["x"]], [best["paid"]], Style(BLUE, marker="square-open"), 17),
        Points(f"{symbol}*", [ideal["x"]], [ideal["free"]], Style(INK, marker="star"), 15),
    ]
    free, paid = apart(ideal["free"], best["paid"])
    words = (
        f"The ideal {symbol}\\* = {number(ideal['x'], 2)} would give {free}, but it depends on the data. A grid of "
        f"{len(grid)} gives **{paid}**, for missing it and for the union bound."
    )
    x_axis = Axis(symbol, (min(0.01, grid["x"].min() / 1.2, ideal["x"] / 1.2), 1), log=True)
    y_axis = Axis(
        title, axes.round_range([0.9 * ideal["free"], 2 * best["paid"], grid["paid"].max()], log=True), log=True
    )
    return Chart(name, result, x_axis, y_axis, marks, f"A grid of {len(grid)}"), words


@PAGE.view(
    "The grid of η", Controls(("grid_ratio", "n", "v", "comp", "delta", "constants"), (), {"n": 10_000, "v": 0.1})
)
def grid_of_eta(s: Settings) -> Picture:
    result = computed(
        figures.eta_grid, n=s.n, v=s.v, comp=s.comp, delta=s.delta, constants=s.constants, grid_ratio=s.grid_ratio
    )
    chart, words = _grid("eta-grid", result, "η", "Theorem 3's first term")
    best = result.frame.loc[result.frame["on_grid"], "paid"].min()
    return Picture(
        rf"$\min_\eta \{{ \eta\vartheta(\eta) V_n + (\mathrm{{COMP}} + A)/(\eta n) \}} = {tex(best)}$, "
        r"where A grows with the size of the grid",
        words,
        [chart],
        notes=note("proofs", "grid_of_eta"),
    )


@PAGE.view("The slides' grids", Controls(("grid_ratio", "n", "variance", "kl", "delta"), (), {"grid_ratio": 1.15}))
def grid_of_t(s: Settings) -> Picture:
    result = computed(figures.t_grid, n=s.n, variance=s.variance, kl=s.kl, delta=s.delta, grid_ratio=s.grid_ratio)
    cases = computed(figures.bernstein_cases, n=s.n, kl=s.kl, delta=s.delta, grid_ratio=s.grid_ratio)
    (chart, words), table, at = _grid("t-grid", result, "t", "F(t)"), cases.frame, max(s.variance, 1e-5)
    switch, best = table["switch"].iloc[0], result.frame.loc[result.frame["on_grid"], "paid"].min()
    marks = [
        Line("PAC-Bayes-Bernstein gap", table["variance"], table["gap"], Style(ORANGE), "gap"),
        Rule("the switch", "x", switch, finding=True),
        Points("Your variance", [at], [np.interp(at, table["variance"], table["gap"])], Style(INK, marker="star"), 15),
    ]
    case = (
        f"switches case at a variance of **{number(switch, 2)}**"
        if switch <= 0.25
        else "is in its second case at every possible variance"
    )
    return Picture(
        rf"$\text{{true variance}} \le \min_t F(t) = {tex(best)}$, for a sample variance of ${tex(s.variance)}$",
        f"{words} Bernstein's theorem {case}.",
        [
            chart,
            Chart(
                "bernstein-cases",
                cases,
                Axis("Variance", (1e-5, 0.25), log=True),
                axes.fitted("Gap", marks),
                marks,
                "The two cases",
            ),
        ],
        notes=note("proofs", "grid_of_t"),
    )
