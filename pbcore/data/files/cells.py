"""What the text in a column's cells means: nothing, a number, a label or a date."""

import re
import unicodedata
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pbcore.arrays import Array

_MISSING = pa.array(["", "na", "n/a", "nan", "null", "?", "#n/a", "<na>"])
_CURRENCY = r"^([-+(]?)\s*[$€£¥]\s*"
_ACCOUNTANTS_ZERO = r"^[$€£¥]\s*-$"
_UNIT = r"[\d.](?P<unit>\s*[^\d\s.,)-][^\d]*)$"
_ACCOUNTANTS_MINUS = r"^\((.*)\)$|^(.*\d)-$"
_MONTH = "(jan|febr?)(uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|(sept?|nov|dec)(ember)?|oct(ober)?"
_DATE = rf"^(\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|\d\d?:\d\d|(\d\d?\W+)?({_MONTH})\W+\d)"
_LARGEST = 1e100


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def labels(column: pa.Array) -> pa.Array:
    """Each cell without its case, padding and final full stop, or null where it marks a missing value."""
    text = pc.utf8_lower(pc.utf8_trim_whitespace(pc.utf8_normalize(column, "NFKC")))
    text = pc.replace_substring_regex(pc.replace_substring_regex(text, r"\s+", " "), r"([^\d\s.])\.$", r"\1")
    return pc.if_else(pc.is_in(text, _MISSING), None, text)


def numbers(column: pa.Array, decimal: str) -> Array:
    """Each cell as a number with this decimal mark, or NaN. The other mark may group thousands."""
    try:
        plain = pc.if_else(pc.equal(column, ""), None, column) if decimal == "." else _spelled_out(column, decimal)
        values = pc.cast(plain, pa.float64())
    except pa.ArrowInvalid:
        values = pc.cast(_spelled_out(column, decimal), pa.float64())
    values = values.to_numpy(zero_copy_only=False)
    return np.where(np.abs(values) <= _LARGEST, values, np.nan)


def _spelled_out(column: pa.Array, decimal: str) -> pa.Array:
    mark, group = re.escape(decimal), "[, ']" if decimal == "." else "[. ']"
    pattern = rf"^[+-]?(([1-9]\d{{0,2}}({group}\d{{3}})+|\d+)({mark}\d*)?|{mark}\d+)([eE][+-]?\d+)?$"
    text = pc.utf8_trim_whitespace(column)
    if not pc.all(pc.string_is_ascii(text)).as_py():
        text = pc.replace_substring(pc.utf8_normalize(text, "NFKC"), "−", "-")
    for spelling, plain in ((_ACCOUNTANTS_ZERO, "0"), (_CURRENCY, r"\1"), (_ACCOUNTANTS_MINUS, r"-\1\2")):
        text = pc.replace_substring_regex(text, spelling, plain)
    units = Counter(pc.struct_field(pc.extract_regex(text[:100], _UNIT), 0).drop_null().to_pylist())
    for unit, count in units.most_common(1):
        text = pc.replace_substring(text, unit, "") if count > len(text[:100]) / 2 else text
    text = pc.if_else(pc.match_substring_regex(text, pattern), text, None)
    return pc.replace_substring(pc.replace_substring_regex(text, group, ""), decimal, ".")


def are_numbers(column: pa.Array) -> Array:
    return np.isfinite(numbers(column, ".")) | np.isfinite(numbers(column, ","))


def are_dates(column: pa.Array) -> bool:
    return (pc.mean(pc.match_substring_regex(labels(column), _DATE)).as_py() or 0) > 0.8


def decimal_marks(samples: dict[str, pa.Array]) -> dict[str, str]:
    """Each column's mark: the one that reads more of its cells. Where 1,234 could be either, the others decide."""
    marks, doubtful = {}, {}
    for name, column in samples.items():
        point, comma = numbers(column, "."), numbers(column, ",")
        if lead := np.isfinite(point).sum() - np.isfinite(comma).sum():
            marks[name] = "." if lead > 0 else ","
        elif (differ := np.flatnonzero(np.abs(point - comma) > 0)).size:
            doubtful[name] = column[differ[0]].as_py()
    agreed = set(marks.values())
    for name, cell in doubtful.items():
        if "," in cell and len(agreed) != 1:
            raise ValueError(f"in the column {name}, the comma in {cell} may mark decimals or thousands: set decimal")
    return dict.fromkeys(samples, "," if agreed == {","} else ".") | marks


def categories(column: pa.Array) -> "pd.Categorical[str]":
    return pd.Categorical(labels(column).to_pandas())
