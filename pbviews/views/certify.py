"""A certificate for the visitor's own table, or for a built-in one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd

import pbcore
from pbcore import figures
from pbcore.bounds import BOUNDS
from pbcore.certify import report
from pbcore.certify.certificate import Choices, own_settings
from pbcore.certify.certificate import certificate as certify
from pbcore.certify.verdict import rounded
from pbcore.data import given
from pbcore.data.catalogue import CATALOGUE
from pbcore.data.dataset import training_size
from pbcore.data.files import cells
from pbcore.data.files.table import Table, target_of
from pbcore.data.raw import Raw
from pbcore.figures.sweeps import sizes_between
from pbviews import axes, data
from pbviews.curves import VACUOUS, caveats, formulas, promise, tightest_where
from pbviews.curves import curves as bound_curves
from pbviews.links import kind_of, link_to
from pbviews.marks import Axis, Chart, Label, Mark, Points, Rule
from pbviews.palette import GREY, INK, OLIVE, Style, bound_style
from pbviews.picture import Action, Picture, Result, Sheet, computed
from pbviews.registry import MAIN, PAGES, Controls
from pbviews.settings import READING, Settings
from pbviews.text import fixed, literal, note, number, tex

PAGE, TIGHTEST = PAGES["certify"], Style(INK, marker="star")
CURVES = ("unexpected_bernstein", "maurer_informed", "split_kl", "maurer", "holdout")
_MOST_CLASSES = 200


def _is_regression(s: Settings) -> bool:
    if s.certified_set != "upload":
        return CATALOGUE[s.certified_set].regression
    with suppress(ValueError):
        return data.table_of(s).raw.is_regression
    return False


def _controls(own: Callable[[bool, str], Sequence[str]]) -> Callable[[Settings], Controls]:
    """`own` names a view's settings, for regression or classification and a model."""

    def controls(s: Settings) -> Controls:
        sets = {key: label for key, label in kind_of("certified_set").options().items() if key != "upload" or s.upload}
        default = "upload" if s.upload else "wdbc"
        s = replace(s, certified_set=s.certified_set if s.certified_set in sets else default)
        names = [{"constants": "certified_constants"}.get(name, name) for name in own(_is_regression(s), s.model)]
        shown, folded = (
            [name for name in names if (name in ("model", "delta", "cap")) == seen] for seen in (True, False)
        )
        options, reading = (
            _file_options(s) if s.certified_set == "upload" else {},
            READING[3:] * (s.certified_set == "upload"),
        )
        chosen = [name for name in ("target", "positive") if name in options]
        panel = [name for name in reading if name in options or name not in READING[-3:]]
        return Controls(
            ("file", "certified_set", *chosen, *shown),
            folded,
            {"certified_set": default},
            {},
            options | {"certified_set": sets},
            panel,
        )

    return controls


def _file_options(s: Settings) -> dict[str, Any]:
    try:
        names, layout = data.columns_of(s), data.layout_of(s)
    except ValueError:
        return {}
    guess = target_of(layout, {"roles": {names[i]: "ignore" for i in s.ignored if i in names}})
    classes = cells.categories(layout.columns[names.get(s.target, guess)][:50_000]).categories
    options = {"target": {"": f"{guess} (guessed)"} | names} | dict.fromkeys(
        ("numbers", "categories", "ignored"), names
    )
    return options | (
        {"positive": {"": "Not chosen"} | {c: c for c in classes}} if 2 <= len(classes) <= _MOST_CLASSES else {}
    )


def _with_dataset(draw: Callable[[Settings, Any, str], Picture]) -> Callable[[Settings], Picture]:
    """Hand a view its data and a line about them. A file that gives no table shows how far it was read."""

    def view(s: Settings) -> Picture:
        if s.certified_set != "upload":
            data.chosen(s, s.certified_set)
            return draw(
                s, s.certified_set, f"An example, until you bring a table. Data: {CATALOGUE[s.certified_set].credit}."
            )
        try:
            table = data.table_of(s)
        except ValueError as error:
            advice = "Choose a target or a class in the sidebar, correct a guess under Options, or bring another file."
            cause = (
                str(error)
                .replace("positive must name one of them", "one of them must be chosen")
                .replace("--encoding", "encoding")
            )
            return Picture(
                words=advice, warnings=[literal(f"This file gives no certificate yet: {cause}.")], sheets=_first_rows(s)
            )
        goal = "by regression" if table.raw.is_regression else f"= {table.positive} against the rest"
        about = (
            f"{table.name}: {len(table.raw.y):,} rows used and {len(table.dropped):,} left out. "
            f"{len(table.features):,} of {len(table.columns):,} columns predict {table.target} {goal}."
        )
        return draw(s, table, literal(about))

    view.__name__ = draw.__name__
    return view


