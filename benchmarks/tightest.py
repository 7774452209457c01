"""The tightest certificate beside the printed tables, and how often it fails where the risk is known."""

import joblib
import numpy as np
from scipy import stats

from pbcore import figures
from pbcore.data.synthetic import Synthetic
from pbcore.experiments.tightest import ledger

CASES = ((200, 5, 0.1), (200, 5, 0.5), (40, 60, 0.1), (40, 60, 0.5), (200, 2, 0.0))
"""n, d and the noise."""


def fails(source: Synthetic, run: int, n: int, delta: float) -> bool:
    best = ledger(*source.rows(run, n), delta, "chosen").query("chosen").iloc[0]
    mean, sigma = best["posterior"]
    return best["value"] < source.posterior_risk(run, mean, np.array([sigma**2]))[0]


def main() -> None:
    for prior_lam in ("fixed", "chosen"):
        table = figures.reproduce(result="tightest", prior_lam=prior_lam)
        wide = table.pivot(index="dataset", columns="quantity", values="computed")
        wide = wide.join(table.groupby("dataset")[["published", "kl"]].first())
        print(f"λ {prior_lam}: {(wide['tightest'] / wide['published']).mean():.3f} of the best printed, on average")
        print(wide.round(4).to_string())
    for delta in (0.05, 0.5):
        for n, d, noise in CASES:
            source = Synthetic(d, noise, "flip", "pi", seed=0)
            failures = sum(joblib.Parallel(-1)(joblib.delayed(fails)(source, run, n, delta) for run in range(1000)))
            allowed = stats.binom.ppf(0.999, 1000, delta)
            print(f"δ = {delta}, n = {n}, d = {d}, noise {noise}: {failures} failures in 1,000 ({allowed:.0f} allowed)")
