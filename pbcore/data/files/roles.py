"""Guess what each column is for."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pbcore.data.files import cells

ROLES = ("number", "category", "ignore")
_IDENTIFIER = re.compile(r"(?i:(^|[\W_])(id|uuid)|^index|^unnamed: ?0|^row ?(name|number)?s?)$|[a-z]I[Dd]$")
_SERIAL = re.compile(r"(^|[\W_])(number|no|nr|num|index|#)\.?$|^column 1$", re.IGNORECASE)
_DATE = re.compile(r"(^|[\W_])(date|datum|fecha|timestamp)($|[\W_])", re.IGNORECASE)
_MOST_MISSING = 0.2


def is_numeric(sample: pa.Array, decimal: str) -> bool:
    """A few words among many numbers are faults, but a "5more" that recurs among 2, 3 and 4 is a level."""
    text = cells.labels(sample)
    words = text.filter(np.isnan(cells.numbers(sample, decimal))).drop_null()
    share = 1 - len(words) / max(len(text) - text.null_count, 1)
    if pc.count_distinct(text).as_py() > 12:
        return share > 0.5
    return share >= 0.9 and pc.count_distinct(words).as_py() == len(words)


def guess(name: str, sample: pa.Array, first_rows: pa.Array, decimal: str) -> tuple[str, str]:
    """A role, and for "ignore" the reason. `sample` is spread over the whole column."""
    text = cells.labels(sample)
    present, distinct = len(text) - text.null_count, pc.count_distinct(text).as_py()
    if text.null_count > _MOST_MISSING * len(text):
        return "ignore", f"is {text.null_count / len(text):.0%} empty"
    if _IDENTIFIER.search(name):
        return "ignore", "is an identifier"
    if is_numeric(sample, decimal):
        values = cells.numbers(first_rows, decimal)
        if _DATE.search(name) and (values > 10_000).any():  # a spreadsheet's serial days, 20240131, or seconds
            return "ignore", "holds dates or times"
        steps = np.diff(values[np.isfinite(values)])
        counts_up = (steps >= 1).all() and not (steps % 1).any()
        if steps.size and (counts_up or _SERIAL.search(name)) and np.mean(steps == 1) > 0.7:
            return "ignore", "counts the rows"
        return "number", ""
    if cells.are_dates(sample):
        return "ignore", "holds dates or times"
    if distinct > max(present / 2, 5):
        return "ignore", "is an identifier or free text: most of its values differ"
    return "category", ""
