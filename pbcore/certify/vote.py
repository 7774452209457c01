"""Certify a forest from its out-of-bag rows, with none held out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pbcore.arguments import checks_arguments, one_of
from pbcore.arrays import Array
from pbcore.certify.holdout import labels_for, seeded_clone
from pbcore.certify.verdict import Verdict, commonest_baseline
from pbcore.certify.weights import WEIGHTS, bounds_of, weights_for
from pbcore.problems.forest import OutOfBag

_MOST_VOTERS, _MOST_ANSWERS = 5000, 10**9


@dataclass(frozen=True, kw_only=True, repr=False)
class VoteCertificate(Verdict):
    first_order: float
    tandem: float
    model: Any
    weights: Array

    def predict(self, X: Any) -> Array:
        """The weighted vote of the voters' hard answers. This is what is certified, and not `model.predict`."""
        x = _validated(self.model, X)
        tally = np.zeros((x.shape[0], len(self.model.classes_)))
        for weight, answers in zip(self.weights, _answers(self.model, x), strict=True):
            tally[np.arange(len(answers)), answers] += weight
        return self.model.classes_[tally.argmax(axis=1)]


@checks_arguments
def certify_vote(
    ensemble: Any, X: Any, y: ArrayLike, *, delta: float = 0.05, weights: str = "uniform", seed: int = 0
) -> VoteCertificate:
    """Fit a clone of a forest to all the rows, and bound the risk of its voters' majority vote.

    Parameters
    ----------
    ensemble : RandomForestClassifier, ExtraTreesClassifier or BaggingClassifier
        Each voter must leave some rows out. `max_samples=0.5` leaves more, and usually gives a lower bound.
    X, y : array_like
        Independent rows that nothing has been learnt from, and labels of any number of classes.
    delta : float
        The chance that a bound may be wrong. Each of the two holds at δ on its own.
    weights : {"uniform", "first_order", "tandem"}
        Equal weights, or those that minimise that bound.
    seed : int
        Stands in for each `random_state` that is None.

    Returns
    -------
    result
        With `first_order` and `tandem`; `value`, which is the tandem bound unless the weights are for the other;
        `baseline`; `sentence`; `weights`; the fitted `model`; and `predict`, the vote that is certified.

    Notes
    -----
    With g the mean voter's out-of-bag error on at least n₁ rows, and t the rate at which two both err on at least n₂,
    the bounds are 2·kl_upper(g, (KL + ln(2√n₁/δ))/n₁) and 4·kl_upper(t, (2·KL + ln(2√n₂/δ))/n₂).

    Bagging shows a voter that takes sample weights every row, with the weight 0 for those left out. Unless it is a
    tree, it might still learn from them, so it is fitted again to its own rows alone.

    References
    ----------
    Masegosa, Lorenzen, Igel and Seldin (2020), "Second order PAC-Bayesian bounds for the weighted majority vote".

    Examples
    --------
    >>> from sklearn.datasets import load_breast_cancer
    >>> from sklearn.ensemble import RandomForestClassifier
    >>> result = certify_vote(RandomForestClassifier(20, max_samples=0.5), *load_breast_cancer(return_X_y=True))
    >>> result.first_order < result.baseline
    True
    """
    one_of(WEIGHTS, "weights", weights)
    labels = labels_for(X, y)
    _require_out_of_bag(ensemble, len(labels))
    model = seeded_clone(ensemble, "ensemble", seed)
    try:
        x = _validated(model.fit(X, labels), X)
        codes, unseen = np.searchsorted(model.classes_, labels), np.ones((len(model.estimators_), len(labels)), bool)
        for voter, bag, features, mask in zip(
            model.estimators_, model.estimators_samples_, _features(model), unseen, strict=True
        ):
            mask[bag] = False
            if _saw_every_row(voter):
                voter.fit(x[bag][:, features], codes[bag])
    except (ValueError, TypeError) as error:
        raise ValueError(f"ensemble failed on these {len(labels):,} rows: {error}") from error
    if not unseen.any(axis=1).all():
        raise ValueError(
            "ensemble must leave some rows out of each voter's bag: set bootstrap=True, or lower max_samples"
        )
    scores = OutOfBag.of(np.array([answers != codes for answers in _answers(model, x)]), unseen)
    found = bounds_of(scores, chosen := weights_for(scores, weights, delta), delta)
    value, rows = ("first_order", "rows_alone") if weights == "first_order" else ("tandem", "rows_paired")
    baseline, answer = commonest_baseline(Counter(labels.tolist()))
    return VoteCertificate(
        value=found[value],
        baseline=baseline,
        baseline_answer=answer,
        delta=delta,
        cap=None,
        rows_scored=int(found[rows]),
        subject="this vote",
        first_order=found["first_order"],
        tandem=found["tandem"],
        model=model,
        weights=chosen,
    )


def _require_out_of_bag(ensemble: Any, rows: int) -> None:
    from sklearn.ensemble import BaggingClassifier, ExtraTreesClassifier, RandomForestClassifier  # slow to import

    if type(ensemble) not in (RandomForestClassifier, ExtraTreesClassifier, BaggingClassifier):
        raise ValueError(
            f"ensemble must be a random forest, extra trees or a bagging classifier; got {type(ensemble).__name__}. "
            "Boosting and pipelines learn from every row, so they have no out-of-bag rows: use certify_model"
        )
    if not (ensemble.bootstrap or isinstance(ensemble, BaggingClassifier)):
        raise ValueError("ensemble has no out-of-bag rows, since every tree sees every row: set bootstrap=True")
    if getattr(ensemble, "class_weight", None) not in (None, "balanced_subsample"):
        raise ValueError(
            "ensemble must draw its bags with no look at the labels: use class_weight='balanced_subsample' or None"
        )
    if isinstance(count := ensemble.n_estimators, int) and count > min(_MOST_VOTERS, _MOST_ANSWERS / max(rows, 1)):
        raise ValueError(
            f"ensemble may have at most {_MOST_VOTERS:,} voters, and voters × rows at most {_MOST_ANSWERS:,}"
        )


def _saw_every_row(voter: Any) -> bool:
    from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier
    from sklearn.utils.validation import has_fit_parameter

    is_blind = type(voter) in (DecisionTreeClassifier, ExtraTreeClassifier) and voter.class_weight != "balanced"
    return has_fit_parameter(voter, "sample_weight") and not is_blind


def _validated(model: Any, X: Any) -> Any:
    from sklearn.utils.validation import validate_data

    return validate_data(model, X, reset=False, dtype=None, accept_sparse="csr", ensure_all_finite=False)


def _features(model: Any) -> list[Any]:
    return getattr(model, "estimators_features_", [slice(None)] * len(model.estimators_))


def _answers(model: Any, x: Any) -> Iterator[Array]:
    """Each voter's, as places in `model.classes_`."""
    for voter, features in zip(model.estimators_, _features(model), strict=True):
        yield voter.predict(x[:, features]).astype(int)
