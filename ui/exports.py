"""The files that a visitor can take away. Users' text stays text in each."""

import json
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

import pandas as pd

from ui import plotly_figure
from ui.marks import Chart
from ui.result import VERSION, Result
from ui.text import asset

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv(result: Result) -> str:
    """The last column holds the record, once, so that the file stays a plain table."""
    frame = result.frame
    if result.pinned:
        frame = pd.concat([frame.assign(pinned=False), result.pinned.frame.assign(pinned=True)])
    frame = frame.reset_index(drop=True).assign(made_by=pd.Series([result.record()]))
    return frame.map(_not_a_formula).to_csv(index=False)


def _not_a_formula(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def script(result: Result) -> str:
    lines = [f'"""Recompute the numbers behind a figure of {VERSION}."""', "", "import pbcore", ""]
    lines += [f"table = {result.call(lines=True)}"]
    lines += [f"pinned = {result.pinned.call(lines=True)}"] if result.pinned else []
    return "\n".join([*lines, 'print(table.to_csv(index=False), end="")', ""])


def html(result: Result, chart: Chart) -> str:
    """One file, with the dashboard's own chart script and Plotly inside it."""
    return Template(asset("export.html")).substitute(
        title=escape(plotly_figure.description(chart)),
        record=escape(result.record()),
        style=asset("chart.css"),
        plotly=(files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8"),
        chart=asset("chart.js") + asset("player.js"),
        data=json.dumps(plotly_figure.payload(chart)).replace("<", "\\u003c"),
    )


def latex(result: Result, shown: pd.DataFrame) -> str:
    from pylatexenc.latexencode import RULE_DICT, UnicodeToLatexConversionRule, UnicodeToLatexEncoder

    raised = {
        ord(high): rf"\ensuremath{{{{}}^{{{low}}}}}" for high, low in zip("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789", strict=True)
    }
    others = {ord("−"): r"\ensuremath{-}", ord("|"): r"\textbar{}", ord('"'): "''"}
    encoder = UnicodeToLatexEncoder(
        conversion_rules=[UnicodeToLatexConversionRule(RULE_DICT, raised | others), "defaults"],
        unknown_char_policy="unihex",
        unknown_char_warning=False,
    )

    def row(cells: Any) -> str:
        texts = ("" if pd.isna(cell) else f"{cell:.6g}" if isinstance(cell, float) else str(cell) for cell in cells)
        # The braces keep a leading [ or * from being read as part of the \\ before it.
        return " & ".join(f"{{{encoder.unicode_to_latex(' '.join(text.split()))}}}" for text in texts) + r" \\"

    alignment = "".join("r" if pd.api.types.is_numeric_dtype(kind) else "l" for kind in shown.dtypes)
    head = [
        f"% {result.record()}",
        r"% Some accents need \usepackage[T1]{fontenc}.",
        rf"\begin{{tabular}}{{{alignment}}}",
    ]
    body = [r"\hline", row(shown.columns), r"\hline", *map(row, shown.itertuples(index=False)), r"\hline"]
    return "\n".join([*head, *body, r"\end{tabular}", ""])
