"""Certificates for the user's own model, losses and test set."""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, sparse, stats
from sklearn.datasets import load_diabetes, load_iris
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pbcore import certify_losses, certify_model, holdout_bound

X, Y = load_iris(return_X_y=True)


@pytest.mark.parametrize(("errors", "rows"), [(0, 10), (3, 100), (499, 1000)])
def test_so_few_errors_have_probability_delta_at_the_holdout_bound(errors, rows):
    assert stats.binom.cdf(errors, rows, holdout_bound(errors, rows, 0.01)) == pytest.approx(0.01)
    assert holdout_bound([rows], rows).tolist() == [1]


def test_the_model_is_the_one_that_was_scored():
    """One nearest neighbour makes no error on rows that it has seen, so its errors are all on scored rows."""
    labels = np.random.default_rng(0).choice(["a", "b", "c"], 400)
    x = pd.DataFrame({"x": np.arange(400.0) ** 1.1}, index=np.arange(400)[::-1])
    pipeline = make_pipeline(StandardScaler(), KNeighborsClassifier(1))
    result = certify_model(pipeline, x, pd.Series(labels, dtype="category"), delta=0.1)
    errors = np.sum(result.model.predict(x) != labels)
    assert result.value == pytest.approx(stats.beta.ppf(0.9, errors + 1, 200 - errors))
    assert result.model[0].n_samples_seen_ == 200
    assert not hasattr(pipeline[0], "mean_")
    assert result.baseline == 1 - max(np.unique(labels, return_counts=True)[1]) / 400
    assert result.sentence.startswith("The baseline is not beaten")


def test_a_regressor_is_certified_on_its_capped_error():
    x, y = load_diabetes(return_X_y=True)
    result = certify_model(KNeighborsRegressor(1), x, y, cap=100)
    q, p = np.minimum(np.abs(result.model.predict(x) - y), 100).sum() / 221 / 100, result.value / 100
    assert stats.entropy([q, 1 - q], [p, 1 - p]) == pytest.approx(np.log(20) / 221)
    assert "capped at 100." in result.sentence


def test_any_kind_of_x_and_one_result_for_one_seed():
    values = [certify_model(RandomForestClassifier(3), x, Y).value for x in (X, X.tolist(), sparse.coo_array(X))]
    assert len(set(values)) == 1
    texts = make_pipeline(CountVectorizer(), LogisticRegression())
    assert certify_model(texts, ["good day", "bad day"] * 50, [True, False] * 50).value == holdout_bound(0, 50)


def maurer(losses, prior, posterior, delta):
    risk, n = posterior @ losses.mean(axis=1), losses.shape[1]
    eps = (stats.entropy(posterior, prior) + np.log(2 * np.sqrt(n) / delta)) / n
    return optimize.brentq(lambda p: stats.entropy([risk, 1 - risk], [p, 1 - p]) - eps, risk, 1 - 1e-12)


def test_losses_get_maurers_bound_and_no_posterior_does_better():
    rng = np.random.default_rng(0)
    losses, prior = rng.random((3, 200)) * [[0.3], [0.32], [0.6]], np.array([0.1, 0.5, 0.4])
    best = certify_losses(losses, prior=prior, delta=0.1)
    assert best.value == pytest.approx(maurer(losses, prior, best.posterior, 0.1))
    assert best.kl == pytest.approx(stats.entropy(best.posterior, prior))
    for posterior in rng.dirichlet([1, 1, 0.1], 200):
        value = certify_losses(losses, prior=prior, posterior=posterior, delta=0.1).value
        assert best.value <= value == pytest.approx(maurer(losses, prior, posterior, 0.1))


def test_a_predictor_outside_the_prior_cannot_be_certified():
    losses = np.array([[0.0] * 50, [0.5] * 50])
    assert certify_losses(losses, prior=[0, 1]).posterior.tolist() == [0, 1]
    assert certify_losses(losses, prior=[0, 1], posterior=[1, 0]).value == 1


REFUSED = {
    "errors must be in": lambda: holdout_bound(5, 4),
    "rows must be a whole number": lambda: holdout_bound(0, 0),
    "delta must be in": lambda: holdout_bound(0, 4, 1),
    "estimator must be a scikit-learn": lambda: certify_model(StandardScaler(), X, Y),
    "got <class": lambda: certify_model(Ridge, X, Y),
    "must not be frozen": lambda: certify_model(FrozenEstimator(Ridge().fit(X, Y)), X, Y),
    "for each row of X": lambda: certify_model(Ridge(), X, Y[1:]),
    "no missing one": lambda: certify_model(LogisticRegression(), X, [None, *Y[1:]]),
    "cap is for a regressor": lambda: certify_model(LogisticRegression(), X, Y, cap=1),
    "estimator failed": lambda: certify_model(Ridge(), np.where(X > 7, np.nan, X), Y),
    "losses must be in": lambda: certify_losses([[0, 2]]),
    "losses must have the shape": lambda: certify_losses([0, 1]),
    "prior must be 2 probabilities": lambda: certify_losses([[0], [1]], prior=[0.5, 0.2]),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(ValueError, match=cause):
        REFUSED[cause]()
