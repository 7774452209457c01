"""Votes on the eight sets; networks on their three tasks; and how often either fails on a large fresh sample."""

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.ensemble import RandomForestClassifier

import pbcore
from pbcore import figures
from pbcore.data import store
from pbcore.data.dataset import FOLDS, fold, training_size
from pbcore.data.plane import Plane
from pbcore.figures.sources import sets_of

SAMPLES = 200


def on_a_fold(name: str, run: int) -> dict[str, float]:
    """The hold-out bound is for the same kind of forest's vote, grown on half of the training rows."""
    raw, forest = store.load(name).raw.prepared, RandomForestClassifier(100, max_samples=0.5)
    train, test = fold(len(raw.y), training_size(len(raw.y) + raw.set_aside), 0, run)
    (first, second), row = np.array_split(train, 2), {}
    for weights in ("uniform", "first_order", "tandem"):
        vote = pbcore.certify_vote(forest, raw.x[train], raw.y[train], weights=weights)
        row[f"error, {weights}"] = np.mean(vote.predict(raw.x[test]) != raw.y[test])
        row |= {"first order": vote.first_order, "tandem": vote.tandem} if weights == "uniform" else {}
    errors = np.sum(pbcore.certify_vote(forest, raw.x[first], raw.y[first]).predict(raw.x[second]) != raw.y[second])
    return row | {"hold-out": pbcore.holdout_bound(errors, len(second))}


def vote_failures(samples: int, delta: float) -> list[int]:
    """Of each bound at its own best weights. Every other sample has random labels."""
    failures = [0, 0]
    for seed in range(samples):
        source = Plane("moons", 0.5 * (seed % 2), seed)
        for i, weights in enumerate(("first_order", "tandem")):
            forest, (x, y) = RandomForestClassifier(10, max_samples=0.5), source.rows(1, 20_000)
            vote = pbcore.certify_vote(forest, *source.rows(0, 300), delta=delta, weights=weights, seed=seed)
            failures[i] += int(vote.value < np.mean(vote.predict(x) != y))
    return failures


def network_failures(samples: int, delta: float) -> list[int]:
    """For each prior. Every other sample has random labels, where the risk is exactly ½ and the bound is closest."""
    failures = [0, 0]
    for seed in range(samples):
        for i, prior in enumerate(("start", "learnt")):
            end = figures.network_training(n=200, noise=0.5 * (seed % 2), prior=prior, delta=delta, seed=seed).iloc[-1]
            failures[i] += int(end["certificate"] < (0.5 if seed % 2 else end["test_error"]))
    return failures


def votes_on_the_sets() -> pd.DataFrame:
    folds = {name: pd.DataFrame([on_a_fold(name, run) for run in range(FOLDS)]) for name in sets_of("tightest")}
    return pd.DataFrame({name: each.mean() for name, each in folds.items()}).T


def main() -> None:
    print(votes_on_the_sets().round(4).to_string())
    for task, n, units, noise in (
        ("circles", 1000, 16, 0),
        ("circles", 1000, 1024, 0),
        ("circles", 1000, 16, 0.5),
        ("digits", 1797, 64, 0),
    ):
        tables = [
            figures.network_certificates(task=task, n=n, widths=[units], noises=[noise], seed=seed)
            for seed in range(10)
        ]
        both = (
            pd.concat(tables)
            .groupby("prior", sort=False)[["certificate", "linear", "holdout"]]
            .agg(["first", "mean", "max"])
        )
        print(f"{task}, {units} units, noise {noise}: seed 0, and the mean and largest of ten seeds")
        print(both.round(3).to_string())
    for delta in (0.05, 0.5):
        print(f"failures in {SAMPLES} samples at δ = {delta} ({stats.binom.ppf(0.999, SAMPLES, delta):.0f} allowed):")
        print(f"  votes {vote_failures(SAMPLES, delta)}, networks {network_failures(SAMPLES, delta)}", flush=True)
