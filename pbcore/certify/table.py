"""Certificates for a whole table, shuffled by the seed."""

import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from cachetools import LRUCache, cached

from pbcore.arrays import Array
from pbcore.bounds import BOUNDS, POSTERIOR
from pbcore.certify.learners import held_out
from pbcore.certify.tightest import chosen, ledger, tested
from pbcore.certify.verdict import Verdict, commonest_baseline
from pbcore.data import store
from pbcore.data.catalogue import CATALOGUE
from pbcore.data.dataset import Dataset
from pbcore.data.files.table import Table
from pbcore.data.raw import Raw
from pbcore.experiments import datasets, regression
from pbcore.experiments.evaluate import tabulate
from pbcore.experiments.folds import Shuffled
from pbcore.experiments.measure import Request, measure
from pbcore.experiments.workers import Progress, in_threads
from pbcore.settings import from_table

_COLUMNS = ["bound", "value", "vacuous", "risk", "kl", "comp", "sigma2", "certifies", "rows_scored", "cap"]


class Certificate(NamedTuple):
    bounds: pd.DataFrame
    """The headline first. It is fixed in advance, since picking the best of several would have to be paid for."""
    verdict: Verdict
    predictor: pd.DataFrame
    """Its features, and for a linear model their weights."""
    unscored: Array
    """The rows that its features, and its prior or its fit, were learnt from."""
    ledger: pd.DataFrame | None = None


def raw(dataset: Any) -> Raw | Dataset:
    if isinstance(dataset, Table):
        return dataset.raw
    if isinstance(dataset, str):
        if dataset not in CATALOGUE:
            raise ValueError(f"dataset must be one of {', '.join(CATALOGUE)}; got {dataset:.60}")
        return store.load(dataset).raw
    return datasets.real(dataset, regression=False)


def _two_classes(dataset: Any) -> Raw | Dataset:
    if (data := raw(dataset)).is_regression:
        raise ValueError("dataset must have a two-class target: the tightest certificate is for classification")
    return data


@cached(LRUCache(64), key=lambda data, *others: (data.digest, *others[:-1]), condition=threading.Condition())
def _ledger(data: Raw | Dataset, seed: int, delta: float, prior_lam: str, progress: Progress | None) -> pd.DataFrame:
    return ledger(data, data.order(seed), delta, prior_lam, progress)


def _weights(data: Raw | Dataset, seed: int, best: Any) -> pd.DataFrame:
    features = data.described(data.order(seed)[: -best["rows"]])
    return features.assign(mean=best["posterior"].mean, sigma=best["posterior"].sigma)


@from_table
def tightest(
    *, dataset: Any, delta: float, prior_lam: str, seed: int, progress: Progress | None = None
) -> pd.DataFrame:
    """The ledger of the tightest certificate: each prior, its share of δ, and the bound that its posterior reaches."""
    return _ledger(_two_classes(dataset), seed, delta, prior_lam, progress).drop(columns="posterior")


@from_table
def tightest_classifier(*, dataset: Any, delta: float, prior_lam: str, seed: int) -> pd.DataFrame:
    """The posterior that `tightest` certifies: the mean and sigma of each feature's weight."""
    data = _two_classes(dataset)
    return _weights(data, seed, chosen(_ledger(data, seed, delta, prior_lam, None)))


@from_table
def tightest_on_fold(*, dataset: Any, delta: float, prior_lam: str, seed: int) -> pd.DataFrame:
    """The same procedure on four fifths of the rows, beside its posterior's error on the last fifth."""
    return pd.DataFrame([tested(_two_classes(dataset), seed, 0, delta, prior_lam)])


