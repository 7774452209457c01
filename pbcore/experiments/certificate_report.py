"""A certificate in words, and as the JSON and the text of `pac-bayes certify`."""

import inspect
import textwrap
from typing import Any

import numpy as np
import pandas as pd

from pbcore.data.files.table import Table
from pbcore.experiments.certify import certify, tightest, tightest_classifier

HEADLINE = {"classification": "tightest", "regression": "maurer"}
"""Fixed in advance, since picking the best of several bounds would have to be paid for."""
OWN_SETTINGS = {"classification": ("prior_lam", "lam", "sigma2", "prior_sigma2", "split"), "regression": ("epsilon",)}


def task_of(table: pd.DataFrame) -> str:
    return "classification" if "tightest" in set(table["bound"]) else "regression"


def in_words(table: pd.DataFrame, delta: float, target_span: float | None = None) -> str:
    """The headline of `certify`'s result. Its number is rounded up."""
    value = table.loc[table["bound"] == HEADLINE[task_of(table)], "value"].item()
    chance = f"With probability {100 * (1 - delta):.12g}%" if delta >= 1e-10 else f"With probability 1 − {delta:g}"
    if value >= 1:
        return "These rows certify nothing: the bound is vacuous."
    if task_of(table) == "classification":
        return f"{chance}, this randomised classifier errs on at most {np.ceil(1000 * value) / 10:g}% of new rows."
    loss = value * (target_span or 1)
    unit = 10 ** (np.floor(np.log10(loss)) - 2)
    measure = "in the target's units" if target_span else "of the target's range"
    return (
        f"{chance}, this randomised predictor's mean absolute error on new rows is at most "
        f"{np.ceil(loss / unit) * unit:,.10g} {measure}."
    )


def assumptions(task: str) -> list[str]:
    return [
        "The rows are independent draws from one population, and new rows come from it too. Series in time, and "
        "several rows from one subject, are not like that.",
        "The settings and the seed were fixed before you saw a result. Each bound holds on its own: picking the "
        "lowest, or trying settings, must be paid for from δ.",
        "The columns were chosen, encoded and scaled with a look at all rows, which no bound pays for. Rows that "
        "lack a value were left out, so the certificate is for complete rows.",
        *(
            ["New targets lie within the range seen here, and no new row, standardised, is longer than the longest."]
            if task == "regression"
            else []
        ),
    ]


def about_kl(kl: float) -> str:
    if kl < 1:
        return f"Its KL is only {kl:.2g}: the posterior barely left its prior, so this is close to a hold-out bound."
    return f"Its posterior moved a KL of {kl:.3g} from the prior."


def _records(frame: pd.DataFrame) -> Any:
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def report(table: Table, settings: dict[str, Any]) -> dict[str, Any]:
    parameters = inspect.signature(certify).parameters
    task = "regression" if table.data.is_regression else "classification"
    names = ("delta", "constants", "seed", *OWN_SETTINGS[task])
    if unused := settings.keys() - names:
        raise ValueError(f"{min(unused)} is no setting of {task}, which the target {table.target} calls for")
    settings = {name: parameters[name].default for name in names} | settings
    bounds = certify(dataset=table, **settings)
    left_out = table.columns[table.columns["role"] == "ignore"]
    result = {
        "sentence": in_words(bounds, settings["delta"], table.target_span),
        "task": task,
        "target": table.target,
        "positive": table.positive,
        "target_span": table.target_span if task == "regression" else None,
        "header_line": table.header,
        "rows_used": len(table.data.y),
        "rows_dropped": len(table.dropped),
        "features": table.features,
        "decimal_commas": list(table.columns.loc[table.columns["decimal"] == ",", "column"]),
        "dropped_rows": _records(table.dropped),
        "dropped_columns": _records(left_out[["column", "reason"]]),
        "headline": HEADLINE[task],
        "bounds": dict(zip(bounds["bound"], bounds["value"], strict=True)),
        "assumptions": assumptions(task),
        "settings": settings,
    }
    if task == "regression":
        return result
    options = {"dataset": table} | {name: settings[name] for name in ("delta", "prior_lam", "seed")}
    return result | {"ledger": _records(tightest(**options)), "classifier": _records(tightest_classifier(**options))}


def as_text(report: dict[str, Any]) -> str:
    against = f" = {report['positive']}, against the rest" if report["positive"] is not None else ", by regression"
    header = f"The header is line {report['header_line']}." if report["header_line"] else "There is no header."
    unit = f", in units of {report['target_span']:g}" if report["target_span"] else ""
    commas = ", ".join(report["decimal_commas"])
    notes = {report["headline"]: "the certificate", "holdout": "for the single classifier fitted to the first half"}
    lines = [
        report["sentence"],
        *(about_kl(row["kl"]) for row in report.get("ledger", ()) if row["chosen"]),
        "",
        f"Target: {report['target']}{against}. {header}",
        f"Features: {', '.join(report['features'])}",
        *(f"  The column {row['column']} is left out: it {row['reason']}" for row in report["dropped_columns"]),
        *([f"  A comma marks decimals, and a point thousands, in: {commas}"] if commas else []),
        f"Rows: {report['rows_used']:,} used, {report['rows_dropped']:,} left out",
        *(f"  Line {row['line']} {row['reason']}" for row in report["dropped_rows"][:20]),
        *(["  --json lists them all"] if report["rows_dropped"] > 20 else []),
        "",
        f"Bounds with the {report['settings']['constants']} constants{unit}:",
        *(
            f"  {key:<34}{np.ceil(value * 1e4) / 1e4:.4f}  {'vacuous' if value >= 1 else notes.get(key, '')}".rstrip()
            for key, value in report["bounds"].items()
        ),
        "",
        "Assumptions:",
        *(textwrap.fill(text, 110, initial_indent="- ", subsequent_indent="  ") for text in report["assumptions"]),
    ]
    # A terminal would obey control characters from the file.
    return "".join(char if char.isprintable() or char == "\n" else "?" for char in "\n".join(lines))