def _first_rows(s: Settings) -> list[Sheet]:
    with suppress(ValueError):
        layout = data.layout_of(s)
        first = pd.DataFrame({name: values[:8].to_pylist() for name, values in list(layout.columns.items())[:100]})
        return [Sheet("first-rows", pd.concat([pd.Series(layout.lines[:8], name="line"), first], axis=1))]
    return []


def _ranking(name: str, result: Result, rows: Sequence[str], marks: Sequence[Mark], x_axis: Axis) -> Chart:
    """One row for each name, from the top down."""
    return Chart(
        name, result, x_axis, Axis("", (0.4 - len(rows), 1), ticks={-i: row for i, row in enumerate(rows)}), marks
    )


@PAGE.view("The certificate", _controls(own_settings))
@_with_dataset
def certificate(s: Settings, dataset: Any, about: str) -> Picture:
    choices = Choices(
        s.delta,
        s.certified_constants,
        s.seed,
        s.lam,
        s.sigma2,
        s.prior_sigma2,
        s.split,
        s.prior_lam,
        s.epsilon,
        s.model,
        s.cap,
    )
    found, raw = certify(dataset, choices), given.unprepared(dataset)
    assert isinstance(raw, Raw)
    result, verdict = Result(found.bounds, figures.certify, {"dataset": dataset} | choices._asdict()), found.verdict
    table = found.bounds.assign(
        value=found.bounds["value"] * raw.span, risk=found.bounds["risk"] * raw.span
    ).sort_values("value")
    top = axes.round_range(
        [1.15 * verdict.baseline, 1.15 * verdict.value, min(1.15 * table["value"].max(), 3 * verdict.baseline)],
        tight=True,
    )[1]
    marks: list[Mark] = [Rule(f"baseline {rounded(verdict.baseline)}", "x", verdict.baseline)]
    names = []
    for i, (index, row) in enumerate(table.iterrows()):
        label, style = (
            (BOUNDS[row["bound"]].label, bound_style(row["bound"])) if index else ("The certificate", TIGHTEST)
        )
        at, words = min(row["value"], 0.98 * top), rounded(row["value"], up=True) + ", vacuous" * row["vacuous"]
        marks += [
            Points(label, [at], [-i], style, 11 if index else 17, label),
            Label(f" {words} ", at, -i, "middle left" if at > 0.85 * top else "middle right", label),
        ]
        names.append(label)
    x_axis = Axis(
        "Bound on the mean capped error, in the target's units" if raw.is_regression else "Bound on the error rate",
        (0, top),
    )
    others = "Each other bound is about its own predictor, and holds on its own." * (len(table) > 1)
    slides = f"They cap each error at {number(s.cap or raw.span)}." * (raw.is_regression and len(table) > 1)
    return Picture(
        f"**{literal(verdict.sentence)}**",
        literal(f"For comparison, {verdict.comparison}. " * verdict.beats_baseline + report.kind_of_bound(found)),
        [_ranking("certificate", result, names, marks, x_axis)],
        [about, others, slides],
        formulas(list(found.bounds["bound"][1:])),
        "\n".join(["**It assumes that:**", *(f"- {text}" for text in report.ASSUMPTIONS)]),
        [
            Sheet(
                "certificate-table",
                table.drop(columns=["vacuous", "baseline"]).round(4),
                result,
                "Every bound's numbers",
            ),
            Sheet("predictor", found.predictor, None, "The certified predictor's features"),
        ],
        warnings=[
            literal(text.replace(", as with --positive", ", such as").replace("--", ""))
            for text in report.warnings(raw, dataset if isinstance(dataset, Table) else None)
        ],
    )


