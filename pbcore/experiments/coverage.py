"""What "with probability 1 − δ" means: many samples, each with its bound and its truth."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pbcore.bounds import BOUNDS
from pbcore.bounds.cheats import CHEATS
from pbcore.experiments.measure import measure_each
from pbcore.experiments.selection import checked_keys, choose
from pbcore.experiments.sweep import synthetic_request
from pbcore.experiments.workers import Progress
from pbcore.numerics import binomial_upper
from pbcore.settings import from_table

RECORDS = BOUNDS | CHEATS


@from_table
def coverage(
    *,
    samples: int,
    n: int,
    bounds: Sequence[str],
    cheats: Sequence[str],
    delta: float,
    constants: str,
    progress: Progress | None = None,
    **options: Any,
) -> pd.DataFrame:
    """For each sample and bound: its value, the true risk of what it certifies, and whether it `failed`.

    More samples extend the same list. `options` are those of `sweep`, less `dataset`. The work goes through joblib.
    """
    keys = (*bounds, *cheats) or checked_keys(bounds)
    (statistics,) = measure_each([synthetic_request(n, **options | {"runs": samples})], progress)
    parts = []
    for key in keys:
        chosen = choose(RECORDS[key], statistics, delta, constants, report=())
        columns = {name: chosen[name][:, 0] for name in ("value", "true_risk", "reason")}
        parts.append(pd.DataFrame({"sample": np.arange(samples), "bound": key, **columns}))
    return pd.concat(parts, ignore_index=True).assign(failed=lambda table: table["value"] < table["true_risk"])


def failure_rates(**arguments: Any) -> pd.DataFrame:
    """For each bound that applies in `coverage(**arguments)`: how often it failed, with an exact 95% interval."""
    failed = coverage(**arguments).query("reason == ''").groupby("bound", sort=False)["failed"]
    failures, samples = failed.sum(), failed.size()
    low, high = 1 - binomial_upper(samples - failures, samples, 0.025), binomial_upper(failures, samples, 0.025)
    columns = {"failures": failures, "samples": samples, "rate": failures / samples, "low": low, "high": high}
    return pd.DataFrame(columns).reset_index()
