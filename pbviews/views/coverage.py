"""Draw many samples, and count how often each bound falls below the true risk."""

from typing import Any

from pbcore import figures
from pbcore.bounds import BOUNDS
from pbcore.bounds.cheats import CHEATS
from pbcore.figures.samples import rates_of
from pbviews.marks import Axis, Band, Chart, Label, Line, Mark, Points, Rule
from pbviews.palette import GREY, Style, bound_style
from pbviews.picture import Action, Picture, Result, computed
from pbviews.registry import PAGES, Controls
from pbviews.settings import SWEEP_FOLDED, Settings
from pbviews.text import listed, literal, note, tex

CONTROLS = Controls(
    ("samples", "n", "d", "noise", "delta"),
    ("lam", "sigma2", *SWEEP_FOLDED[1:]),
    {"samples": 300, "n": 100, "d": 50, "bounds": ("unexpected_bernstein", "maurer", "holdout")},
    panel=("bounds", "cheats"),
)
PRESETS: dict[str, dict[str, Any]] = {
    "Catch the cheats": {},
    "With a tiny σ²": {"sigma2": 1e-6},
    "Honest failures at δ = 0.3": {"n": 1000, "d": 10, "delta": 0.3},
}


@PAGES["coverage"].view("", CONTROLS, PRESETS)
def coverage(s: Settings) -> Picture:
    result = computed(
        figures.coverage,
        samples=s.samples,
        n=s.n,
        bounds=s.bounds,
        cheats=s.cheats,
        constants=s.constants,
        **s.learner(),
    )
    frame, records, table = result.frame, BOUNDS | CHEATS, rates_of(result.frame)
    skipped = frame[frame["reason"] != ""].drop_duplicates("bound")
    reasons = [literal(f"{records[row.bound].label} is not drawn: it {row.reason}.") for _, row in skipped.iterrows()]
    if table.empty:
        return Picture(words=" ".join(reasons))
    guilty = [
        f"**{literal(records[row.bound].label)}** ({row.failures:,} times)"
        for _, row in table[table["low"] > s.delta].iterrows()
    ]
    rest = table[table["low"] <= s.delta]
    others = f" The {'others' if guilty else 'bounds'} failed at most **{rest['failures'].max():,}** times." * bool(
        len(rest)
    )

    top = 1.1 if table["high"].max() > 0.4 or s.delta > 0.4 else 0.5
    dots: list[Mark] = [Line("Below this line, it fails", [0, 1], [0, 1], Style(GREY, "dash"), "truth")]
    bars: list[Mark] = [Rule("δ", "x", s.delta)]
    for i, (_, row) in enumerate(table.iterrows()):
        key, mine = row["bound"], frame[frame["bound"] == row["bound"]]
        label, style, is_long = records[key].label, bound_style(key), row["high"] > top / 2
        dots.append(Points(label, mine["true_risk"], mine["value"].clip(upper=1.1), style, 4, key=key))
        bars += [
            Band(label, [0, row["rate"]], [-i - 0.2] * 2, [-i + 0.2] * 2, style.colour),
            Line(label, row[["low", "rate", "high"]], [-i] * 3, style._replace(dash="solid"), key, owner=label),
            Label(
                f"{row['failures']:,} of {s.samples:,}",
                row["low" if is_long else "high"],
                -i + 0.15,
                "top left" if is_long else "top right",
                label,
            ),
        ]
    rows = Axis("", (0.4 - len(table), 0.8), ticks={-i: records[key].label for i, key in enumerate(table["bound"])})
    risks = Axis("True risk", (0, 0.6 if frame["true_risk"].max() < 0.6 else 1))
    return Picture(
        rf"The promise: $\Pr(\text{{bound}} < \text{{true risk}}) \le \delta = {tex(s.delta)}$, "
        r"over the draw of the sample.",
        f"In {s.samples:,} samples, {listed(guilty or ['none'])} failed clearly more often than δ allows.{others}",
        [
            Chart("coverage", result, risks, Axis("Bound, cut off at 1.1", (0, 1.15)), dots, "One dot for each sample"),
            Chart(
                "failure-rates",
                Result(table, figures.failure_rates, result.arguments),
                Axis("Failure rate", (-0.03 * top, top)),
                rows,
                bars,
                "Failures, with 95% intervals",
            ),
        ],
        reasons,
        note("why", "coverage"),
        actions=[
            Action("One more sample", {"samples": min(s.samples + 1, 5000)}),
            Action("Start from one", {"samples": 1}),
        ],
    )
