"""The learners behind a table's hold-out certificates: ridge, a forest or boosting."""

from typing import Any, NamedTuple

import numpy as np

from pbcore.arrays import Array
from pbcore.certify.holdout import default_cap
from pbcore.data.dataset import Dataset
from pbcore.data.raw import Raw
from pbcore.workers import Progress, Task

_LARGEST = 1e30
"""Trees work in single precision. Clipping a feature here is beyond every threshold, so it changes no prediction."""


class Fitted(NamedTuple):
    predictions: Array
    """For the second half."""
    weights: Array | None = None
    estimator: str = ""


def _ridge(x: Array, y: Array) -> Array:
    """At the penalty with the lowest generalised cross-validation error. The features are centred, but for the last."""
    values, vectors = np.linalg.eigh(x.T @ x)
    pull, penalties = (y - y.mean()) @ x @ vectors, np.logspace(-2, 6, 9)[:, None]
    weights, freedom = (pull / (values + penalties)) @ vectors.T, (values / (values + penalties)).sum(axis=1)
    errors = ((weights @ x.T - y + y.mean()) ** 2).sum(axis=1) / np.maximum(len(y) - freedom, 1e-9) ** 2
    return weights[errors.argmin()]


def _estimator(model: str, regression: bool, seed: int) -> Any:
    from sklearn import ensemble  # slow to import

    kind = {"forest": "RandomForest", "boosting": "HistGradientBoosting"}[model]
    # Early stopping would draw its own stratified split, which a class of one row does not survive.
    options = {"early_stopping": False} if model == "boosting" else {"n_jobs": -1}
    return getattr(ensemble, kind + ("Regressor" if regression else "Classifier"))(random_state=seed, **options)


def holdout_task(data: Raw | Dataset, order: Array, model: str, seed: int) -> Task:
    """Learn the features and the model on the first half of these rows, and predict the second."""
    (train, test), cells = np.split(order, [len(order) // 2]), len(order) * data.width

    def work(tick: Progress) -> Fitted:
        x, y = data.encoded(train, train, np.inf), data.y[train]
        if data.is_regression:  # least squares would chase a wild target
            y = np.clip(y, np.median(y) - default_cap(y), np.median(y) + default_cap(y))
        if model == "linear":
            weights = _ridge(x, y)
            weights[-1] += np.median(data.y[train] - x @ weights)  # the absolute error wants the median, not the mean
            return Fitted(data.encoded(train, test, np.inf) @ weights, weights)
        if model == "boosting" and np.abs(y).max() > _LARGEST:
            raise ValueError(f"model boosting needs a target under {_LARGEST:g} in size: scale it down")
        tick(0)
        estimator = _estimator(model, data.is_regression, seed).fit(x, y)
        predictions = estimator.predict(np.clip(data.encoded(train, test, np.inf), -_LARGEST, _LARGEST))
        return Fitted(predictions, estimator=" ".join(repr(estimator).split()))

    per_cell = {"linear": 3e-8, "boosting": 1e-6, "forest": 5e-5 if data.is_regression else 1e-5}[model]
    return Task(work, (data.key, hash(order.tobytes()), model, seed), per_cell * cells, 16 * cells)
