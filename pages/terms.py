"""Where a bound comes from, and what each setting trades."""

import numpy as np
import pandas as pd
import streamlit as st
from pbcore.experiments.sweep import sizes_between
from ui.marks import Axis, Band, Chart, Line, Mark, Points, Rule
from ui.palette import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, Style, bound_style
from ui.settings import SETTINGS, SWEEP, SWEEP_FOLDED
from ui.text import number

from pbcore import figures
from pbcore.bounds import BOUNDS
from ui import bound_curves, controls, display, held_axis, state

TERMS = {
    "risk_term": ("Empirical risk", GREY),
    "variance_term": ("Variance", RED),
    "reference_variance_term": ("The half fits' variance", PINK),
    "complexity_term": ("Complexity", BLUE),
    "confidence_term": ("Confidence", GREEN),
}
FORM_ONE = {
    "root": ("Root: 𝒫√(Rₙ(COMP + ε)/n)", RED),
    "linear": ("Linear: 𝒜(COMP + ε)/n", BLUE),
    "irreducible": ("Irreducible: 𝒞√(R′ₙε/n)", PINK),
}


def layers(table: pd.DataFrame, parts: dict[str, tuple[str, str]]) -> list[Mark]:
    tops = table[list(parts)].cumsum(axis=1)
    return [
        Band(label, table["n"], tops[name] - table[name], tops[name], colour, solid=True, pattern=pattern)
        for (name, (label, colour)), pattern in zip(parts.items(), ("", "/", ".", "\\", "x"), strict=False)
        if table[name].abs().max() > 0
    ]


def stack() -> None:
    settings = controls.sidebar("bound", *SWEEP, folded=SWEEP_FOLDED)
    sizes, record = sizes_between(*settings.pop("n_range")), BOUNDS[settings["bound"]]
    result = display.compute(figures.terms, sizes=sizes, **settings)
    table = result.frame[result.frame["reason"] == ""]
    if table.empty:
        display.stop(bound_curves.caveats(result.frame)[0])
    last = table.iloc[-1]
    parts = [f"{label.lower()} {last[name]:.3f}" for name, (label, _) in TERMS.items() if last[name]]
    display.sentence(f"At n = {last['n']:,}, **{record.label}** is {last['mean']:.3f}: {' + '.join(parts)}.")
    n, x_axis = table["n"], bound_curves.n_axis(sizes, log=sizes[-1] > 10 * sizes[0])
    marks = [*layers(table, TERMS), Line("The bound", n, table["mean"], Style(INK), "bound")]
    charts = [(result, Chart(x_axis, held_axis.fitted("Risk", marks), marks, "The terms, stacked"), "stack")]
    if table["v"].notna().all():
        lines = [
            Line("Empirical risk", n, table["risk"], Style(INK), "risk"),
            Line("V′ₙ", n, table["v_prime"], Style(PINK, "dash"), "v_prime"),
            Line("Variance S²", n, table["variance"], Style(ORANGE, "dot"), "variance"),
            Line("Vₙ", n, table["v"], Style(RED, marker="circle"), "v"),
        ]
        start, end, level = (number(value, 2) for value in (table["v"].iloc[0], last["v"], last["v_prime"]))
        title = f"Vₙ: {start} → {end}. V′ₙ ends at {level}"
        charts.append((result, Chart(x_axis, held_axis.fitted("Value", lines), lines, title), "variances"))
    display.side_by_side(*charts)
    st.caption(" ".join([record.split_rule, *bound_curves.caveats(result.frame)]))
    bound_curves.formulas([record.key])


