"""A whole table's certificate: the headline, which is fixed in advance, and every other bound that applies."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pbcore.arrays import Array
from pbcore.bounds import BOUNDS, POSTERIOR
from pbcore.certify import tightest
from pbcore.certify.holdout import default_cap, scored
from pbcore.certify.learners import Fitted, holdout_task
from pbcore.certify.verdict import Verdict, commonest_baseline
from pbcore.data import given
from pbcore.data.dataset import Dataset
from pbcore.data.folds import Folds
from pbcore.data.raw import Raw
from pbcore.pipeline import Experiment, Problem, require_affordable
from pbcore.problems.gaussian import Classification
from pbcore.problems.regression import Regression
from pbcore.selection import tabulate
from pbcore.workers import Progress, in_parallel

_COLUMNS = ["bound", "value", "vacuous", "risk", "kl", "comp", "sigma2", "certifies", "rows_scored", "cap"]
_SUBJECTS = {"linear": "this ridge regression", "forest": "this forest", "boosting": "this boosted model"}


class Choices(NamedTuple):
    """The arguments of `figures.certify`."""

    delta: float
    constants: str
    seed: int
    lam: float
    sigma2: float | None
    prior_sigma2: float
    split: float
    prior_lam: str
    epsilon: float
    model: str
    cap: float | None


class Certificate(NamedTuple):
    bounds: pd.DataFrame
    """The headline first."""
    verdict: Verdict
    predictor: pd.DataFrame
    """Its features, and for a linear model their weights."""
    unscored: Array
    """The rows that its features, and its prior or its fit, were learnt from."""
    ledger: pd.DataFrame | None = None
    estimator: str = ""


def own_settings(regression: bool, model: str) -> tuple[str, ...]:
    """The choices that bear on this kind of certificate."""
    linear = ("epsilon",) if regression else ("prior_lam", "lam", "sigma2", "prior_sigma2", "split")
    return "delta", "seed", "model", *["cap"] * regression, *("constants", *linear) * (model == "linear")


def certificate(dataset: Any, choices: Choices, progress: Progress | None = None) -> Certificate:
    data, is_linear = given.unprepared(dataset), choices.model == "linear"
    require_affordable([([len(data.y)], data.width, 1)], "dataset")
    order, others = data.order(choices.seed), _other_bounds(data, choices) if is_linear else None
    is_pac_bayes = is_linear and not data.is_regression
    headline = (
        tightest.ledger_tasks(data, order, choices.delta, choices.prior_lam)
        if is_pac_bayes
        else [holdout_task(data, order, choices.model, choices.seed)]
    )
    measured, results = in_parallel([others.tasks() if others else [], headline], progress)
    found = (
        from_ledger(data, order, choices.delta, tightest.ledger(results))
        if is_pac_bayes
        else _from_holdout(data, order, choices, *results)
    )
    verdict, selection = found.verdict, getattr(dataset, "selection", "")
    if not data.is_regression:
        verdict = replace(verdict, **_baseline(data))
    rows = [found.bounds, *([_listed(others.statistics(measured), data, choices)] if others else [])]
    bounds = pd.concat(rows, ignore_index=True).reindex(columns=_COLUMNS).astype({"cap": float})
    return found._replace(
        bounds=bounds.assign(baseline=verdict.baseline / data.span),
        verdict=replace(verdict, population=f"new {selection} rows") if selection else verdict,
    )


def _baseline(data: Raw | Dataset) -> dict[str, Any]:
    baseline, answer = commonest_baseline(
        dict(zip(data.classes, np.bincount(data.y, minlength=2).tolist(), strict=True))
    )
    return {"baseline": baseline, "baseline_answer": answer}


def from_ledger(data: Raw | Dataset, order: Array, delta: float, ledger: pd.DataFrame) -> Certificate:
    best = tightest.chosen(ledger)
    (mean, sigma), value, rows = best["posterior"], float(best["value"]), int(best["rows"])
    row = {"bound": "tightest", "value": value, "vacuous": value >= 1, "risk": best["risk"], "kl": best["kl"]}
    return Certificate(
        pd.DataFrame([row | {"sigma2": sigma**2, "certifies": POSTERIOR, "rows_scored": rows}]),
        Verdict(
            value=value,
            delta=delta,
            cap=None,
            rows_scored=rows,
            subject="this randomised classifier",
            **_baseline(data),
        ),
        data.described(order[:-rows]).assign(mean=mean, sigma=sigma),
        order[:-rows],
        ledger.drop(columns="posterior"),
    )


def _from_holdout(data: Raw | Dataset, order: Array, choices: Choices, fitted: Fitted) -> Certificate:
    train, test = np.split(order, [-len(fitted.predictions)])
    cap = (choices.cap or default_cap(data.y[train])) if data.is_regression else None
    verdict = scored(None, fitted.predictions, data.y, test, choices.delta, cap, subject=_SUBJECTS[choices.model])
    row = {"bound": "holdout", "value": verdict.value / data.span, "vacuous": verdict.value >= (cap or 1), "cap": cap}
    row |= {"risk": verdict.risk / data.span, "certifies": verdict.subject, "rows_scored": len(test)}
    predictor = data.described(train)
    predictor = predictor if fitted.weights is None else predictor.assign(mean=fitted.weights, sigma=0.0)
    return Certificate(pd.DataFrame([row]), verdict, predictor, train, estimator=fitted.estimator)


def _other_bounds(data: Raw | Dataset, choices: Choices) -> Experiment:
    """They score both halves, so their columns are prepared on rows set aside."""
    problem: Problem = Classification(choices.lam, choices.sigma2, choices.prior_sigma2, choices.split, online=True)
    if data.is_regression:
        problem = Regression(
            choices.epsilon, choices.constants == "repaired", cap=(choices.cap or data.span) / data.span
        )
    return Experiment(Folds(data.prepared, choices.seed, whole=True), problem, [len(data.prepared.y)], 1)


def _listed(statistics: Any, data: Raw | Dataset, choices: Choices) -> pd.DataFrame:
    table = tabulate(statistics, list(BOUNDS), choices.delta, choices.constants).query("reason == ''").reset_index()
    records, n, cap = [BOUNDS[key] for key in table["bound"]], statistics.n.item(), choices.cap or data.span
    table[["value", "risk"]] *= cap / data.span
    return table.assign(
        certifies=[record.certifies for record in records],
        rows_scored=[
            n - statistics.m.item() * (record.needs[:1] in (("risk_2",), ("errors_2",))) for record in records
        ],
        cap=cap if data.is_regression else np.nan,
    )
