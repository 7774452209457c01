"""A prepared data set, its folds, and the two sources' ways to scale one."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pbcore.arrays import Array

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Dataset:
    x: Array
    y: Array
    """Booleans for classification; for regression, numbers in [−½, ½]."""

    @property
    def is_regression(self) -> bool:
        return self.y.dtype != bool

    @cached_property
    def digest(self) -> str:
        """Stands for the rows in caches, which must not keep them."""
        content = hashlib.sha256(repr(self.x.shape).encode())
        for array in (self.x, self.y):
            content.update(np.ascontiguousarray(array).data)
        return content.hexdigest()

    def fold(self, seed: int, run: int) -> tuple[Array, Array]:
        """Row numbers for training and for testing. Each five runs are the folds of one shuffle."""
        order = np.random.default_rng([seed, run // FOLDS]).permutation(len(self.y))
        parts = np.array_split(order, FOLDS)
        test = parts.pop(run % FOLDS)
        return np.concatenate(parts)[: training_size(len(self.y))], test


def training_size(rows: int) -> int:
    """What every fold can train on, made even so that the halves are equal."""
    return rows * (FOLDS - 1) // FOLDS // 2 * 2


def encoded(features: pd.DataFrame) -> Array:
    """Numbers as they are, and one column for each level of anything else. Constant columns go."""
    x = pd.get_dummies(features).to_numpy(dtype=float)
    return x if (varies := np.ptp(x, axis=0) > 0).all() else x[:, varies]


def _unit_range(values: Array) -> Array:
    scaled = values - values.min(axis=0)
    scaled /= scaled.max(axis=0)
    return scaled


def for_classification(x: Array, labels: Array) -> Dataset:
    """MGG Section 4: every column is scaled to [−1, 1]."""
    scaled = _unit_range(x)
    scaled *= 2
    scaled -= 1
    return Dataset(scaled, np.asarray(labels, dtype=bool))


def for_regression(x: Array, target: Array) -> Dataset:
    """TS need ‖x‖ ≤ 1 and |y| ≤ ½, and do not say how: we standardise, and divide by the longest row."""
    scaled = _unit_range(x)
    scaled -= scaled.mean(axis=0)
    scaled /= np.sqrt(np.einsum("nd,nd->d", scaled, scaled))
    return Dataset(within_unit_ball(scaled), _unit_range(np.asarray(target, dtype=float)) - 0.5)


def within_unit_ball(x: Array) -> Array:
    x /= np.sqrt(np.vecdot(x, x).max())
    return x
