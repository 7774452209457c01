"""A file as a data set, with an account of how it was read."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from pbcore.arrays import MAX_CELLS, MAX_COLUMNS, Array
from pbcore.data.dataset import Dataset, within_unit_ball
from pbcore.data.files import cells
from pbcore.data.files.layout import Layout, layout
from pbcore.data.files.roles import ROLES, guess, is_numeric
from pbcore.data.files.rows import require_small, rows

LEAST_ROWS = 10
_SAMPLE_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Table:
    """What `read_table` returns. Pass it as `dataset`."""

    data: Dataset
    target: str
    positive: str | None
    """The class that is coded 1, or None for regression."""
    target_span: float
    """For regression: a loss of 1 is this much in the target's own units."""
    header: int
    columns: pd.DataFrame
    """Each column's role, the reason if it is left out, and for numbers the decimal mark."""
    dropped: pd.DataFrame
    """Each row that is left out: its line, and the reason."""
    encoding: pd.DataFrame
    """For each encoded feature, its column and level, and the centre and scale that standardise it."""
    options: dict[str, Any]
    """The arguments that read it this way."""
    name: str = "table.csv"

    @property
    def features(self) -> list[str]:
        return list(self.columns.loc[self.columns["role"].isin(["number", "category"]), "column"])


def read_table(
    file: str | os.PathLike[str] | bytes,
    *,
    target: str | None = None,
    positive: str | None = None,
    roles: Mapping[str, str] | None = None,
    header: int | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read a CSV, TSV or xlsx file, given by its path or its bytes.

    `target` is the last column unless named. Two classes give classification and numbers regression; `positive`
    sets one class against the rest. The others overrule guesses: `roles` maps a column to "number", "category" or
    "ignore", `header` is the header's line (0 for none), and `decimal` is "." or ",".
    """
    options = {"target": target, "positive": positive, "roles": roles, "header": header, "decimal": decimal}
    return interpret(read_layout(file, header, sheet), options | {"sheet": sheet})


def read_layout(file: str | os.PathLike[str] | bytes, header: int | None, sheet: str | None) -> Layout:
    if header is not None and not (isinstance(header, int | np.integer) and header >= 0):
        raise ValueError(f"header must be the number of a line, or 0 for none; got {header!r:.40}")
    if not isinstance(file, str | os.PathLike | bytes):
        raise ValueError(f"file must be a path or bytes, got {type(file).__name__}")
    if not isinstance(file, bytes):
        try:
            require_small(Path(file).stat().st_size)
            file = Path(file).read_bytes()
        except OSError as error:
            raise ValueError(f"the file {file!s} cannot be read: {error.strerror}") from None
    return layout(rows(file, sheet), header)


def interpret(found: Layout, options: Mapping[str, Any]) -> Table:
    """Give the columns their roles, drop the rows that lack a value, and encode the rest."""
    options = {name: value for name, value in options.items() if value not in (None, {})}
    if options.get("decimal", ".") not in (".", ","):
        raise ValueError(f"decimal must be a point or a comma, got {options['decimal']!r:.20}")
    picked = np.sort(np.random.default_rng(0).permutation(len(found.lines))[:_SAMPLE_ROWS])
    samples = {name: column.take(picked) for name, column in found.columns.items()}
    target, given = target_of(found, options), _given_roles(found, options)
    if given.get(target) == "ignore":
        raise ValueError(f"the column {target} cannot be both the target and left out")
    marks = dict.fromkeys(samples, options["decimal"]) if "decimal" in options else cells.decimal_marks(samples)

    roles = {name: guess(name, samples[name], found.columns[name][:_SAMPLE_ROWS], marks[name]) for name in samples}
    roles[target] = "number" if is_numeric(samples[target], marks[target]) else "category", ""
    roles |= {name: (role, "was left out by you" * (role == "ignore")) for name, role in given.items()}
    values = {
        name: cells.numbers(column, marks[name]) if roles[name][0] == "number" else cells.categories(column)
        for name, column in ({target: found.columns[target]} | found.columns).items()
        if roles[name][0] != "ignore"
    }

    numeric = {name for name, (role, _) in roles.items() if role == "number"}
    kept, dropped = _complete_rows(found, values)
    if not kept.all():
        values = {name: column[kept] for name, column in values.items()}
    y, positive, span = _target(target, values.pop(target), options.get("positive"))
    roles[target] = "target", ""
    for name in [name for name, column in values.items() if (column == column[0]).all()]:
        roles[name] = "ignore", "has one value only"
        del values[name]
    columns = pd.DataFrame([(name, *roles[name]) for name in samples], columns=["column", "role", "reason"])
    columns["decimal"] = [marks[name] if name in numeric else "" for name in samples]
    if not values:
        reasons = "; ".join(f"{name} {reason}" for name, (_, reason) in list(roles.items())[:8] if reason)
        raise ValueError(f"no column is left to learn from: {reasons}")
    x, encoding = _encoded(values, len(y), intercept=positive is not None)
    data = Dataset(within_unit_ball(x) if positive is None else x, y)
    return Table(data, target, positive, span, found.header, columns, dropped, encoding, dict(options))


def target_of(found: Layout, options: Mapping[str, Any]) -> str:
    """The column that is named, or else the last that the user has not left out."""
    if options.get("target") is not None:
        return _column_named("target", options["target"], found)
    given = _given_roles(found, options)
    return max(reversed(found.columns), key=lambda name: given.get(name) != "ignore")


def _given_roles(found: Layout, options: Mapping[str, Any]) -> dict[str, str]:
    roles = options.get("roles") or {}
    if not isinstance(roles, Mapping) or any(role not in ROLES for role in roles.values()):
        raise ValueError(f"roles must map columns to one of {', '.join(ROLES)}; got {roles!r:.80}")
    return {_column_named("each column in roles", name, found): role for name, role in roles.items()}


def _column_named(parameter: str, name: object, found: Layout) -> str:
    names = {column.casefold(): column for column in found.columns}
    if (key := cells.tidy(str(name)).casefold()) not in names:
        raise ValueError(f"{parameter} must be one of the columns, {_some(list(found.columns))}; got {name}")
    return names[key]


def _some(names: list[str]) -> str:
    return ", ".join(name[:40] for name in names[:20]) + (f" and {len(names) - 20:,} more" if len(names) > 20 else "")


def _complete_rows(found: Layout, values: Mapping[str, Any]) -> tuple[Array, pd.DataFrame]:
    kept, dropped = np.ones(len(found.lines), dtype=bool), dict(found.dropped)
    for name, column in values.items():
        if (lacking := np.flatnonzero(kept & pd.isna(column))).size:
            text = cells.labels(found.columns[name].take(pa.array(lacking))).to_pylist()
            for line, cell in zip(found.lines[lacking].tolist(), text, strict=True):
                dropped[line] = f"has no {name}" if cell is None else f"has no number in {name}: {cell:.40}"
            kept[lacking] = False
    table = pd.DataFrame(sorted(dropped.items()), columns=["line", "reason"])
    if kept.sum() < LEAST_ROWS:
        example = f"; line {min(dropped)} {dropped[min(dropped)]}" if dropped else ""
        raise ValueError(f"the table needs {LEAST_ROWS} complete rows, and has {kept.sum()}{example}")
    return kept, table


def _target(name: str, column: Any, positive: object) -> tuple[Array, str | None, float]:
    """The labels and the class that is coded 1. For regression, numbers in [−½, ½] and the length of that range."""
    numeric = isinstance(column, np.ndarray)
    levels = np.unique(column) if numeric else sorted(column.unique())
    if numeric and len(levels) > 2 and positive is None:
        # The model has no intercept, so 0 must be a fair guess.
        centred = column - np.median(column)
        span = 2 * np.abs(centred).max()
        return centred / span, None, float(span)
    classes = {f"{level:.15g}" if numeric else level: level for level in levels}
    if len(classes) < 2:
        raise ValueError(
            f"in the {len(column):,} complete rows the target {name} has one class only, {_some(list(classes))}: "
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
    return np.asarray(column == classes[chosen]), chosen, 1.0


def _encoded(values: Mapping[str, Any], size: int, intercept: bool) -> tuple[Array, pd.DataFrame]:
    """Numbers, and one indicator for each level of a category, all standardised. An intercept is a column of ones."""
    levels = {name: [None] if isinstance(v, np.ndarray) else sorted(v.unique()) for name, v in values.items()}
    width = sum(map(len, levels.values()))
    if width > MAX_COLUMNS or size * width > MAX_CELLS:
        widest = max(levels, key=lambda name: len(levels[name]))
        raise ValueError(
            f"encoded, the table has {size:,} rows and {width:,} columns, of which {widest} makes "
            f"{len(levels[widest]):,}; the limits are {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells"
        )
    x, encoding = np.ones((size, width + intercept), order="F"), []
    features = [(name, level) for name in values for level in levels[name]]
    for i, (name, level) in enumerate(features):
        feature = values[name] if level is None else np.asarray(values[name] == level, dtype=float)
        centre, scale = feature.mean(), feature.std() or 1.0
        x[:, i] = (feature - centre) / scale
        encoding.append((name, level or "", centre, scale))
    encoding += [("", "", 0.0, 1.0)] * intercept
    return np.ascontiguousarray(x), pd.DataFrame(encoding, columns=["column", "level", "centre", "scale"])