@PAGE.view(
    "Against n",
    _controls(
        lambda regression, _: [n for n in own_settings(regression, "linear") if n not in ("model", "cap", "prior_lam")]
    ),
)
@_with_dataset
def curves(s: Settings, dataset: Any, about: str) -> Picture:
    largest, constants = training_size(len(given.unprepared(dataset).y)), s.certified_constants
    sizes, credit = (
        sizes_between(min(largest, max(20, largest // 40 * 2)), largest),
        data.chosen(s, s.certified_set).credit,
    )
    if _is_regression(s):
        result = computed(
            figures.regression_curves,
            sizes=sizes,
            dataset=dataset,
            epsilon=s.epsilon,
            delta=s.delta,
            constants=constants,
            seed=s.seed,
        )
        link = link_to(
            "regression",
            regression_set=s.certified_set,
            constants=constants,
            delta=s.delta,
            seed=s.seed,
            epsilon=s.epsilon,
        )
    else:
        result = computed(
            pbcore.sweep, n=sizes, dataset=dataset, runs=5, bounds=CURVES, constants=constants, **s.learner()
        )
        learner = {name: getattr(s, name) for name in ("delta", "seed", "lam", "sigma2", "prior_sigma2", "split")}
        link = link_to(MAIN, classification_set=s.certified_set, constants=constants, bounds=CURVES, **learner)
    marks = [*bound_curves(result.frame, risk_name="Held-out error"), VACUOUS]
    y_axis = axes.of_risk("Bound on the true risk", marks)
    return Picture(
        promise(s.delta, "scaled loss" if _is_regression(s) else "error"),
        tightest_where(result.frame),
        [Chart("certificate-against-n", result, axes.of_n(sizes, log=True), y_axis, marks, labelled=True, edges=True)],
        ["Means over five folds.", *caveats(result.frame), about if s.certified_set == "upload" else "", credit],
        actions=[Action("Explore with all controls", link)],
    )


@PAGE.view("The ledger", _controls(lambda *_: ("delta", "prior_lam", "seed")))
@_with_dataset
def ledger(s: Settings, dataset: Any, about: str) -> Picture:
    if _is_regression(s):
        return Picture(words="The ledger is for classification. In regression, all of δ goes to one hold-out bound.")
    result, weights, fold = (
        computed(function, dataset=dataset, delta=s.delta, prior_lam=s.prior_lam, seed=s.seed)
        for function in (figures.tightest, figures.tightest_classifier, figures.tightest_on_fold)
    )
    table, tested = result.frame, fold.frame.iloc[0]
    best, priors = (
        table[table["chosen"]].iloc[0],
        [f"Fit to {m:,} rows, λ = {number(lam)}" if m else "N(0, I)" for m, lam in table.to_numpy()[:, :2]],
    )
    marks: list[Mark] = [
        Points("Empirical risk", table["risk"], -table.index, Style(GREY, marker="circle-open")),
        Points(
            "Hold-out bound of the prior's fit", table["holdout"], -table.index, Style(OLIVE, marker="pentagon"), 12
        ),
        Points("Certificate", table["value"], -table.index, TIGHTEST, 14),
        Label(
            f" {rounded(best['value'], up=True)}, at KL = {best['kl']:.2f}",
            best["value"],
            -int(table["chosen"].argmax()),
            "middle right",
            "Certificate",
        ),
    ]
    columns = {
        "delta": "Share of δ",
        "rate": "Rate C",
        "rows": "Rows scored",
        "risk": "L",
        "kl": "KL",
        "value": "Bound",
    }
    shown = pd.DataFrame({"Prior": priors}).join(
        table[list(columns)].rename(columns=columns).round({"KL": 4}).map(number)
    )
    return Picture(
        rf"{len(table)} priors share δ: ${len(table)} \times {tex(best['delta'])} = {tex(s.delta)}$. "
        r"All their bounds hold at once, so the lowest does.",
        f"The lowest is **{rounded(best['value'], up=True)}**. {report.about_kl(best['kl'])}",
        [
            _ranking(
                "tightest",
                result,
                priors,
                marks,
                Axis("Risk", axes.round_range(1.3 * table[["value", "holdout"]].to_numpy(), tight=True)),
            )
        ],
        [
            f"On four fifths of the rows the same procedure certifies {rounded(tested['tightest'], up=True)}, and its "
            f"posterior errs on {fixed(tested['test_error'])} of the last fifth.",
            about,
        ],
        text=note("certify", "tightest"),
        sheets=[
            Sheet("ledger", shown, result),
            Sheet(
                "classifier",
                weights.frame,
                weights,
                "The certified classifier",
                "Draw each weight from N(mean, sigma²), and take the sign of Σ weight·feature.",
            ),
        ],
    )


@PAGE.view("How the file was read", _controls(lambda *_: ()))
@_with_dataset
def preview(s: Settings, dataset: Any, about: str) -> Picture:
    if not isinstance(dataset, Table):
        return Picture(words="Bring a table in the sidebar, and this view shows how it was read.")
    header, reasons = (
        f"The header is line {dataset.header}." if dataset.header else "There is no header.",
        {"reason": "left out, as it"},
    )
    sheets = [
        Sheet("columns", dataset.columns.rename(columns=reasons)),
        Sheet("rows-left-out", dataset.dropped.rename(columns=reasons)),
    ]
    return Picture(
        words=f"{about} {header} To correct a guess, open Options.",
        sheets=[*_first_rows(s), *(sheet for sheet in sheets if len(sheet.shown))],
    )
