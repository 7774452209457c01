"""Every bound against n, averaged over runs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pbcore.arrays import MAX_ROWS, Array, checked
from pbcore.bounds import BOUNDS
from pbcore.data.synthetic import Synthetic
from pbcore.experiments import datasets
from pbcore.experiments.folds import Folds
from pbcore.experiments.measure import Request, measure
from pbcore.experiments.selection import HEADLINE_STATISTICS, checked_keys, choose
from pbcore.experiments.workers import Progress
from pbcore.settings import SETTINGS, check

MAX_SIZES = 1000


def sweep(
    *,
    n: ArrayLike,
    dataset: Any = "synthetic",
    d: int = 10,
    noise: float = 0.1,
    noise_model: str = "flip",
    h_star: str = "pi",
    runs: int = 10,
    seed: int = 0,
    lam: float = 0.01,
    sigma2: float | None = None,
    delta: float = 0.05,
    constants: str = "published",
    prior_sigma2: float = 0.5,
    split: float = 0.5,
    bounds: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """The bounds at each sample size in n: one row for each n and bound.

    `dataset` is "synthetic", a built-in set, a pair (X, y), or the result of `read_table`. On real data the runs
    are folds, the options from d to h_star are unused, and held_out_error takes the place of true_risk.

    mean and std (ddof=1) are over the runs, and so are the means of the gap, the true risk and the
    statistics, each at the σ² that the bound chose. The other options are those of `evaluate`.
    `progress` is called with the share of the work done, and may raise an exception to stop it.
    """
    keys, delta, constants = checked_keys(bounds), check("delta", delta), check("constants", constants)
    data = {"d": d, "noise": noise, "noise_model": noise_model, "h_star": h_star, "seed": seed}
    learner = {"lam": lam, "split": split, "sigma2": sigma2, "prior_sigma2": prior_sigma2}
    request = request_for(checked_sizes(n), dataset, runs=runs, **data, **learner)
    frame = summarise(measure(request, progress), keys, delta, constants)
    return frame[frame["reason"] == ""].reset_index(drop=True) if bounds is None else frame


def request_for(sizes: Sequence[int], dataset: Any = "synthetic", **options: Any) -> Request:
    """Check `sweep`'s options for the data and the learner. Those left out take their defaults."""
    data, learner = ("d", "noise", "noise_model", "h_star", "seed"), ("runs", "lam", "split", "sigma2", "prior_sigma2")
    if unknown := options.keys() - {*data, *learner}:
        raise ValueError(f"{min(unknown)} is not an option; there are {', '.join(data + learner)}")
    values = {name: check(name, options.get(name, SETTINGS[name].default)) for name in data + learner}
    synthetic = Synthetic(*(values.pop(name) for name in data))
    if datasets.is_synthetic(dataset):
        return Request(synthetic, sizes, **values)
    return Request(Folds(datasets.real(dataset, regression=False), synthetic.seed).require(sizes), sizes, **values)


def synthetic_request(n: int, **options: Any) -> Request:
    """`request_for` at one size, for what needs the true risk itself."""
    if not datasets.is_synthetic(options.pop("dataset", "synthetic")):
        raise ValueError("dataset must be synthetic here, since only then is the true risk known")
    return request_for([n], **options)


def checked_sizes(n: ArrayLike) -> list[int]:
    too_many = isinstance(n, range) and len(n) > MAX_SIZES
    sizes = np.atleast_1d(checked("n", [] if too_many else n, 4, MAX_ROWS, whole=True))
    if sizes.ndim != 1 or not 1 <= len(sizes) <= MAX_SIZES:
        raise ValueError(f"n must be a sequence of 1 to {MAX_SIZES} sample sizes")
    return sorted({int(size) for size in sizes})


def sizes_between(low: int, high: int) -> list[int]:
    """Sample sizes for a curve: evenly spaced over one decade, geometrically over more.

    They are even, so that the halves are equal. 800 to 8000 gives the sizes of MGG's Figure 1.
    """
    rounded = [float(f"{point:.2g}") for point in np.geomspace(low, high, 14)]
    points = np.linspace(low, high, 10) if high <= 10 * low else rounded
    return sorted({low, high, *(2 * round(point / 2) for point in points[1:-1] if low + 1 < point < high - 1)})


def summarise(
    statistics: Any, keys: Sequence[str], delta: float, constants: str, extra: Sequence[str] = ()
) -> pd.DataFrame:
    """Average over the first axis, the runs. `extra` names more of `choose`'s columns to average."""
    chosen = [choose(BOUNDS[key], statistics, delta, constants) for key in keys]

    def by_run(name: str) -> Array:
        return np.stack([columns[name] for columns in chosen], axis=-1).reshape(len(statistics.risk), -1)

    value, risk = by_run("value"), by_run("true_risk")
    gap, risks = value - risk, {"true_risk": risk.mean(axis=0)}
    if not statistics.risks_are_exact:
        risks = {"held_out_error": risk.mean(axis=0), "held_out_std": spread(risk)}
    return pd.DataFrame(
        {
            "n": np.repeat(np.ravel(statistics.n), len(keys)),
            "bound": list(keys) * np.size(statistics.n),
            "mean": value.mean(axis=0),
            "std": spread(value),
            "vacuous": value.mean(axis=0) >= 1,
            "gap": gap.mean(axis=0),
            "gap_std": spread(gap),
            **risks,
            **{name: by_run(name).mean(axis=0) for name in (*HEADLINE_STATISTICS, "sigma2", *extra)},
            "reason": by_run("reason")[0],
        }
    )


def spread(by_run: Array) -> Array:
    """The standard deviation over runs, which one run does not have."""
    return by_run.std(axis=0, ddof=1) if len(by_run) > 1 else np.full(by_run.shape[1:], np.nan)
