"""A table before anything is learnt about its columns, and the rows that are set aside for learning it."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from pbcore.arrays import Array
from pbcore.data import features
from pbcore.data.dataset import Dataset, shuffle, training_size

_LONGEST_ROW = 1e4
"""Of standardised features. A wild outlier is shortened to this, so that the fits stay well conditioned."""


@dataclass(frozen=True, eq=False)
class Raw:
    columns: features.Columns
    y: Array
    """Booleans for classification, or numbers in the target's own units."""
    classes: tuple[str, str] = ("0", "1")
    key: object = field(default_factory=object)

    @property
    def is_regression(self) -> bool:
        return self.y.dtype != bool

    @cached_property
    def width(self) -> int:
        """At most how many features it makes, gaps aside."""
        return 1 + sum(features.most_levels(column) for column in self.columns.values())

    def to_set_aside(self, rows: int) -> int:
        """About a tenth: half of what a fold does not train on, so that the training size stays as it is."""
        return (rows - training_size(rows) + 1) // 2

    @cached_property
    def _parts(self) -> list[Array]:
        """The rows set aside and the others. No seed moves them, so a table has one span."""
        return np.split(np.random.default_rng(1).permutation(len(self.y)), [self.to_set_aside(len(self.y))])

    def order(self, seed: int) -> Array:
        """The rows set aside, and then the others as the seed shuffles them."""
        aside, others = self._parts
        return np.r_[aside, others[shuffle(len(others), seed, 0)]]

    def encoded(self, learnt_on: Array, rows: Array, longest: float = _LONGEST_ROW) -> Array:
        return features.shrunk(features.encode(features.learn(self.columns, learnt_on), self.columns, rows), longest)

    def described(self, learnt_on: Array) -> pd.DataFrame:
        return features.described(features.learn(self.columns, learnt_on), self.columns)

    @cached_property
    def span(self) -> float:
        """Twice the target's largest distance from its median, on the rows set aside."""
        seen = self.y[self._parts[0]]
        return float(2 * np.abs(seen - np.median(seen)).max() or 1) if self.is_regression else 1.0

    @cached_property
    def prepared(self) -> Dataset:
        """The rows that are not set aside, for bounds that score every row that they are given."""
        aside, others = self._parts
        if not self.is_regression:
            return Dataset(self.encoded(aside, others), self.y[others], len(aside))
        # The slides' model has no intercept, so 0 must be a fair guess.
        learnt = features.learn(self.columns, aside)[:-1] or [features.CONSTANT]
        x = features.encode(learnt, self.columns, others)
        x /= np.linalg.norm(features.encode(learnt, self.columns, aside), axis=1).max()
        y = (self.y[others] - np.median(self.y[aside])) / self.span
        return Dataset(features.shrunk(x, 1), y, len(aside))

    def copies(self) -> int:
        """How many rows repeat an earlier one."""
        whole = pd.DataFrame(dict(enumerate([self.y, *self.columns.values()])), copy=False)
        return int(pd.util.hash_pandas_object(whole, index=False).duplicated().sum())
