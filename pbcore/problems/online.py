"""MGG's online estimators, refitted in blocks: each row is scored by a fit that has never seen it."""

from itertools import pairwise

import numpy as np

from pbcore.arrays import Array
from pbcore.problems import logistic
from pbcore.problems.classification import Batch

BLOCKS = 3
"""In each half. On average a fit then sees 67% of the rows, and with a refit for each row 75%."""


def blocks(m: int, n: int) -> list[tuple[int, int]]:
    return list(
        pairwise([m * k // BLOCKS for k in range(BLOCKS)] + [m + (n - m) * k // BLOCKS for k in range(BLOCKS + 1)])
    )


def fits(batch: Batch, m: int, lam: float) -> Array:
    """Weights by (sample, block): in the first half from the rows after the block, in the second from those before.

    Each fit starts from one to fewer of its own rows, so not even its rounding depends on a row that it scores.
    """
    spans = blocks(m, batch.labels.shape[1])
    after = [batch.signed[:, :, stop:] for _, stop in reversed(spans[:BLOCKS])]
    before = [batch.signed[:, :, :start] for start, _ in spans[BLOCKS:]]

    def growing(samples: list[Array]) -> list[Array]:
        fit = None
        return [(fit := logistic.fit(signed, lam, fit)).weights for signed in samples]

    return np.stack([*growing(after)[::-1], *growing(before)], axis=1)


def mistakes(batch: Batch, m: int, weights: Array) -> Array:
    spans = enumerate(blocks(m, batch.labels.shape[1]))
    return np.concatenate([batch.part(*span).mistakes(weights[:, k]) for k, span in spans], axis=1)
