"""From raw columns to features. All that is learnt about a column comes from the rows that are named for it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from pbcore.arrays import Array

Columns: TypeAlias = Mapping[str, Any]
"""Each is an array of floats with NaN for a gap, or a pandas Categorical."""

GAP = "n/a"
"""The level that indicates a missing cell. No category has it, since a file's "n/a" is itself a gap."""


class Feature(NamedTuple):
    """(value − centre)/scale. A level's value is 1 or 0, and a missing cell's value is `fill`."""

    column: str
    level: str
    centre: float
    scale: float
    fill: float


CONSTANT = Feature("", "", 0.0, 1.0, 1.0)


def learn(columns: Columns, rows: Array) -> list[Feature]:
    """The features that vary on these rows, standardised on them, and last a constant."""
    found = (feature for name, column in columns.items() for feature in _candidates(name, column[rows]))
    # A spread that is only rounding would blow new rows up.
    return [*(f for f in found if f.scale > max(1e-12 * abs(f.centre), 1e-50)), CONSTANT]


def _candidates(name: str, column: Any) -> Iterator[Feature]:
    gaps = pd.isna(column)
    counts = {GAP: int(gaps.sum())}
    if isinstance(column, pd.Categorical):
        # A level seen once gets no indicator, so that its row teaches the model what an unknown level means.
        seen = np.bincount(column.codes[~gaps], minlength=len(column.categories))
        counts = dict(zip(column.categories[seen > 1], seen[seen > 1].tolist(), strict=True)) | counts
    elif not gaps.all():
        mean = float(column[~gaps].mean())
        yield Feature(name, "", mean, float(np.where(gaps, mean, column).std()), mean)
    for level, count in counts.items():
        share = count / len(column)
        yield Feature(name, level, share, (share * (1 - share)) ** 0.5, float(level == GAP))


def most_levels(column: Any) -> int:
    """At most how many features a column makes, its gaps aside."""
    return int(np.sum(column.value_counts() > 1)) if isinstance(column, pd.Categorical) else 1


def encode(features: Sequence[Feature], columns: Columns, rows: Array) -> Array:
    x, name, column = np.ones((len(features), len(rows))), None, None
    for values, feature in zip(x, features, strict=True):
        if feature == CONSTANT:
            continue
        if feature.column != name:
            name, column = feature.column, columns[feature.column][rows]
        assert column is not None
        if feature.level:
            values[:] = pd.isna(column) if feature.level == GAP else column == feature.level
        else:
            values[:] = np.where(np.isnan(column), feature.fill, column)
        values -= feature.centre
        values /= feature.scale
    return x.T


def described(features: Sequence[Feature], columns: Columns) -> pd.DataFrame:
    """The features for export. Only a table with gaps needs `fill`."""
    frame = pd.DataFrame(features)
    return frame if any(pd.isna(column).any() for column in columns.values()) else frame.drop(columns="fill")


def shrunk(x: Array, longest: float) -> Array:
    """Shorten, in place, each row that is longer than this. The side that a linear classifier puts it on stays."""
    x /= np.maximum(np.sqrt(np.einsum("nd,nd->n", x, x)) / longest, 1)[:, None]
    return x
