"""The road to PAC-Bayes: one classifier, the best of many, Occam's razor, and then posteriors."""

import numpy as np
import pandas as pd

from pbcore import figures
from pbcore.data.step import STEP
from pbcore.figures.finite import MOST_LISTED
from pbviews import axes
from pbviews.marks import Axis, Bars, Chart, Label, Line, Mark, Points, Rule
from pbviews.palette import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, SKY, Style
from pbviews.picture import Action, Picture, Result, computed
from pbviews.registry import PAGES, Controls
from pbviews.settings import Settings
from pbviews.text import apart, confidence, fixed, note, tex

PAGE, HERE, PLACE = PAGES["finite_classes"], Style(INK, marker="star"), Axis("Threshold", (0, 1))
COINS, LINE, ROWS = {"n": 100, "coin": 0.3}, {"n": 500}, {"n": (20, 5000)}


def _errors_chart(result: Result, s: Settings, title: str, *more: Mark) -> Chart:
    """The distribution of the empirical risk, coloured by whether its test-set bound fails."""
    table = result.frame[result.frame["chance"] > 1e-7]
    fails = table["test_set"] < s.coin
    bars = [
        Bars(name, rows["risk"], rows["chance"], 0.8 / s.n if s.n < 300 else 1 / s.n, colour)
        for name, rows, colour in (("The bound holds", table[~fails], SKY), ("It fails", table[fails], RED))
    ]
    top = axes.round_range([s.coin + 5 * np.sqrt(s.coin / s.n), *result.frame.query("drawn")["test_set"]], tight=True)[
        1
    ]
    y_axis = Axis("Share of samples", axes.round_range(1.25 * table["chance"], tight=True))
    return Chart(
        "errors",
        result,
        Axis("Empirical risk L", (-0.01, min(top, 1.01))),
        y_axis,
        [*bars, Rule("true risk", "x", s.coin), *more],
        title,
    )


def _percent(chance: float, beside: float = 1) -> str:
    return "over 99.9%" if chance > 0.999 else f"{apart(round(100 * chance, 9), 100 * beside, 2)[0]}%"


@PAGE.view("One classifier", Controls(("n", "coin", "delta"), ("seed",), COINS, ROWS))
def one(s: Settings) -> Picture:
    result = computed(figures.best_of_coins, n=s.n, coin=s.coin, delta=s.delta, seed=s.seed)
    table, mine = result.frame, result.frame.query("drawn").iloc[0]
    failure, height = (
        _percent(table.loc[table["test_set"] < s.coin, "chance"].sum(), s.delta),
        1.12 * table["chance"].max(),
    )
    risk, bound = fixed(mine["risk"]), fixed(mine["test_set"])
    reach = [
        Line(
            "Your sample, and its bound",
            [mine["risk"], mine["test_set"]],
            [height] * 2,
            Style(INK, marker="circle"),
            "yours",
        ),
        Label(f"L = {risk}", mine["risk"], height, "top left", "Your sample, and its bound"),
        Label(f"bound {bound}", mine["test_set"], height, "top right", "Your sample, and its bound"),
    ]
    return Picture(
        rf"On at least {confidence(s.delta)} of samples, $\text{{true risk}} \le \mathrm{{Bin}}(\text{{errors}}, n, "
        rf"\delta)$. "
        rf"On yours, $\mathrm{{Bin}}({mine['errors']}, {tex(s.n)}, {tex(s.delta)}) = {tex(bound)}$.",
        f"Your sample has L = {risk}, and its bound **{'holds' if mine['test_set'] >= s.coin else 'fails'}**. "
        f"The bound fails only on the luckiest samples, in red: **{failure}** of all.",
        [_errors_chart(result, s, f"All possible samples: the bound fails on {failure}", *reach)],
        notes=note("course", "one"),
        actions=[Action.new_sample(s.seed)],
    )


@PAGE.view("The best of M", Controls(("classifiers", "n", "coin", "delta"), (), COINS | {"classifiers": 20}, ROWS))
def best_of(s: Settings) -> Picture:
    result, failures = (
        computed(function, n=s.n, coin=s.coin, classifiers=s.classifiers, delta=s.delta)
        for function in (figures.best_of_coins, figures.selection_failures)
    )
    table, here = failures.frame, failures.frame.query("chosen").iloc[0]
    alone, repaired = (_percent(here[name], 1 if here[name] > 0.9 else s.delta) for name in ("test_set", "union"))
    lines = [
        Line("Its own bound, at δ", table["classifiers"], table["test_set"], Style(RED), "test_set"),
        Line("The union bound, at δ/M", table["classifiers"], table["union"], Style(GREEN, "dash"), "union"),
        Points(
            "Your M", [s.classifiers] * 2, here[["test_set", "union"]].astype(float), HERE, 13, "Its own bound, at δ"
        ),
        Rule("δ", "y", s.delta),
    ]
    counts, chances = Axis("Classifiers M", (0.8, 1.3e6), log=True), Axis("Chance of failure", (-0.03, 1.05))
    return Picture(
        rf"$\Pr(\text{{any of }} M \text{{ bounds fails}}) \le M \cdot \delta/M = \delta = {tex(s.delta)}$",
        f"All are equally good, so the best of {s.classifiers:,} is merely lucky. Its own test-set bound fails on "
        f"**{alone}** of samples. Give each only δ/M, and it fails on **{repaired}**.",
        [
            _errors_chart(result, s, "The winner looks better than it is"),
            Chart("failures", failures, counts, chances, lines, f"Failures: {alone}, and {repaired} repaired"),
        ],
        notes=note("course", "best_of"),
    )


