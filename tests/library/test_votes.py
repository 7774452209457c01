from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from sklearn import ensemble
from sklearn.datasets import load_iris
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import pbcore
from benchmarks.uses import vote_failures
from pbcore import figures
from pbcore.bounds import votes

X, CODES = load_iris(return_X_y=True)
Y = np.array(["setosa", "versicolor", "virginica"])[CODES]
FOREST = ensemble.RandomForestClassifier(7, max_samples=0.5, max_depth=2)


@pytest.mark.parametrize(
    ("g", "n1", "t", "n2", "first_order", "tandem"),
    [(0.21097, 15697, 0.11381, 9395, 0.44924, 0.51034), (0.00078, 3893, 0.00005, 2308, 0.00814, 0.01417)],
)
def test_the_authors_results_follow_from_their_rounded_inputs(g, n1, t, n2, first_order, tandem):
    rounding = np.array([-5e-6, 5e-6])
    for (low, high), printed in (
        (votes.first_order(n1, 0.05, g + rounding, 0), first_order),
        (votes.tandem(n2, 0.05, t + rounding, 0), tandem),
    ):
        assert low - 5e-6 <= printed <= high + 5e-6


@pytest.mark.parametrize("weights", ["uniform", "first_order", "tandem"])
@pytest.mark.parametrize(
    "model",
    [
        FOREST,
        ensemble.ExtraTreesClassifier(7, bootstrap=True),
        ensemble.BaggingClassifier(n_estimators=7, bootstrap=False, max_samples=0.4, max_features=2),
    ],
)
def test_the_bounds_and_the_vote_follow_from_the_fitted_ensemble(model, weights):
    result = pbcore.certify_vote(model, X, Y, weights=weights)
    fitted, rho = result.model, result.weights
    columns = getattr(fitted, "estimators_features_", [slice(None)] * 7)
    says = np.array([voter.predict(X[:, own]) for voter, own in zip(fitted.estimators_, columns, strict=True)])
    unseen = [~np.isin(np.arange(150), bag) for bag in fitted.estimators_samples_]
    pairs, kl = list(product(range(7), repeat=2)), special.rel_entr(rho, 1 / 7).sum().clip(0)
    g = sum(rho[i] * (says[i] != CODES)[unseen[i]].mean() for i in range(7))
    t = sum(rho[i] * rho[j] * (says[[i, j]] != CODES).all(axis=0)[unseen[i] & unseen[j]].mean() for i, j in pairs)
    n1, n2 = min(map(sum, unseen)), min((unseen[i] & unseen[j]).sum() for i, j in pairs)
    assert result.first_order == pytest.approx(2 * pbcore.kl_upper(g, (kl + np.log(40 * n1**0.5)) / n1))
    assert result.tandem == pytest.approx(4 * pbcore.kl_upper(t, (2 * kl + np.log(40 * n2**0.5)) / n2))
    assert list(result.predict(X)) == list(fitted.classes_[np.argmax([rho @ (says == k) for k in range(3)], axis=0)])
    assert not hasattr(model, "estimators_")


def test_no_other_weights_beat_the_chosen_ones():
    table = figures.vote_weights(n=400, voters=12, noise=0.1)
    own = table.query("weights == 'first_order'")
    rows, risks = own["rows_alone"].iloc[0], own["out_of_bag"].to_numpy()
    path = special.softmax(-np.geomspace(0.1, 1e4, 400)[:, None] * risks, axis=1)
    lowest = votes.first_order(rows, 0.05, path @ risks, special.rel_entr(path, 1 / 12).sum(axis=1).clip(0)).min()
    assert own["first_order"].iloc[0] == pytest.approx(lowest, abs=1e-5)
    assert table.groupby("weights")["tandem"].first().idxmin() == "tandem"


def test_a_bagged_voter_learns_nothing_from_its_out_of_bag_rows():
    model = pbcore.certify_vote(ensemble.BaggingClassifier(GaussianNB(), 3), X, Y).model
    for voter, bag, columns in zip(
        model.estimators_, model.estimators_samples_, model.estimators_features_, strict=True
    ):
        assert voter.epsilon_ == pytest.approx(1e-9 * X[bag][:, columns].var(axis=0).max(), rel=1e-9, abs=0)


def test_a_data_frame_is_predicted_by_its_column_names():
    frame = pd.DataFrame(X, columns=list("abcd"))
    result = pbcore.certify_vote(FOREST, frame, Y)
    assert list(result.predict(frame)) == list(pbcore.certify_vote(FOREST, X, Y).predict(X))
    with pytest.raises(ValueError, match="feature names"):
        result.predict(frame[list("dcba")])


@pytest.mark.parametrize(
    ("model", "reason"),
    [
        (ensemble.GradientBoostingClassifier(), "no out-of-bag rows"),
        (ensemble.ExtraTreesClassifier(), "no out-of-bag rows"),
        (make_pipeline(StandardScaler(), FOREST), "no out-of-bag rows"),
        (ensemble.BaggingClassifier(bootstrap=False), "must leave some rows out"),
        (ensemble.RandomForestClassifier(class_weight="balanced"), "no look at the labels"),
        (ensemble.RandomForestRegressor(), "got RandomForestRegressor"),
        (ensemble.RandomForestClassifier(10**6), "at most 5,000 voters"),
    ],
)
def test_what_cannot_be_certified_gets_the_reason(model, reason):
    with pytest.raises(ValueError, match=reason):
        pbcore.certify_vote(model, X, Y)


def test_the_pages_forest_is_like_scikit_learns_and_its_oracle_holds():
    table = figures.vote_bounds(sizes=[2000], counts=[1, 9, 50], dataset="circles", noise=0.05)
    assert (table["vote_error"] <= table["c_bound"]).all()
    np.testing.assert_allclose(table["disagreement"][1:], 2 * (table["risk"] - table["both_err"])[1:], atol=0.015)
    np.testing.assert_allclose(table["rows_alone"], 2000 * np.exp(-0.5), rtol=0.04)


@pytest.mark.slow
def test_failures_stay_within_delta():
    assert max(vote_failures(12, 0.05)) <= stats.binom.ppf(0.999, 12, 0.05)
