"""A file as a raw table, with an account of how it was read."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from pbcore.arrays import MAX_CELLS, MAX_COLUMNS, Array
from pbcore.data.features import most_levels
from pbcore.data.files import cells
from pbcore.data.files.footer import without_summaries
from pbcore.data.files.formats import read_layout
from pbcore.data.files.layout import Layout
from pbcore.data.files.roles import ROLES, guess, is_numeric
from pbcore.data.raw import Raw

LEAST_ROWS = 10
INCOMPLETE = ("fill", "drop")
_SAMPLE_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Table:
    """What `read_table` returns. Pass it as `dataset`."""

    raw: Raw
    target: str
    positive: str | None
    """The class that is coded 1, or None for regression."""
    header: int
    columns: pd.DataFrame
    """Each column's role, the reason if it is left out, and for numbers the decimal mark."""
    dropped: pd.DataFrame
    """Each row that is left out: its line, and the reason."""
    lines: Array
    """The line of each row that is kept."""
    selection: str
    """"complete" or "readable" if rows were left out for their features, so that a certificate is for such rows."""
    doubtful_encoding: str
    options: dict[str, Any]
    """The arguments that read it this way."""
    name: str = "table.csv"

    @property
    def features(self) -> list[str]:
        return list(self.raw.columns)

    @property
    def target_span(self) -> float:
        """For regression: a loss of 1 is this much in the target's own units."""
        return self.raw.span


def read_table(
    file: str | os.PathLike[str] | bytes,
    *,
    target: str | None = None,
    positive: str | None = None,
    roles: Mapping[str, str] | None = None,
    header: int | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    incomplete: str = "fill",
) -> Table:
    """Read a table from delimited text, an xlsx workbook, or an ARFF or LIBSVM file.

    Parameters
    ----------
    file : path or bytes
    target : str, optional
        The column to predict, by name or number. The default is the last, and in LIBSVM the label.
        Two classes give classification, and numbers regression.
    positive : str, optional
        The class to set against the rest.
    roles : mapping, optional
        "number", "category" or "ignore" for a column, in place of the guess.
    header : int, optional
        The header's line, or 0 for none.
    decimal : {".", ","}, optional
    sheet : str, optional
        The default is the first that holds a table.
    encoding : str, optional
        Needed for text that is neither Unicode nor Windows-1252.
    incomplete : {"fill", "drop"}
        Whether a row with a gap among its features is kept.

    Returns
    -------
    Table
        To pass as `dataset`. It has `target`, `positive`, `features`, `target_span`, `columns` and `dropped`.

    Examples
    --------
    >>> table = read_table(b"mass;ripe\\n" + b"1,5;no\\n2,5;yes\\nNA;yes\\n" * 5)
    >>> table.features, table.target, table.positive
    (['mass'], 'ripe', 'yes')
    """
    options = {"target": target, "positive": positive, "roles": roles, "header": header, "decimal": decimal}
    options |= {"sheet": sheet, "encoding": encoding, "incomplete": incomplete}
    return interpret(read_layout(file, header, sheet, encoding), options)


def interpret(found: Layout, options: Mapping[str, Any]) -> Table:
    """Give the columns their roles, and drop the rows that cannot be used."""
    options = {name: value for name, value in options.items() if value not in (None, {})}
    if options.get("decimal", ".") not in (".", ","):
        raise ValueError(f"decimal must be a point or a comma, got {options['decimal']!r:.20}")
    if (incomplete := options.get("incomplete", "fill")) not in INCOMPLETE:
        raise ValueError(f"incomplete must be fill or drop, got {incomplete!r:.20}")
    target, given = target_of(found, options), _given_roles(found, options)
    if given.get(target) == "ignore":
        raise ValueError(f"the column {target} cannot be both the target and left out")
    marks = (
        dict.fromkeys(found.columns, options["decimal"])
        if "decimal" in options
        else cells.decimal_marks(_samples(found))
    )
    found = without_summaries(found, marks)
    samples = _samples(found)

    roles = {name: guess(name, found.columns[name], samples[name], marks[name], incomplete) for name in samples}
    roles[target] = "number" if is_numeric(samples[target], marks[target]) else "category", ""
    roles |= {
        name: (role, "was left out by you" * (role == "ignore")) for name, role in {**found.declared, **given}.items()
    }
    values = {
        name: cells.numbers(column, marks[name]) if roles[name][0] == "number" else cells.categories(column)
        for name, column in ({target: found.columns[target]} | found.columns).items()
        if roles[name][0] != "ignore"
    }
    decimals = [marks[name] * (roles[name][0] == "number") for name in samples]

    kept, dropped = _usable_rows(found, values, target, incomplete)
    for_features = np.any(~kept & pd.notna(values[target]))
    if not kept.all():
        values = {name: column[kept] for name, column in values.items()}
    y, positive, other = _target(target, values.pop(target), options.get("positive"))
    roles[target] = "target", ""
    for name, reason in _unusable_columns(values, given).items():
        roles[name] = "ignore", reason
        del values[name]
    if not values:
        reasons = "; ".join(f"{name} {reason}" for name, (_, reason) in list(roles.items())[:8] if reason)
        raise ValueError(f"no column is left to learn from: {reasons}")
    columns = pd.DataFrame([(name, *roles[name]) for name in samples], columns=["column", "role", "reason"])
    selection = ("complete" if incomplete == "drop" else "readable") if for_features else ""
    return Table(
        Raw(values, y, (other, positive or "")), target, positive, found.header, columns.assign(decimal=decimals),
        dropped, found.lines[kept], selection, found.encoding, dict(options),
    )  # fmt: skip