def form_one() -> None:
    defaults = {"n_range": (1000, 30_000), "d": 50}
    settings = controls.sidebar(*SWEEP, folded=SWEEP_FOLDED, defaults=defaults)
    sizes = sizes_between(*settings.pop("n_range"))
    result = display.compute(figures.form_one, sizes=sizes, **settings)
    ours, standard = (result.frame[result.frame["form"] == form] for form in ("corollary1", "standard"))
    display.sentence(
        f"At n = {sizes[-1]:,} the root term is **{number(ours['root'].iloc[-1], 2)}** with Vₙ and COMP, against "
        f"**{number(standard['root'].iloc[-1], 2)}** with L and KL. In return Corollary 1 pays an irreducible "
        f"{number(ours['irreducible'].iloc[-1], 2)}, which has no complexity in it."
    )
    highest = held_axis.fitted_range(result.frame[list(FORM_ONE)].sum(axis=1).to_numpy(), log=False)
    axes = bound_curves.n_axis(sizes, log=True), Axis("Bound − empirical risk", highest)
    display.side_by_side(
        (result, Chart(*axes, layers(ours, FORM_ONE), "Corollary 1: Rₙ = Vₙ, R′ₙ = V′ₙ"), "corollary1"),
        (result, Chart(*axes, layers(standard, FORM_ONE), "Standard: Rₙ = L, COMP = KL"), "standard"),
    )
    display.notes("why", "form_one")


def tradeoff() -> None:
    vary = state.get("vary")
    shown, folded = ([name for name in names if name != vary] for names in (SWEEP[1:], SWEEP_FOLDED))
    settings = controls.sidebar("vary", "n", *shown, folded=(*folded, "bounds"))
    result = display.compute(figures.sweep_along, **settings)
    table, label = result.frame, SETTINGS[vary].label
    best = table.dropna(subset="mean").sort_values("mean", kind="stable").groupby("bound").head(1)
    if best.empty:
        display.stop(" ".join(bound_curves.caveats(table, "x")))
    winner = best.iloc[0]
    display.sentence(
        f"Stars mark each bound's best {label[0].lower()}{label[1:]}. The lowest is "
        f"**{BOUNDS[winner['bound']].label}**, with {winner['mean']:.3f} at **{number(winner['x'])}**. "
        "A choice made after looking must be paid for from δ, unless it moves the posterior alone."
    )
    marks = bound_curves.curves(table, "x")
    for _, row in best.iterrows():
        name, style = BOUNDS[row["bound"]].label, bound_style(row["bound"])._replace(marker="star")
        marks.append(Points(f"{name}, lowest", [row["x"]], [min(row["mean"], 1.1)], style, 18, name))
    x_axis = Axis(label, (table["x"].min(), table["x"].max()), log=vary not in ("noise", "split"))
    y_axis = Axis("Bound on the true risk", (0, 1.1))
    chart, beyond = held_axis.with_edge_markers(Chart(x_axis, y_axis, [*marks, bound_curves.VACUOUS]))
    display.show(result, chart, "tradeoff")
    st.caption(" ".join([beyond, *bound_curves.caveats(table, "x")]))
    bound_curves.formulas(settings["bounds"])


def inversion() -> None:
    settings = controls.sidebar("risk", "n", "kl", "delta", defaults={"risk": 0.1, "n": 200})
    result = display.compute(figures.kl_inversion, **settings)
    table, risk = result.frame, settings["risk"]
    chosen = table[table["chosen"]].iloc[0]
    curves = {"maurer": "kl(L‖R)", "relaxed_kl": "Relaxed kl", "mcallester": "Pinsker: 2(R − L)²"}
    display.sentence(
        f"The budget is (KL + ln(2√n/δ))/n = {number(chosen['eps'])}. The kl curve meets it at "
        f"**R = {chosen['maurer']:.3f}**. Its two relaxations lie under it, so they meet it later: at "
        f"{number(chosen['relaxed_kl'])} and, for Pinsker's, {number(chosen['mcallester'])}."
    )
    marks: list[Mark] = [Rule("the budget", "y", chosen["eps"]), Rule("L", "x", risk)]
    for key, name in curves.items():
        marks.append(Line(name, table[key], table["eps"], bound_style(key)._replace(marker=None), key))
        marks.append(Points(BOUNDS[key].label, [chosen[key]], [chosen["eps"]], bound_style(key), 12, name))
    x_axis = Axis("True risk R", held_axis.fitted_range(np.array([chosen[key] for key in curves]), log=False))
    display.show(result, Chart(x_axis, Axis("Divergence from L", (0, 2 * chosen["eps"])), marks), "inversion")
    bound_curves.formulas(list(curves))


st.title("Terms and trade-offs")
controls.views("terms_view", stack, form_one, tradeoff, inversion)
