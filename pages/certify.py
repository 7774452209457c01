"""A certificate for the visitor's own table, or for a built-in one."""

import math
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st
from pbcore.experiments.sweep import sizes_between
from ui.marks import Axis, Chart, Mark, Points, Region, Rule
from ui.palette import GREY, INK, OLIVE, Style, bound_style
from ui.text import literal, number

import pbcore
from pbcore import figures
from pbcore.bounds import BOUNDS
from pbcore.certify import report
from pbcore.certify import table as certified
from pbcore.certify.report import about_kl
from pbcore.data import store
from pbcore.data.catalogue import CATALOGUE
from pbcore.data.dataset import training_size
from ui import bound_curves, controls, datasets, display, held_axis, navigation, state, upload

TIGHTEST = "Tightest certificate", Style(INK, marker="star")
CURVES = ("unexpected_bernstein", "maurer_informed", "split_kl", "maurer", "holdout")


def rounded_up(value: float) -> str:
    return f"{math.ceil(1000 * value) / 1000:.3f}"


def ranking(names: list[str], marks: list[Mark], highest: float) -> Chart:
    """One row for each name, from the top down."""
    x_axis = Axis("Bound on the true risk", (0, min(1.1 * highest, 1.1)))
    y_axis = Axis("", (0.5 - len(names), 0.5), ticks={-i: name for i, name in enumerate(names)})
    return Chart(x_axis, y_axis, [*marks, Region("Vacuous", "x", 1, 2)], legend="below")


def only(*names: str) -> dict[str, Any]:
    return {"dataset": dataset} | {name: settings[name] for name in names}


def certificate() -> None:
    result = display.compute(figures.certify, dataset=dataset, **settings)
    whole = certified.certificate(dataset=dataset, **settings)
    table, headline = result.frame.sort_values("value"), result.frame.iloc[0]
    display.sentence(f"{literal(whole.verdict)} {report.kind_of_bound(whole)}")
    looks = [(BOUNDS[key].label, bound_style(key)) if key in BOUNDS else TIGHTEST for key in table["bound"]]
    marks: list[Mark] = [
        Points(label, [min(value, 1.08)], [-i], style, 12, owner=label)
        for i, ((label, style), value) in enumerate(zip(looks, table["value"], strict=True))
    ]
    names = [f"{label}  {rounded_up(value)}" for (label, _), value in zip(looks, table["value"], strict=True)]
    chart = ranking(names, [*marks, Rule("", "x", headline["value"])], table["value"].max())
    left, right = st.columns([3, 2])
    with left:
        display.show(result, chart, "certificate")
    with right:
        st.markdown("\n".join(["**It assumes that:**", *(f"- {text}" for text in report.ASSUMPTIONS)]))
    holdout = "Hold-out certifies the single classifier fitted to the first half." * (task == "classification")
    st.caption(f"{about_data} {holdout}")
    display.table(result, table.drop(columns="vacuous").round(4), "certificate-table")
    bound_curves.formulas([key for key in table["bound"] if key in BOUNDS])


