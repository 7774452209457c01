"""Where our constants differ from the printed ones, and why."""

from pbcore import figures
from pbcore.bounds import BOUNDS
from pbviews import axes
from pbviews.curves import caveats
from pbviews.marks import Axis, Chart, Line, Points, Rule
from pbviews.palette import BLUE, INK, RED, Style, bound_style
from pbviews.picture import Picture, Result, computed
from pbviews.registry import PAGES, Controls
from pbviews.settings import SWEEP, SWEEP_FOLDED, Settings
from pbviews.text import apart, asset, note, number, tex

PAGE, OURS = PAGES["repairs"], "This page is the project's own analysis. It has not been peer reviewed."


@PAGE.view(
    "The difference", Controls(SWEEP, SWEEP_FOLDED[:-1], {"n_range": (100, 20_000), "runs": 3}, has_quick_look=True)
)
def cost(s: Settings) -> Picture:
    result = computed(figures.repair_cost, sizes=(sizes := s.sizes()), runs=s.runs, **s.learner())
    table, y_axis = result.frame, Axis("Repaired − published", (1e-4, 3), log=True)
    main = table[table["bound"] == "unexpected_bernstein"]
    marks = [
        Line(BOUNDS[str(key)].label, rows["n"], rows["difference"], bound_style(str(key)), str(key))
        for key, rows in table.groupby("bound", sort=False)
    ]
    ends = dict.fromkeys(f"**{number(main['difference'].iloc[i], 2)}** at n = {sizes[i]:,}" for i in (0, -1))
    published, repaired = map(tex, apart(main["published"].iloc[-1], main["repaired"].iloc[-1]))
    return Picture(
        rf"Theorem 3 at the largest n: ${published}$ as printed, and ${repaired}$ with $A = B = 2\ln(2K/\delta)$, "
        r"which we can prove.",
        f"The repair adds {' and '.join(ends)}.",
        [Chart("repair-cost", result, axes.of_n(sizes, log=True), y_axis, marks, labelled=True, edges=True)],
        [OURS, *caveats(table)],
        text=asset("constants.md"),
    )


def _counterexample(name: str, result: Result) -> Picture:
    table = result.frame
    chosen = table[table["chosen"]].iloc[0]
    printed, repaired = (
        f"**{apart(x, 1)[0]}δ**" if x >= 0.001 else "**under a thousandth of δ**"
        for x in chosen[["published", "repaired"]]
    )
    marks = [
        Line("Published", table["delta"], table["published"], Style(RED), "published"),
        Line("Repaired", table["delta"], table["repaired"], Style(BLUE, "dash"), "repaired"),
        Points("Your δ", [chosen["delta"]], [chosen["published"]], Style(INK, marker="star"), 15),
        Rule("the promise", "y", 1),
    ]
    y_axis = Axis("Failure probability / δ", (-0.1, max(6, axes.round_range(table["published"])[1])))
    return Picture(
        rf"The promise: $\Pr(\text{{bound}} < \text{{true risk}}) \le \delta = {tex(chosen['delta'])}$",
        f"The printed bound fails with probability {printed}, which {'breaks' if chosen['published'] > 1 else 'keeps'} "
        f"its promise. The repaired one fails with probability {repaired}.",
        [Chart(name, result, Axis("δ", (1e-10, 0.5), log=True), y_axis, marks)],
        [OURS],
        text=note("repairs", name),
    )


@PAGE.view("Theorem 3", Controls(("hypotheses", "coin", "half_size", "rarity")), {"The counterexample": {}})
def theorem3(s: Settings) -> Picture:
    return _counterexample(
        "theorem3",
        computed(
            figures.theorem3_counterexample,
            hypotheses=s.hypotheses,
            coin=s.coin,
            half_size=s.half_size,
            rarity=s.rarity,
        ),
    )


@PAGE.view(
    "Lemma 4",
    Controls(("coin", "half_size", "rarity"), (), {"coin": 0.13507, "half_size": 50, "rarity": 1e-4}),
    {"The counterexample": {}},
)
def lemma4(s: Settings) -> Picture:
    return _counterexample(
        "lemma4", computed(figures.lemma4_counterexample, coin=s.coin, half_size=s.half_size, rarity=s.rarity)
    )


@PAGE.view("Misprints", Controls())
def misprints(_: Settings) -> Picture:
    return Picture(words=OURS, text=note("repairs", "misprints"))
