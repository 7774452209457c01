"""How fast the gaps close."""

from collections.abc import Sequence

import numpy as np

from pbcore import figures
from pbcore.bounds import BOUNDS
from pbviews import axes
from pbviews.curves import caveats
from pbviews.curves import curves as bound_curves
from pbviews.marks import Axis, Chart, Line, Mark
from pbviews.palette import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, Style
from pbviews.picture import Picture, Result, computed
from pbviews.registry import PAGES, Controls
from pbviews.settings import SWEEP, SWEEP_FOLDED, Settings
from pbviews.text import literal, note, number, tex

PAGE, WIDE = PAGES["rates"], {"n_range": (100, 20_000)}


def _guides(sizes: list[int], through: float) -> list[Mark]:
    n = np.array([sizes[0], sizes[-1]])
    return [
        Line(f"Slope {name}", n, through * (n / n[0]) ** slope, Style(GREY, dash), width=1.5, guide=True)
        for name, slope, dash in (("−½", -0.5, "dash"), ("−1", -1, "dot"))
    ]


def _chart(name: str, result: Result, sizes: list[int], y_axis: Axis, marks: Sequence[Mark], title: str = "") -> Chart:
    return Chart(name, result, axes.of_n(sizes, log=True), y_axis, marks, title, labelled=True, edges=True)


@PAGE.view("Slopes of the gaps", Controls(SWEEP, SWEEP_FOLDED, WIDE, panel=("bounds",)))
def slopes(s: Settings) -> Picture:
    sizes = s.sizes()
    result = computed(figures.gap_slopes, n=sizes, runs=s.runs, constants=s.constants, bounds=s.bounds, **s.learner())
    slope = result.frame.groupby("bound")["slope"].first().dropna().sort_values()
    marks = [*bound_curves(result.frame, gap=True), *_guides(sizes, 1)]
    title = "; ".join(f"{BOUNDS[str(key)].label} {number(value, 2)}" for key, value in slope.items())
    ends = (
        f"**{literal(BOUNDS[key].label)}** ({number(slope[key], 2)})"
        for key in dict.fromkeys([*slope.index[:1], *slope.index[-1:]])
    )
    words = f"Over the upper half of the range, the steepest is {', and the flattest '.join(ends)}."
    return Picture(
        r"$\text{bound} - \text{true risk} \propto n^{\text{slope}}$: −½ is the usual pace of statistics, "
        r"and −1 a fast rate.",
        words if len(slope) else "A slope needs a range of n.",
        [_chart("slopes", result, sizes, Axis("Bound − true risk", (1e-3, 2), log=True), marks, title)],
        caveats(result.frame),
        note("rates", "slopes"),
    )


@PAGE.view("Lemma 2", Controls(("n_range", "d", "noise", "lam", "delta"), ("runs", "seed"), WIDE))
def lemma2(s: Settings) -> Picture:
    result = computed(figures.lemma2, sizes=(sizes := s.sizes()), runs=s.runs, **s.learner())
    table, last = result.frame, result.frame.iloc[-1]
    marks = [
        Line("Lemma 2's bound", table["n"], table["bound"], Style(RED, marker="circle"), "bound"),
        Line("R′ₙ = V′ₙ", table["n"], table["v_prime"], Style(PINK, "dash", "diamond"), "v_prime"),
        Line("True risk of the half fits", table["n"], table["fit_risk"], Style(INK)),
    ]
    return Picture(
        rf"$R'_n = {tex(last['v_prime'])} \le \big(\sqrt{{2(R(\hat h_1) + R(\hat h_2))}} + "
        rf"4\sqrt{{\ln(4/\delta)/n}}\big)^2 = {tex(last['bound'])}$",
        f"At n = {sizes[-1]:,}, **R′ₙ is {number(last['v_prime'])}** and the lemma allows **{number(last['bound'])}**. "
        f"It is loose, but ties R′ₙ to the half fits' risk of {number(last['fit_risk'])}, with no complexity.",
        [_chart("lemma2", result, sizes, Axis("Value", (1e-3, 20), log=True), marks)],
        notes=note("rates", "lemma2"),
    )


@PAGE.view(
    "Theorem 7",
    Controls(
        ("exponent", "noise", "n_range", "delta"),
        ("runs", "seed"),
        {"n_range": (100, 10_000)},
        {"n_range": (20, 20_000)},
    ),
    {
        "No noise": {"exponent": 1.0, "noise": 0.0},
        "Massart noise": {"exponent": 1.0},
        "Blurred boundary": {"exponent": 0.3},
    },
)
def theorem7(s: Settings) -> Picture:
    sizes = s.sizes()
    result = computed(
        figures.fast_rates, sizes=sizes, exponent=s.exponent, noise=s.noise, delta=s.delta, runs=s.runs, seed=s.seed
    )
    table, promised = result.frame, number(-1 / (2 - s.exponent), 2)
    slope = number(np.polyfit(np.log(table["n"]), np.log(table["infimum"]), 1)[0], 2) if len(sizes) > 1 else ""
    styles = {
        "infimum": ("Left side: the infimum", Style(RED, marker="circle")),
        "complexity": ("Complexity term", Style(GREEN, "dot", "cross")),
        "posterior_excess": ("Excess risk, Gibbs posterior", Style(INK)),
        "first_excess": ("Excess risk, first half's ERM", Style(BLUE, "dash")),
        "second_excess": ("Excess risk, second half's ERM", Style(ORANGE, "dashdot")),
        "standard": ("√((KL + A)/n), for comparison", Style(PINK, "longdash")),
    }
    marks = [
        *(Line(name, table["n"], table[key], style, key) for key, (name, style) in styles.items()),
        *_guides(sizes, 2),
    ]
    verdict = (
        f"The theorem promises **{promised}**, up to logarithms. Its constant is unknown, "
        "so compare slopes and not heights."
    )
    if s.noise == 0.5:
        verdict = "With noise ½ every threshold is equally bad. The theorem's condition fails, so it promises nothing."
    return Picture(
        r"Up to a constant: $\text{infimum} \le \text{excess risks} + (\mathrm{COMP}/n)^{1/(2-\beta_0)}$, "
        rf"with $-1/(2-\beta_0) = {tex(promised)}$",
        f"The left side falls with slope **{slope}**. " * bool(slope) + verdict,
        [
            _chart(
                "theorem7",
                result,
                sizes,
                Axis("Value", (1e-5, 3), log=True),
                marks,
                f"Fitted slope {slope}" * bool(slope),
            )
        ],
        notes=note("rates", "theorem7"),
    )