def curves() -> None:
    largest = training_size(rows)
    sizes, names = sizes_between(min(largest, max(20, largest // 40 * 2)), largest), ("delta", "constants", "seed")
    if task == "regression":
        result = display.compute(figures.regression_curves, sizes=sizes, **only(*names, "epsilon"))
    else:
        options = only(*names, "lam", "sigma2", "prior_sigma2", "split")
        result = display.compute(pbcore.sweep, n=sizes, runs=5, bounds=CURVES, **options)
    display.sentence(bound_curves.tightest_where(result.frame))
    marks = [*bound_curves.curves(result.frame, risk_name="Held-out error"), bound_curves.VACUOUS]
    chart = Chart(bound_curves.n_axis(sizes, log=True), held_axis.fitted("Bound on the true risk", marks), marks)
    display.show(result, chart, "certificate-against-n")
    st.caption(" ".join(["Means over five folds.", *bound_curves.caveats(result.frame), about_data]))
    page, choice = ("regression", "regression_set") if task == "regression" else (navigation.MAIN, "classification_set")
    navigation.link(page, "Explore with all controls", **{choice: name}, constants=settings["constants"])


def ledger() -> None:
    if task == "regression":
        display.stop("The tightest certificate is for classification.")
    options = only("delta", "prior_lam", "seed")
    result = display.compute(figures.tightest, **options)
    table, fold = result.frame, display.compute(figures.tightest_on_fold, **options).frame.iloc[0]
    best = table[table["chosen"]].iloc[0]
    display.sentence(
        f"The lowest of {len(table)} candidates is **{rounded_up(best['value'])}**. {about_kl(best['kl'])} On four "
        f"fifths of the rows the same procedure certifies {rounded_up(fold['tightest'])}, and its posterior errs on "
        f"**{fold['test_error']:.3f}** of the last fifth."
    )
    priors = [f"Fit to {m:,} rows, λ = {number(lam)}" if m else "N(0, I)" for m, lam in table.to_numpy()[:, :2]]
    marks: list[Mark] = [
        Points("Empirical risk", table["risk"], -table.index, Style(GREY, marker="circle-open")),
        Points(
            "Hold-out bound of the prior's fit", table["holdout"], -table.index, Style(OLIVE, marker="pentagon"), 12
        ),
        Points("Certificate", table["value"], -table.index, TIGHTEST[1], 14),
    ]
    chart = ranking(priors, marks, table[["value", "holdout"]].max().max())
    display.show(result, replace(chart, x=replace(chart.x, title="Risk")), "tightest")
    columns = {
        "delta": "Share of δ",
        "rate": "Rate C",
        "rows": "Rows bounded",
        "risk": "L",
        "kl": "KL",
        "value": "Bound",
    }
    shown = pd.DataFrame({"Prior": priors}).join(table[list(columns)].rename(columns=columns).map(number))
    display.table(result, shown, "ledger")
    st.markdown(display.note("certify", "tightest"))
    with st.expander("The certified classifier"):
        st.caption("For each row, draw each weight from N(mean, sigma²), and take the sign of Σ weight·feature.")
        weights = display.compute(figures.tightest_classifier, **options)
        display.table(weights, weights.frame, "classifier")


def preview() -> None:
    if not mine:
        display.stop("Bring a table in the sidebar, and this view shows how it was read.")
    if mine.table:
        header = f"The header is line {mine.table.header}." if mine.table.header else "There is no header."
        display.sentence(f"{about_data} {header}")
    upload.reading_controls(mine)
    if mine.table:
        left, right = st.columns([3, 2])
        left.dataframe(mine.table.columns.rename(columns={"reason": "left out, as it"}), hide_index=True)
        right.dataframe(mine.table.dropped.head(10_000).rename(columns={"reason": "left out, as it"}), hide_index=True)
    if mine.layout:
        first = {column: values[:8].to_pylist() for column, values in mine.layout.columns.items()}
        st.dataframe(pd.DataFrame(first, index=pd.Index(mine.layout.lines[:8], name="line")))


st.title("Certify your data")
if state.get("certified_set") == "upload" and not upload.current():
    st.warning("A link never carries a file, so this is an example. Bring the table in the sidebar.")
    state.put(certified_set="wdbc")
with st.sidebar.container():
    upload.uploader()
    name = controls.control("certified_set", options=[*CATALOGUE, *(["upload"] if upload.current() else [])])
    if mine := upload.current() if name == "upload" else None:
        upload.target_controls(mine)
regression = bool(mine.table and mine.table.raw.is_regression) if mine else CATALOGUE[name].regression
task = "regression" if regression else "classification"
settings = controls.sidebar(
    "delta",
    folded=(
        "certified_constants",
        "seed",
        *(n for n in report.own_settings(regression, "linear") if n not in ("delta", "seed", "constants", "cap")),
    ),
)
settings["constants"] = settings.pop("certified_constants")

if refusal := upload.refusal():
    st.error(f"That file was not read, so the one before it stays: {literal(refusal)}")
dataset: Any = name
if mine and not mine.table:
    st.error(f"{literal(mine.name)} gives no certificate yet: {literal(mine.fault)}")
    preview()
    display.stop("Choose a target or a class in the sidebar, overrule a guess above, or bring another file.")
elif mine and mine.table:
    dataset, rows = mine.table, len(mine.table.raw.y)
    goal = (
        f"by regression, with losses in units of {number(dataset.target_span)}"
        if regression
        else f"= {literal(dataset.positive)} against the rest"
    )
    about_data = (
        f"{literal(mine.name)}: {rows:,} rows used and {len(dataset.dropped):,} left out. {len(dataset.features):,} of "
        f"{len(dataset.columns):,} columns predict {literal(dataset.target)} {goal}."
    )
elif store.is_available(name):
    rows, about_data = CATALOGUE[name].shape[0], f"An example, until you bring a table. Data: {CATALOGUE[name].credit}."
else:
    datasets.offer_download([name])
    display.stop("Or bring a table of your own.")
controls.views("certify_view", certificate, curves, ledger, preview)
