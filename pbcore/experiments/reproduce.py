"""The two sources' tables and figures, recomputed, beside the printed numbers."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib.resources import files
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from cachetools import LRUCache, cached

from pbcore.certify.tightest import tested
from pbcore.data import store
from pbcore.data.catalogue import CATALOGUE
from pbcore.data.dataset import FOLDS, training_size
from pbcore.data.raw import Raw
from pbcore.experiments.measure import Request, measure_each
from pbcore.experiments.regression import SLIDES_SETTINGS, regression_curves
from pbcore.experiments.sweep import request_for, sizes_between, spread, summarise
from pbcore.experiments.workers import Progress, in_parallel, portion
from pbcore.settings import from_table
from pbcore.settings.learning import FIGURE1_BOUNDS

_SECOND_HALF_BOUNDS = ("tolstikhin_seldin_informed", "catoni_informed")
_INFORMED = ("unexpected_bernstein", "maurer_informed", *_SECOND_HALF_BOUNDS)
_TABLE_BOUNDS = {"table1": ("unexpected_bernstein", "maurer"), "table2": _INFORMED}
_REGRESSION_COLUMNS = {"test_error": "test_loss", "maurer": "pb_kl", "tolstikhin_seldin": "pb_eb"}
_TABLE_COLUMNS = ["dataset", "quantity", "published", "computed", "difference", "std", "n", "d", "constants"]


class Figure(NamedTuple):
    bounds: tuple[str, ...]
    noise: float = 0.1
    h_star: str = "pi"


FIGURES = {  # MGG Section 4 and Appendix H
    "figure1": Figure(FIGURE1_BOUNDS),
    "figure2": Figure(_INFORMED),
    "figure3": Figure(("maurer", "maurer_informed")),
    "figure4": Figure(_INFORMED, 0.05, "uniform"),
    "figure5": Figure(_INFORMED, 0.2, "uniform"),
    "figure6": Figure(_INFORMED, 0.1, "uniform"),
}
SLIDES_SIZES = (200, 10_000)


def printed(file: str) -> pd.DataFrame:
    with (files("pbcore.data") / "published" / f"{file}.csv").open() as numbers:
        return pd.read_csv(numbers)


def sets_of(name: str) -> list[str]:
    """The data sets that a result needs."""
    if name in FIGURES or name == "regression_curves":
        return []
    sets = list(printed("regression-table" if name == "regression" else "table1-table2")["dataset"])
    return [*sets[:2], "breast_cancer_authors", *sets[2:]] if name in _TABLE_BOUNDS else sets


def _bounds(
    requests: Sequence[Request], constants: dict[str, str], posterior: str, progress: Progress | None
) -> list[tuple[Any, pd.DataFrame]]:
    """For each request, its statistics and its bounds at δ = 0.05, each under its own constants."""
    on_half = [key for key in constants if key in _SECOND_HALF_BOUNDS and posterior == "half"]
    halves = [replace(request, half_posterior=True) for request in requests if on_half]
    measured = measure_each([*requests, *halves], progress)
    results = []
    for i, full in enumerate(measured[: len(requests)]):
        each = [
            summarise(measured[i + len(requests)] if k in on_half else full, [k], 0.05, c) for k, c in constants.items()
        ]
        results.append((full, pd.concat(each).rename(columns={"bound": "quantity", "mean": "computed"})))
    return results


def _table(name: str, posterior: str, seed: int, progress: Progress | None) -> pd.DataFrame:
    sets = [dataset for dataset in sets_of(name) if store.is_available(dataset)]
    numbers = printed("table1-table2").set_index("dataset")
    # Table 2's printed column agrees with the repaired Lemma 4, and not with (10).
    constants = {key: "repaired" if key == "maurer_informed" else "published" for key in _TABLE_BOUNDS[name]}
    requests = [request_for([training_size(CATALOGUE[s].shape[0])], dataset=s, runs=FOLDS, seed=seed) for s in sets]
    rows = []
    for dataset, (statistics, bounds) in zip(sets, _bounds(requests, constants, posterior, progress), strict=True):
        errors = statistics.fit_risks[:, 0, 0]
        theirs = numbers.loc[dataset.removesuffix("_authors")]
        common = {"dataset": dataset, "n": bounds["n"].iloc[0], "d": statistics.d}
        rows.append(
            common
            | {
                "quantity": "test_error",
                "published": theirs["test_error"],
                "computed": errors.mean(),
                "std": float(spread(errors)),
            }
        )
        rows += [
            common
            | {
                "quantity": key,
                "published": theirs[f"{name}_{key}"],
                "computed": mean,
                "std": std,
                "constants": constants[key],
            }
            for key, mean, std in zip(bounds["quantity"], bounds["computed"], bounds["std"], strict=True)
        ]
    return pd.DataFrame(rows, columns=_TABLE_COLUMNS)


def _regression_table(seed: int, progress: Progress | None) -> pd.DataFrame:
    numbers, rows = printed("regression-table").set_index("dataset"), []
    for i, dataset in enumerate(filter(store.is_available, numbers.index)):
        n, d = training_size(CATALOGUE[dataset].shape[0]), CATALOGUE[dataset].shape[1]
        table = regression_curves(sizes=[n], dataset=dataset, seed=seed, progress=portion(progress, i, 3)).set_index(
            "bound"
        )
        table = table.select_dtypes("float")
        table.loc["test_error", ["mean", "std"]] = table.loc["maurer", ["held_out_error", "held_out_std"]].to_numpy()
        rows += [
            (
                dataset,
                key,
                numbers.loc[dataset, column],
                table.loc[key, "mean"],
                np.nan,
                table.loc[key, "std"],
                n,
                d,
                "" if key == "test_error" else "published",
            )
            for key, column in _REGRESSION_COLUMNS.items()
        ]
    return pd.DataFrame(rows, columns=_TABLE_COLUMNS)


def _tightest(prior_lam: str, seed: int, progress: Progress | None) -> pd.DataFrame:
    numbers = printed("table1-table2").set_index("dataset")
    sources = {name: store.load(name).raw for name in numbers.index if store.is_available(name)}
    tasks = [
        partial(_certified_fold, source, seed, run, prior_lam) for source in sources.values() for run in range(FOLDS)
    ]
    results, rows = iter(list(in_parallel(tasks, progress))), []
    for name in sources:
        folds, best = pd.DataFrame(list(islice(results, FOLDS))), numbers.loc[name].filter(like="table").min()
        size, d = CATALOGUE[name].shape
        common = {"dataset": name, "published": best, "n": training_size(size), "d": d}
        for key, values in folds.drop(columns="kl").items():
            kl = folds["kl"].mean() if key == "tightest" else np.nan
            rows.append(common | {"quantity": key, "computed": values.mean(), "std": values.std(), "kl": kl})
    return pd.DataFrame(rows, columns=[*_TABLE_COLUMNS, "kl"])


@cached(LRUCache(512), lambda data, *others: (data.digest, *others), condition=threading.Condition())
def _certified_fold(data: Raw, seed: int, run: int, prior_lam: str) -> dict[str, float]:
    return tested(data, seed, run, 0.05, prior_lam)


def _figure(name: str, posterior: str, seed: int, progress: Progress | None) -> pd.DataFrame:
    bounds, noise, h_star = FIGURES[name]
    requests = [request_for(sizes_between(800, 8000), d=d, noise=noise, h_star=h_star, seed=seed) for d in (10, 50)]
    parts = []
    for statistics, table in _bounds(requests, dict.fromkeys(bounds, "published"), posterior, progress):
        ours = table[table["quantity"] == "unexpected_bernstein"]
        more = [
            ours.assign(quantity=q, computed=ours[q], std=np.nan) for q in ("risk", "v", "v_prime") if name == "figure1"
        ]
        parts.append(pd.concat([table, *more]).assign(d=statistics.d))
    theirs = printed("figure1").melt(["d", "n"], var_name="quantity", value_name="published")
    both = pd.concat(parts).merge(theirs if name == "figure1" else theirs[:0], how="left")
    return both.reindex(columns=["d", "n", "quantity", "published", "computed", "difference", "std"])


def _regression_figure(seed: int, progress: Progress | None) -> pd.DataFrame:
    parts = [
        regression_curves(
            sizes=sizes_between(*SLIDES_SIZES), d=d, sparsity=k, seed=seed, progress=portion(progress, i, 4)
        ).assign(d=d, sparsity=k)
        for i, (d, k) in enumerate(SLIDES_SETTINGS)
    ]
    bounds = pd.concat(parts).rename(columns={"bound": "quantity", "mean": "computed"})
    test = bounds[bounds["quantity"] == "maurer"]
    both = pd.concat(
        [bounds, test.assign(quantity="test_error", computed=test["held_out_error"], std=test["held_out_std"])]
    )
    return both.reindex(columns=["d", "sparsity", "n", "quantity", "published", "computed", "difference", "std"])


@from_table
def reproduce(
    *, result: str, posterior: str, prior_lam: str, seed: int, progress: Progress | None = None
) -> pd.DataFrame:
    """A table or figure of the sources: `computed` beside `published`, with `std` over the folds or runs.

    Data sets that are not on this machine are left out. `published` is NaN where we have no numbers.
    For "tightest" it is the best bound that Tables 1 and 2 print for the set.
    """
    if result in FIGURES:
        frame = _figure(result, posterior, seed, progress)
    elif result in _TABLE_BOUNDS:
        frame = _table(result, posterior, seed, progress)
    elif result == "tightest":
        frame = _tightest(prior_lam, seed, progress)
    else:
        frame = (_regression_table if result == "regression" else _regression_figure)(seed, progress)
    return frame.assign(difference=frame["computed"] - frame["published"]).reset_index(drop=True)