def _samples(found: Layout) -> dict[str, pa.Array]:
    picked = np.sort(np.random.default_rng(0).permutation(len(found.lines))[:_SAMPLE_ROWS])
    return {name: column.take(picked) for name, column in found.columns.items()}


def target_of(found: Layout, options: Mapping[str, Any]) -> str:
    """The column that is named, or else the last that the user has not left out."""
    if options.get("target") is not None:
        return _column_named("target", options["target"], found)
    given = _given_roles(found, options)
    return found.target or max(reversed(found.columns), key=lambda name: given.get(name) != "ignore")


def _given_roles(found: Layout, options: Mapping[str, Any]) -> dict[str, str]:
    roles = options.get("roles") or {}
    if not isinstance(roles, Mapping) or any(role not in ROLES for role in roles.values()):
        raise ValueError(f"roles must map columns to one of {', '.join(ROLES)}; got {roles!r:.80}")
    return {_column_named("each column in roles", name, found): role for name, role in roles.items()}


def _column_named(parameter: str, name: object, found: Layout) -> str:
    names = {str(i): column for i, column in enumerate(found.columns, 1)}
    names |= {column.casefold(): column for column in found.columns}
    if (key := cells.tidy(str(name)).casefold()) not in names:
        hint = f". The file was read as {found.encoding}: if that garbles it, give its --encoding" * bool(
            found.encoding
        )
        raise ValueError(f"{parameter} must be one of the columns, {_some(list(found.columns))}; got {name}{hint}")
    return names[key]


def _some(names: list[str]) -> str:
    return ", ".join(name[:40] for name in names[:20]) + (f" and {len(names) - 20:,} more" if len(names) > 20 else "")


def _usable_rows(found: Layout, values: Mapping[str, Any], target: str, incomplete: str) -> tuple[Array, pd.DataFrame]:
    """A word among numbers is a fault, unless it recurs or is a dash or the like: then it marks a gap."""
    kept, dropped = np.ones(len(found.lines), dtype=bool), dict(found.dropped)
    for name, column in values.items():
        if not (lacking := np.flatnonzero(pd.isna(column))).size:
            continue
        text = cells.labels(found.columns[name].take(pa.array(lacking))).to_pandas()
        if incomplete == "fill" and name != target:
            text = text[~text.duplicated(keep=False) & text.str.contains(r"\w", na=False)]
        for row, cell in zip(lacking[text.index].tolist(), text, strict=True):
            reason = f"has no {name}" if pd.isna(cell) else f"has no number in {name}: {cell:.40}"
            dropped.setdefault(int(found.lines[row]), reason)
            kept[row] = False
    if kept.sum() < LEAST_ROWS:
        example = f"; line {min(dropped)} {dropped[min(dropped)]}" if dropped else ""
        raise ValueError(f"the table needs {LEAST_ROWS} complete rows, and has {kept.sum()}{example}")
    return kept, pd.DataFrame(sorted(dropped.items()), columns=["line", "reason"])


def _unusable_columns(values: Mapping[str, Any], given: Mapping[str, str]) -> dict[str, str]:
    """Those that never vary, and the widest categories until the features fit the limits."""
    reasons, widths = {}, {}
    for name, column in values.items():
        gaps, size = pd.isna(column), len(column)
        if gaps.all() or (not gaps.any() and (column == column[0]).all()):
            reasons[name] = "is empty" if gaps.all() else "has one value only"
        else:
            widths[name] = most_levels(column) + int(gaps.any())
    while (width := sum(widths.values())) and width > min(MAX_COLUMNS, MAX_CELLS // size):
        widest = max(widths, key=widths.__getitem__)
        if widest in given or widths[widest] <= 100:
            raise ValueError(
                f"encoded, the table has {size:,} rows and {width:,} columns, of which {widest} makes "
                f"{widths[widest]:,}; the limits are {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells"
            )
        reasons[widest] = f"has {widths.pop(widest):,} levels, which is past the limit on columns or cells"
    return reasons


def _target(name: str, column: Any, positive: object) -> tuple[Array, str | None, str]:
    """The labels, the class that is coded 1, and a name for the rest. For regression, the numbers."""
    numeric = isinstance(column, np.ndarray)
    levels = np.unique(column) if numeric else sorted(column.unique())
    if numeric and len(levels) > 2 and positive is None:
        return column, None, ""
    classes = {f"{level:.15g}" if numeric else level: level for level in levels}
    if len(classes) < 2:
        raise ValueError(
            f"in the {len(column):,} usable rows the target {name} has one class only, {_some(list(classes))}: "
            "choose another target"
        )
    chosen = list(classes)[-1] if positive is None else cells.labels(pa.array([str(positive)]))[0].as_py() or ""
    if numeric and positive is not None:
        chosen = f"{cells.numbers(pa.array([chosen]), ',' if ',' in chosen else '.')[0]:.15g}"
    if chosen not in classes or (positive is None and len(classes) > 2):
        raise ValueError(
            f"the target {name} has {len(classes):,} classes, so positive must name one of them to set against the "
            f"rest: {_some(list(classes))}"
        )
    other = min(classes.keys() - {chosen}) if len(classes) == 2 else f"not {chosen}"
    return np.asarray(column == classes[chosen]), chosen, other