@PAGE.view(
    "Occam's razor",
    Controls(
        ("prior_centre", "prior_width", "classifiers", "n", "noise"),
        ("delta", "seed"),
        LINE,
        ROWS | {"classifiers": (1, MOST_LISTED)},
    ),
)
def occam(s: Settings) -> Picture:
    result = computed(
        figures.occam, n=s.n, noise=s.noise, classifiers=s.classifiers, prior_centre=s.prior_centre,
        prior_width=s.prior_width, delta=s.delta, seed=s.seed,
    )  # fmt: skip
    table, best = result.frame, result.frame.iloc[int(result.frame["kl"].argmin())]
    styles = {
        "vc": ("VC bound", Style(PINK, "longdash")),
        "hoeffding": ("Occam, Hoeffding", Style(SKY, "dash")),
        "kl": ("Occam, kl", Style(ORANGE)),
        "binomial": ("Occam, binomial", Style(GREEN, "dashdot")),
        "true_risk": ("True risk", Style(INK)),
        "risk": ("Empirical risk", Style(GREY, "dot")),
    }
    lines: list[Mark] = [
        Line(name, table["threshold"], table[key], style, key, guide=True) for key, (name, style) in styles.items()
    ]
    lines.append(Points("The lowest", [best["threshold"]], [best["kl"]], HERE, 13, "Occam, kl"))
    bars = [Bars("Prior π", table["threshold"], table["prior"], 1 / s.classifiers, BLUE)]
    root, kl, exact, vc = (fixed(best[name]) for name in ("hoeffding", "kl", "binomial", "vc"))
    return Picture(
        r"If the prior π is fixed in advance, for every $h$: "
        r"$R \le \mathrm{kl}^+\big(L,\ (\ln\frac{1}{\pi(h)} + \ln\frac{1}{\delta})/n\big)$, "
        rf"at best ${tex(kl)}$",
        f"At the star, the three forms give {root}, **{kl}** and {exact}. The VC bound needs no prior, and gives {vc}. "
        "A prior is a bet, and shaping it after seeing these curves voids the guarantee.",
        [
            Chart("prior", result, PLACE, axes.fitted("Prior probability", bars), bars, "Your prior", weight=2),
            Chart("occam", result, PLACE, Axis("Risk", (0, 1.05)), lines, "Each threshold's bounds", weight=3),
        ],
        notes=note("course", "occam"),
        actions=[Action.new_sample(s.seed)],
    )


def _posterior(s: Settings, beta: float) -> Result:
    return computed(
        figures.gibbs_posterior, n=s.n, noise=s.noise, classifiers=s.classifiers, gibbs_beta=beta, seed=s.seed
    )


@PAGE.view(
    "The Gibbs posterior",
    Controls(
        ("gibbs_beta", "n", "noise", "classifiers"), ("delta", "seed"), LINE, ROWS | {"classifiers": (1, MOST_LISTED)}
    ),
)
def gibbs(s: Settings) -> Picture:
    path = computed(
        figures.gibbs_path,
        n=s.n,
        noise=s.noise,
        classifiers=s.classifiers,
        gibbs_beta=s.gibbs_beta,
        delta=s.delta,
        seed=s.seed,
    )
    posterior, table, here = _posterior(s, s.gibbs_beta), path.frame, path.frame.query("chosen").iloc[0]
    risk, value, kl, weights = fixed(here["risk"]), fixed(here["value"]), f"{here['kl']:.2f}", posterior.frame
    shapes = [
        Bars("Posterior ρ", weights["threshold"], weights["ratio"] / s.classifiers, 1 / s.classifiers, BLUE),
        Line("Prior π", [0, 1], [1 / s.classifiers] * 2, Style(INK, "dash"), "prior"),
    ]
    lines = [
        Line("Maurer's bound", table["beta"], table["value"], Style(BLUE), "value"),
        Line("True risk", table["beta"], table["true_risk"], Style(INK), "true_risk"),
        Line("Empirical risk L", table["beta"], table["risk"], Style(GREY, "dot"), "risk"),
        Line("KL/10", table["beta"], table["kl"] / 10, Style(RED, "dash"), "kl"),
        Points("Your β", [s.gibbs_beta], [here["value"]], HERE, 14, "Maurer's bound"),
        Rule("β", "x", s.gibbs_beta),
    ]
    betas = Axis("β", (9e-4, 11), log=True)
    return Picture(
        rf"For every posterior: $R \le \mathrm{{kl}}^+\big(L,\ (\mathrm{{KL}} + \ln(2\sqrt n/\delta))/n\big) = "
        rf"{tex(value)}$",
        f"A larger β gathers the posterior on the best thresholds: L = **{risk}** falls, and KL = **{kl}** rises. "
        f"The lowest bound is {fixed(table['value'].min())}, and β may be chosen after looking.",
        [
            Chart("posterior", posterior, PLACE, axes.fitted("Probability", shapes), shapes, "ρ ∝ π·exp(−βnL)"),
            Chart("path", path, betas, axes.fitted("Risk", lines), lines, f"L = {risk} against KL = {kl}"),
        ],
        notes=note("course", "gibbs"),
        actions=[Action.new_sample(s.seed)],
    )