@from_table
def certificate(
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
    model: str,
    cap: float | None,
    progress: Progress | None = None,
) -> Certificate:
    data = raw(dataset)
    if cap is not None and not data.is_regression:
        raise ValueError("cap is for regression, and this target has classes")
    order, span = data.order(seed), data.span if isinstance(data, Raw) else 1.0

    def others(tick: Progress) -> pd.DataFrame:
        """They score both halves, so the columns are prepared on rows set aside."""
        source = Shuffled(data.prepared, seed)
        n, statistics, unit = len(source.dataset.y), Any, (cap or span) / span
        if data.is_regression:
            statistics = regression.measured(source, [n], 1, epsilon, constants, "exact", tick, unit)
        else:
            statistics = measure(Request(source, [n], 1, lam, split, sigma2, prior_sigma2), tick)
        table = tabulate(statistics, list(BOUNDS), delta, constants).query("reason == ''").reset_index()
        table[["value", "risk"]] *= unit
        on_half = [bool({"risk_2", "errors_2"} & {*BOUNDS[key].needs[:1]}) for key in table["bound"]]
        return table.assign(
            certifies=[BOUNDS[key].certifies for key in table["bound"]],
            rows_scored=np.where(on_half, n - statistics.m.item(), n),
            cap=cap or span if data.is_regression else np.nan,
        )

    def by_holdout(_: Progress) -> Certificate:
        result = held_out(data, order, model, delta, cap, seed)
        row = {"bound": "holdout", "value": result.value / span, "risk": result.risk / span, "cap": result.cap}
        row |= {
            "vacuous": result.value >= (result.cap or 1),
            "certifies": f"{result.subject}, fitted to the first half",
        }
        predictor = data.described(unscored := order[: -result.rows_scored])
        if model == "linear":  # the last feature is the constant
            predictor = predictor.assign(
                mean=np.r_[result.model.coef_[:-1], result.model.intercept_ + result.model.coef_[-1]], sigma=0.0
            )
        return Certificate(pd.DataFrame([row | {"rows_scored": result.rows_scored}]), result, predictor, unscored)

    def by_tightest(tick: Progress) -> Certificate:
        best = chosen(table := _ledger(data, seed, delta, prior_lam, tick))
        row = {"bound": "tightest", "vacuous": best["value"] >= 1, "sigma2": best["posterior"].sigma ** 2}
        row |= best[["value", "risk", "kl"]].to_dict() | {"certifies": POSTERIOR, "rows_scored": best["rows"]}
        verdict = Verdict(
            value=best["value"], baseline=0, baseline_answer="", delta=delta, cap=None, rows_scored=int(best["rows"]),
            subject="this randomised classifier",
        )  # fmt: skip
        return Certificate(
            pd.DataFrame([row]),
            verdict,
            _weights(data, seed, best),
            order[: -best["rows"]],
            table.drop(columns="posterior"),
        )

    tasks: list[Callable[[Progress], Any]] = [
        by_tightest if model == "linear" and not data.is_regression else by_holdout
    ]
    result, *more = in_threads([*tasks, *[others] * (model == "linear")], progress)
    verdict = result.verdict
    if not data.is_regression:
        names = data.classes if isinstance(data, Raw) else ("0", "1")
        baseline, answer = commonest_baseline(dict(zip(names, np.bincount(data.y, minlength=2).tolist(), strict=True)))
        verdict = replace(verdict, baseline=baseline, baseline_answer=answer)
    if isinstance(dataset, Table) and dataset.selection:
        verdict = replace(verdict, population=f"new {dataset.selection} rows")
    bounds = pd.concat([result.bounds, *more], ignore_index=True).reindex(columns=_COLUMNS).astype({"cap": float})
    return result._replace(bounds=bounds.assign(baseline=verdict.baseline / span), verdict=verdict)


def certify(**arguments: Any) -> pd.DataFrame:
    """Every bound that applies, with the headline first. Each holds at δ on its own.

    `dataset` is the result of `read_table`, a built-in set's name, or a pair (X, y) with 0/1 labels.
    """
    return certificate(**arguments).bounds


certify.__signature__ = certificate.__signature__  # type: ignore[attr-defined]
