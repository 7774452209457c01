"""What a table's certificate assumes and warns of, and the JSON and the text of `pac-bayes certify`."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd

from pbcore.arguments import defaults_of
from pbcore.bounds import BOUNDS
from pbcore.certify.certificate import Certificate, Choices, certificate, own_settings
from pbcore.certify.table import certify
from pbcore.certify.verdict import rounded
from pbcore.data.files.table import Table
from pbcore.data.raw import Raw

_MANY_COPIES = 0.05
_FEW_VALUES = 10

ASSUMPTIONS = (
    "The rows are independent draws from one population, and new rows come from it too. Series in time, and "
    "several rows from one subject, are not like that.",
    "The model, the settings and the seed were fixed before you saw a result. Each bound holds on its own: picking "
    "the lowest, or trying settings, must be paid for from δ.",
    "What each column is (a number, a category, an identifier) is taken as known. All else about the columns was "
    "learnt from rows that the bound does not score.",
)


def kind_of_bound(result: Certificate) -> str:
    headline, rows = result.bounds.iloc[0], f"{result.verdict.rows_scored:,} scored rows"
    if result.ledger is None:
        return f"It is a hold-out bound, not a PAC-Bayes bound: fitted to {len(result.unscored):,} rows, with {rows}."
    return f"It is a PAC-Bayes bound, on {rows}. {about_kl(headline['kl'])}"


def about_kl(kl: float) -> str:
    if kl < 1:
        size = "under 0.01" if kl < 0.01 else f"only {kl:.2g}"
        return f"Its KL is {size}: the posterior barely left its prior, so it is close to a hold-out bound."
    return f"Its posterior moved a KL of {kl:.3g} from the prior."


def warnings(data: Raw, table: Table | None = None) -> list[str]:
    found = []
    if (copies := data.copies()) > max(_MANY_COPIES * len(data.y), 5):
        found.append(
            f"{copies:,} of the {len(data.y):,} rows are duplicates of others. If they are copies, and not separate "
            "cases that happen to agree, the guarantee is void: remove them."
        )
    if table and data.is_regression and len(values := np.unique(data.y)) <= _FEW_VALUES and not (values % 1).any():
        found.append(
            f"The target takes only the values {', '.join(f'{value:g}' for value in values)}, which may be classes. "
            f"To treat them so, set one against the rest, as with --positive {values[-1]:g}."
        )
    if table and table.doubtful_encoding:
        found.append(f"The file was read as {table.doubtful_encoding}. If that garbles its names, give its --encoding.")
    return found


def _records(frame: pd.DataFrame) -> Any:
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def as_json(table: Table, settings: dict[str, Any]) -> dict[str, Any]:
    choices, regression = Choices(**defaults_of(certify) | settings), table.raw.is_regression
    task, model = "regression" if regression else "classification", choices.model
    if unused := settings.keys() - own_settings(regression, "linear"):
        raise ValueError(f"{min(unused)} is no setting of {task}, which the target {table.target} calls for")
    if unused := settings.keys() - (names := own_settings(regression, model)):
        raise ValueError(f"{min(unused)} is a setting of the linear model, not of {model}")
    result = certificate(table, choices)
    verdict, left_out = result.verdict, table.columns[table.columns["role"] == "ignore"]
    gaps = {name: int(pd.Series(column).isna().sum()) for name, column in table.raw.columns.items()}
    report = {
        "sentence": verdict.sentence,
        "value": verdict.value,
        "baseline": verdict.baseline,
        "comparison": verdict.comparison,
        "kind": kind_of_bound(result),
        "cap": verdict.cap,
        "warnings": warnings(table.raw, table),
        "task": task,
        "target": table.target,
        "positive": table.positive,
        "target_span": table.target_span if regression else None,
        "header_line": table.header,
        "rows_used": len(table.raw.y),
        "rows_scored": verdict.rows_scored,
        "rows_dropped": len(table.dropped),
        "features": table.features,
        "gaps": {name: count for name, count in gaps.items() if count},
        "decimal_commas": list(table.columns.loc[table.columns["decimal"] == ",", "column"]),
        "dropped_rows": _records(table.dropped),
        "dropped_columns": _records(left_out[["column", "reason"]]),
        "headline": result.bounds["bound"][0],
        "bounds": dict(zip(result.bounds["bound"], result.bounds["value"], strict=True)),
        "unproved": [key for key in result.bounds["bound"] if key in BOUNDS and not BOUNDS[key].proved],
        "assumptions": list(ASSUMPTIONS),
        "settings": {name: getattr(choices, name) for name in names},
    }
    if model != "linear":
        recipe = {"estimator": result.estimator, "features": _records(result.predictor)}
        return report | {"recipe": recipe | {"lines": table.lines[result.unscored].tolist()}}
    if result.ledger is None:
        return report | {"predictor": _records(result.predictor)}
    return report | {"ledger": _records(result.ledger), "classifier": _records(result.predictor)}


def _list_of_bounds(report: dict[str, Any]) -> list[str]:
    if len(report["bounds"]) == 1:
        return []
    span, notes = report["target_span"], {"holdout": "for the single classifier fitted to the first half"}
    ceiling = (report["settings"].get("cap") or span or 1) / (span or 1)
    lines = [f"Bounds with the {report['settings']['constants']} constants:"]
    for key, value in report["bounds"].items():
        shown = rounded(value * span, 4, up=True) if span else f"{np.ceil(value * 1e4) / 1e4:.4f}"
        note = f"the slides' predictor, with errors capped at {ceiling * span:,.4g}" if span else notes.get(key, "")
        note = "the certificate" if key == report["headline"] else "vacuous" if value >= ceiling else note
        note = "yours, and unproved" if key in report["unproved"] else note
        lines.append(f"  {key:<34}{shown:<8}{note}".rstrip())
    return [*lines, ""]


def as_text(report: dict[str, Any]) -> str:
    against = f" = {report['positive']}, against the rest" if report["positive"] is not None else ", by regression"
    header = f"The header is line {report['header_line']}." if report["header_line"] else "There is no header."
    commas, gaps = ", ".join(report["decimal_commas"]), ", ".join(f"{k} ({v:,})" for k, v in report["gaps"].items())
    lines = [
        report["sentence"],
        *([f"It beats the baseline: {report['comparison']}."] if report["value"] < report["baseline"] else []),
        report["kind"],
        *(f"Warning: {warning}" for warning in report["warnings"]),
        "",
        f"Target: {report['target']}{against}. {header}",
        f"Features: {', '.join(report['features'])}",
        *(f"  Left out: {row['column']}, which {row['reason']}" for row in report["dropped_columns"]),
        *([f"  A comma marks decimals, and a point thousands, in: {commas}"] if commas else []),
        *([f"  Gaps are filled and flagged in: {gaps}"] if gaps else []),
        f"Rows: {report['rows_used']:,} used, {report['rows_dropped']:,} left out",
        *(f"  Line {row['line']} {row['reason']}" for row in report["dropped_rows"][:20]),
        *(["  --json lists them all"] if report["rows_dropped"] > 20 else []),
        "",
        *_list_of_bounds(report),
        "Assumptions:",
        *(textwrap.fill(text, 110, initial_indent="- ", subsequent_indent="  ") for text in report["assumptions"]),
    ]
    # A terminal would obey control characters from the file.
    return "\n".join("".join(c if c.isprintable() or c == "\n" else "?" for c in line) for line in lines)
