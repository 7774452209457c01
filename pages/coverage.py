"""Draw many samples, and count how often each bound falls below the true risk."""

import time

import streamlit as st
from pbcore.experiments.coverage import RECORDS
from ui.marks import Axis, Chart, Line, Mark, Points, Rule
from ui.palette import GREY, Style, bound_style
from ui.result import Result
from ui.settings import SWEEP_FOLDED
from ui.text import listed, number

from pbcore import figures
from ui import controls, display, state

CHEATING = {"n": 100, "d": 50, "bounds": ("unexpected_bernstein", "maurer", "holdout")}
PRESETS = {
    "Catch the cheats": CHEATING | {"sigma2": None, "delta": 0.05, "noise": 0.1},
    "With a tiny σ²": CHEATING | {"sigma2": 1e-6, "delta": 0.05, "noise": 0.1},
    "Honest failures at δ = 0.3": CHEATING | {"n": 1000, "d": 10, "sigma2": None, "delta": 0.3, "noise": 0.1},
}
FIRST_STEP = 50

st.title("Coverage lab")
settings = controls.sidebar(
    *("samples", "n", "d", "noise", "delta"),
    folded=("cheats", "bounds", "lam", "sigma2", *SWEEP_FOLDED[1:]),
    defaults=CHEATING,
    new_sample=True,
)
# Each run of this script adds samples and starts the next. Those already drawn come from pbcore's cache.
wanted = settings.pop("samples")
before, drawn = st.session_state.get("coverage", (None, 0))
drawn = min(max(drawn if before == settings else 0, FIRST_STEP), wanted)
started = time.monotonic()
result = display.compute(figures.coverage, samples=drawn, **settings)
step = 5 * FIRST_STEP if time.monotonic() - started < 0.3 else FIRST_STEP
rates = Result(figures.failure_rates(**result.arguments), figures.failure_rates, result.arguments)

table, delta = rates.frame, settings["delta"]
guilty = [f"**{RECORDS[row.bound].label}** ({row.rate:.1%})" for _, row in table[table["low"] > delta].iterrows()]
rest = table[table["low"] <= delta]
others = f"The {'others' if guilty else 'bounds'} failed at most **{rest['failures'].max()}** times"
display.sentence(
    f"In {drawn:,} samples at δ = {number(delta)}, {listed(guilty or ['none'])} failed clearly more often than δ "
    + (f"allows. {others} ({rest['rate'].max():.1%})." if len(rest) else "allows.")
)

dots: list[Mark] = [Line("Below this line, it fails", [0, 1], [0, 1], Style(GREY, "dash"))]
intervals: list[Mark] = [Rule("δ", "x", delta)]
for i, (_, row) in enumerate(table.iterrows()):
    label, style = RECORDS[row["bound"]].label, bound_style(row["bound"])
    mine = result.frame[result.frame["bound"] == row["bound"]]
    dots.append(Points(label, mine["true_risk"], mine["value"].clip(upper=1.1), style, 4))
    count = f"{label}: {row['failures']}"
    intervals.append(Line(count, row[["low", "rate", "high"]], [-i] * 3, style._replace(dash="solid"), row["bound"]))
rate_axis = Axis("Failure rate, with its 95% interval", (-0.03, 1.03))
display.side_by_side(
    (
        result,
        Chart(Axis("True risk", (0, 0.6)), Axis("Bound, cut off at 1.1", (0, 1.15)), dots, "One dot for each sample"),
        "coverage",
    ),
    (rates, Chart(rate_axis, Axis("", (-len(table), 1), ticks={0.5: ""}), intervals, "Failures"), "failure-rates"),
)
with st.container(horizontal=True, vertical_alignment="center"):
    st.button("Stop", disabled=drawn == wanted, on_click=lambda: state.on_control(samples=drawn))
    controls.presets("Presets", PRESETS)
skipped = result.frame[result.frame["reason"] != ""].drop_duplicates("bound")
st.caption(" ".join(f"{RECORDS[row.bound].label} is not drawn: it {row.reason}." for _, row in skipped.iterrows()))
display.notes("why", "coverage")

st.session_state["coverage"] = (settings, min(drawn + step, wanted))
if drawn < wanted:
    state.flush()
    st.rerun()