def _stems(name: str, weights: pd.DataFrame, floor: float) -> Line:
    seen = weights[weights["ratio"] > floor]
    heights = np.c_[np.full(len(seen), floor), seen["ratio"], np.full(len(seen), np.nan)]
    return Line(name, np.repeat(seen["threshold"], 3), heights.ravel(), Style(BLUE), "posterior", width=1.5)


@PAGE.view(
    "Near-duplicates",
    Controls(
        ("classifiers", "n", "noise"),
        ("delta", "seed"),
        LINE | {"classifiers": 100_000},
        ROWS | {"classifiers": (10, 10**6)},
    ),
)
def duplicates(s: Settings) -> Picture:
    result = computed(
        figures.near_duplicates, n=s.n, noise=s.noise, classifiers=s.classifiers, delta=s.delta, seed=s.seed
    )
    table, here = result.frame, result.frame.query("chosen").iloc[0]
    posterior, (razor, maurer) = _posterior(s, here["beta"]), apart(here["occam"], here["maurer"])
    pick, floor = posterior.frame["threshold"].iloc[posterior.frame["risk"].argmin()], 0.01
    surprise, kl = f"{np.log(s.classifiers):.1f}", f"{here['kl']:.1f}"
    bets = [
        _stems("PAC-Bayes spreads its weight", posterior.frame, floor),
        Line(
            "Occam bets on one", [pick, pick], [floor, s.classifiers], Style(ORANGE, marker="circle"), "pick", width=3
        ),
        Rule("the prior", "y", 1),
    ]
    lines = [
        Line("Occam", table["classifiers"], table["occam"], Style(ORANGE), "occam", width=3.5),
        Line("PAC-Bayes", table["classifiers"], table["maurer"], Style(BLUE), "maurer", width=3.5),
        Line("Its true risk", table["classifiers"], table["true_risk"], Style(INK), "true_risk"),
        Points("Your M", [s.classifiers] * 2, [here["occam"], here["maurer"]], HERE, 13, "Occam"),
        Rule("M", "x", s.classifiers),
    ]
    half = axes.round_range([abs(pick - STEP) + 0.01, 0.05])[1]
    near, ratios = (
        Axis("Threshold", (max(STEP - half, 0), min(STEP + half, 1))),
        Axis("Posterior ÷ prior", (floor, 3e6), log=True),
    )
    low, high = table["true_risk"].min(), table[["occam", "maurer"]].to_numpy()[2:].max()
    risks = Axis("Bound", (max(np.floor(20 * low - 0.1) / 20, 0), np.ceil(20 * high + 0.1) / 20))
    return Picture(
        rf"Occam pays $\ln M = {surprise}$. PAC-Bayes pays $\mathrm{{KL}} = \mathbb{{E}}_\rho \ln(\rho/\pi) = {kl}$.",
        f"Among {s.classifiers:,} thresholds, Occam certifies **{razor}** and PAC-Bayes **{maurer}**. "
        f"More thresholds are "
        "only near-copies: Occam pays to tell them apart, and a posterior takes them all together.",
        [
            Chart("bets", posterior, near, ratios, bets, "The spike grows with M, and the hill does not"),
            Chart(
                "duplicates",
                result,
                Axis("Thresholds M", (8, 1.3e6), log=True),
                risks,
                lines,
                f"{razor} against {maurer}",
            ),
        ],
        [
            f"Of more than {MOST_LISTED:,} thresholds, an even spread is drawn, and all are counted."
            * (s.classifiers > MOST_LISTED)
        ],
        note("course", "duplicates"),
        actions=[Action.new_sample(s.seed)],
    )
