"""A real data set as a source of samples: runs are folds, and held-out error stands in for the true risk."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from pbcore.arrays import Array
from pbcore.data.dataset import Dataset, fold
from pbcore.problems.classification import Batch
from pbcore.problems.normal_sums import sum_by_group


@dataclass(frozen=True)
class Folds:
    dataset: Dataset
    seed: int
    risks_are_exact = False

    @property
    def d(self) -> int:
        return self.dataset.x.shape[1]

    @property
    def key(self) -> Hashable:
        return self.dataset.digest, self.seed

    @property
    def training_size(self) -> int:
        return self.dataset.training_size

    def require(self, sizes: Sequence[int]) -> "Folds":
        if max(sizes) > self.training_size:
            raise ValueError(f"n must be at most this data set's training size, {self.training_size}; got {max(sizes)}")
        return self

    def _split(self, run: int) -> tuple[Array, Array]:
        return fold(len(self.dataset.y), self.training_size, self.seed, run)

    def rows(self, run: int, n: int) -> tuple[Array, Array]:
        chosen = self._split(run)[0][:n]
        return self.dataset.x[chosen], self.dataset.y[chosen]

    def test_rows(self, run: int) -> tuple[Array, Array]:
        chosen = self._split(run)[1]
        return self.dataset.x[chosen], self.dataset.y[chosen]

    def classifier_risk(self, run: int, weights: Array) -> Array:
        test = Batch.of([self.test_rows(run)])
        return test.mistakes(weights.reshape(-1, self.d)).mean(axis=1).reshape(weights.shape[:-1])

    def posterior_risk(self, run: int, weights: Array, sigma2: Array) -> Array:
        test = Batch.of([self.test_rows(run)])
        one_group = np.zeros(test.labels.size, dtype=int)
        sums = [sum_by_group(test.distances(h[None]), one_group, 1, sigma2)[0] for h in weights]
        return np.array(sums) / one_group.size


class Shuffled(Folds):
    """All rows, in the seed's order. None is held out, so the risks that it reports mean nothing."""

    @property
    def key(self) -> Hashable:
        return super().key, "all rows"

    def _split(self, run: int) -> tuple[Array, Array]:
        order = self.dataset.order(self.seed)
        return order, order[:1]
