"""Guess what each column is for."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pbcore.arrays import Array
from pbcore.data.files import cells

ROLES = ("number", "category", "ignore")
_IDENTIFIER = re.compile(r"(?i:(^|[\W_])(id|uuid)|^index|^unnamed: ?0|^row ?(name|number)?s?)$|[a-z]I[Dd]$")
_SERIAL = re.compile(r"(^|[\W_])(number|no|nr|num|index|#)\.?$|^column 1$", re.IGNORECASE)
_DATE = re.compile(r"(^|[\W_])(date|datum|fecha|timestamp)($|[\W_])", re.IGNORECASE)
_MOST_MISSING = {"number": 1.0, "category": 0.5, "drop": 0.2}
"""Text that is mostly empty is a column of remarks. Where a gap costs its row, far less is too much."""


def is_numeric(sample: pa.Array, decimal: str) -> bool:
    """A few words among many numbers are faults, but a "5more" that recurs among 2, 3 and 4 is a level."""
    text = cells.labels(sample)
    words = text.filter(np.isnan(cells.numbers(sample, decimal))).drop_null()
    present, kinds = max(len(text) - text.null_count, 1), pc.count_distinct(words).as_py()
    if pc.count_distinct(text).as_py() > 12:  # many different words among the numbers make them all codes
        return len(words) < present / 2 and kinds <= max(present / 10, 3)
    return len(words) <= present / 10 and kinds == len(words)


def level_counts(column: pa.Array) -> Array:
    return pc.value_counts(cells.labels(column).drop_null()).field("counts").to_numpy()


def _share_of_one_offs(column: pa.Array) -> float:
    """By Good and Turing's rule, about the chance that a new row has a value never seen."""
    counts = level_counts(column)
    return np.sum(counts == 1) / counts.sum() if len(counts) > 5 else 0.0


def guess(name: str, column: pa.Array, sample: pa.Array, decimal: str, incomplete: str) -> tuple[str, str]:
    """A role, and for "ignore" the reason. `sample` is spread over the whole column."""
    role = "number" if is_numeric(sample, decimal) else "category"
    empty = cells.labels(sample).null_count / len(sample)
    if empty > _MOST_MISSING["drop" if incomplete == "drop" else role]:
        return "ignore", f"is {empty:.0%} empty"
    if _IDENTIFIER.search(name):
        return "ignore", "is an identifier"
    if role == "number":
        values = cells.numbers(column[:1000], decimal)
        values = values[np.isfinite(values)]
        if _DATE.search(name) and (values > 10_000).any():  # a spreadsheet's serial days, 20240131, or seconds
            return "ignore", "holds dates or times"
        steps = np.diff(values)
        counts_up = (steps >= 1).all() and not (steps % 1).any()
        if steps.size and (counts_up or _SERIAL.search(name)) and np.mean(steps == 1) > 0.7:
            return "ignore", "counts the rows"
        are_codes = values.size and (values >= 10_000).all() and not (values % 1).any()
        if _SERIAL.search(name) and are_codes and _share_of_one_offs(sample) > 0.75:
            return "ignore", "looks like an identifier: it has long whole numbers that rarely repeat"
    elif cells.are_dates(sample):
        return "ignore", "holds dates or times"
    elif _share_of_one_offs(column) > 0.5:
        return "ignore", "is an identifier or free text: most of its values occur once"
    return role, ""
