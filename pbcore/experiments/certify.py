"""Certificates for a whole data set, shuffled by the seed."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from cachetools import LRUCache, cached

from pbcore.bounds import BOUNDS, POSTERIOR
from pbcore.data.catalogue import CATALOGUE
from pbcore.data.dataset import Dataset
from pbcore.data.files.table import Table
from pbcore.experiments import datasets, regression
from pbcore.experiments.evaluate import tabulate
from pbcore.experiments.folds import Folds, Shuffled
from pbcore.experiments.measure import Request, measure
from pbcore.experiments.tightest import ledger, tested
from pbcore.experiments.workers import Progress, in_threads, unwatched
from pbcore.settings import from_table


def _data(dataset: Any) -> Dataset:
    if isinstance(dataset, Table):
        return dataset.data
    if isinstance(dataset, str):
        if dataset not in CATALOGUE:
            raise ValueError(f"dataset must be one of {', '.join(CATALOGUE)}; got {dataset:.60}")
        return datasets.real(dataset, CATALOGUE[dataset].regression)
    return datasets.real(dataset, regression=False)


def _two_classes(dataset: Any) -> Dataset:
    if (data := _data(dataset)).is_regression:
        raise ValueError("dataset must have a two-class target: the tightest certificate is for classification")
    return data


@cached(
    LRUCache(64),
    key=lambda source, delta, prior_lam, progress: (source.key, delta, prior_lam),
    condition=threading.Condition(),
)
def _ledger(source: Shuffled, delta: float, prior_lam: str, progress: Progress | None) -> pd.DataFrame:
    return ledger(*source.rows(0, len(source.dataset.y)), delta, prior_lam, progress)


@from_table
def tightest(
    *, dataset: Any, delta: float, prior_lam: str, seed: int, progress: Progress | None = None
) -> pd.DataFrame:
    """The ledger of the tightest certificate: each prior, its share of δ, and the bound that its posterior reaches."""
    return _ledger(Shuffled(_two_classes(dataset), seed), delta, prior_lam, progress).drop(columns="posterior")


@from_table
def tightest_classifier(*, dataset: Any, delta: float, prior_lam: str, seed: int) -> pd.DataFrame:
    """The posterior that `tightest` certifies: the mean and sigma of each feature's weight."""
    table = _ledger(Shuffled(_two_classes(dataset), seed), delta, prior_lam, None)
    posterior = table.loc[table["chosen"], "posterior"].item()
    features = dataset.encoding if isinstance(dataset, Table) else pd.DataFrame({"column": range(len(posterior.mean))})
    return features.assign(mean=posterior.mean, sigma=posterior.sigma)


@from_table
def tightest_on_fold(*, dataset: Any, delta: float, prior_lam: str, seed: int) -> pd.DataFrame:
    """The same procedure on four fifths of the rows, beside its posterior's error on the last fifth."""
    folds = Folds(_two_classes(dataset), seed)
    return pd.DataFrame([tested(*folds.rows(0, folds.training_size), folds.test_rows(0), delta, prior_lam)])


@from_table
def certify(
    *,
    dataset: Any,
    delta: float,
    constants: str = "repaired",
    seed: int,
    lam: float,
    sigma2: float | None,
    prior_sigma2: float,
    split: float,
    prior_lam: str,
    epsilon: float,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Every bound that applies, on all rows, and for classification `tightest`. Each holds at δ on its own.

    `dataset` is the result of `read_table`, a built-in set's name, or a pair (X, y) with 0/1 labels.
    """
    source = Shuffled(_data(dataset), seed)
    n, columns = len(source.dataset.y), ["bound", "value", "vacuous", "risk", "kl", "comp", "sigma2"]

    def bounds(tick: Progress) -> pd.DataFrame:
        statistics: Any
        if source.dataset.is_regression:
            statistics = regression.measured(source, [n], 1, epsilon, constants, "exact", tick)
        else:
            statistics = measure(Request(source, [n], 1, lam, split, sigma2, prior_sigma2), tick)
        table = tabulate(statistics, list(BOUNDS), delta, constants).query("reason == ''").reset_index()[columns]
        return table.assign(certifies=[BOUNDS[key].certifies for key in table["bound"]])

    if source.dataset.is_regression:
        return bounds(progress or unwatched)
    tasks: list[Callable[[Progress], pd.DataFrame]] = [bounds, partial(_ledger, source, delta, prior_lam)]
    table, candidates = in_threads(tasks, progress)
    best = candidates.query("chosen").iloc[0]
    row = [
        "tightest",
        best["value"],
        best["value"] >= 1,
        best["risk"],
        best["kl"],
        np.nan,
        best["posterior"].sigma ** 2,
    ]
    return pd.concat([pd.DataFrame([[*row, POSTERIOR]], columns=table.columns), table], ignore_index=True)
