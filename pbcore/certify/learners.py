"""A table's hold-out certificates: ridge, a forest or boosting, with features and all learnt on the first half."""

from typing import Any

import numpy as np

from pbcore.arrays import Array
from pbcore.certify.holdout import ModelCertificate, default_cap, scored
from pbcore.data import features
from pbcore.data.dataset import Dataset
from pbcore.data.raw import Raw

SUBJECTS = {"linear": "this ridge regression", "forest": "this forest", "boosting": "this boosted model"}
_LARGEST = 1e30
"""Trees work in single precision. Clipping here is beyond every threshold, so it changes no prediction."""


def _estimator(model: str, regression: bool, seed: int) -> Any:
    if model == "linear":
        from sklearn.linear_model import RidgeCV  # these are slow to import

        return RidgeCV(np.logspace(-2, 6, 9))
    from sklearn import ensemble

    kind = {"forest": "RandomForest", "boosting": "HistGradientBoosting"}[model]
    # Early stopping would draw its own stratified split, which a class of one row does not survive.
    options = {"early_stopping": False} if model == "boosting" else {"n_jobs": -1}
    return getattr(ensemble, kind + ("Regressor" if regression else "Classifier"))(random_state=seed, **options)


def held_out(
    data: Raw | Dataset, order: Array, model: str, delta: float, cap: float | None, seed: int
) -> ModelCertificate:
    train, test = np.split(order, [len(order) // 2])
    x, y, estimator = _features(data, train, train), data.y, _estimator(model, data.is_regression, seed)
    cap = (cap or default_cap(y[train])) if data.is_regression else None
    seen = y[train]
    if data.is_regression:  # least squares would chase a wild target
        centre, reach = np.median(seen), default_cap(seen)
        seen = np.clip(seen, centre - reach, centre + reach)
    if model == "boosting" and np.abs(seen).max() > _LARGEST:
        raise ValueError(f"model boosting needs a target under {_LARGEST:g} in size: scale it down")
    estimator.fit(x, seen)
    if model == "linear":  # the absolute error wants the median, and not the mean
        estimator.intercept_ += np.median(y[train] - estimator.predict(x))
    x = _features(data, train, test)
    predictions = estimator.predict(x if model == "linear" else np.clip(x, -_LARGEST, _LARGEST))
    return scored(estimator, predictions, y, test, delta, cap, subject=SUBJECTS[model])


def _features(data: Raw | Dataset, train: Array, rows: Array) -> Array:
    if isinstance(data, Dataset):
        return data.x[rows]
    return features.encode(features.learn(data.columns, train), data.columns, rows)
