"""Bounds against n for regression with absolute loss."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from cachetools import LRUCache, cached
from numpy.typing import ArrayLike

from pbcore.arrays import Array
from pbcore.data.sigmoid import Sigmoid
from pbcore.experiments import datasets
from pbcore.experiments.folds import Folds
from pbcore.experiments.measure import require_affordable
from pbcore.experiments.selection import first_half
from pbcore.experiments.sweep import checked_sizes, summarise
from pbcore.experiments.workers import Progress, in_threads, reserved
from pbcore.problems import regression
from pbcore.settings import from_table

KEYS = ("maurer", "tolstikhin_seldin", "unexpected_bernstein_uninformed")
SLIDES_SETTINGS = ((2, 2), (5, 2), (3, 3), (6, 3))
"""The slides' dimensions, each with its number of non-zero entries in w₀."""


@cached(
    LRUCache(512),
    key=lambda source, run, sizes, epsilon, cap, tick: (source.key, run, sizes, epsilon, cap),
    condition=threading.Condition(),
)
def _measure_run(
    source: Sigmoid | Folds, run: int, sizes: tuple[int, ...], epsilon: float, cap: float, tick: Progress
) -> Array:
    """For each size, the fields of `Averages` and then the posterior's test loss."""
    rows = []
    with reserved(24 * max(sizes) * (source.d + 6), tick):
        (x, y), test = source.rows(run, max(sizes)), source.test_rows(run)
        for i, n in enumerate(sizes):
            tick(sum(sizes[:i]) / sum(sizes))
            weights, averages = regression.averages(x[:n], y[:n], n // 2, epsilon, cap)
            rows.append((*averages, regression.loss_moments(*test, weights, epsilon, cap)[0].mean()))
    return np.array(rows)


def measured(
    source: Sigmoid | Folds,
    sizes: Sequence[int],
    runs: int,
    epsilon: float,
    constants: str,
    risk_form: str,
    progress: Progress | None,
    cap: float = 1,
) -> regression.BallStatistics:
    require_affordable(sizes, source.d, runs, "sizes, d and runs")
    by_run = in_threads(
        [partial(_measure_run, source, run, tuple(sizes), epsilon, cap) for run in range(runs)], progress
    )
    exact, simple, variance, v, v_prime, test = np.moveaxis(np.array(by_run), -1, 0)[..., None]
    n, kl = np.array(sizes)[:, None], regression.ball_kl(source.d, epsilon, constants == "repaired")
    risk = exact if risk_form == "exact" else simple
    return regression.BallStatistics(n, first_half(n, 0.5), risk, variance, v, v_prime, kl, test)


@from_table
def regression_curves(
    *,
    sizes: ArrayLike,
    dataset: Any = "synthetic",
    d: int = 2,
    sparsity: int,
    target_noise: float,
    epsilon: float,
    risk_form: str,
    delta: float,
    constants: str,
    runs: int = 5,
    seed: int,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """PAC-Bayes-kl, PAC-Bayes-Empirical-Bernstein and MGG's Theorem 3 against n, with the columns of `sweep`.

    `dataset` is "synthetic", a built-in regression set, a table, or a pair (X, y) with ‖x‖ ≤ 1 and |y| ≤ ½.
    """
    n: Sequence[int] = checked_sizes(sizes)
    if datasets.is_synthetic(dataset):
        if sparsity > d:
            raise ValueError(f"sparsity must be at most d = {d}, got {sparsity}")
        source: Sigmoid | Folds = Sigmoid(d, sparsity, target_noise, seed)
    else:
        source = Folds(datasets.real(dataset, regression=True), seed).require(n)
    statistics = measured(source, n, runs, epsilon, constants, risk_form, progress)
    return summarise(statistics, KEYS, delta, constants).drop(columns=["comp", "sigma2"])
