"""How one bound's complexity term, the bound minus the empirical risk, compares with another's."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pbcore.bounds import BOUNDS
from pbcore.experiments.formula import bound
from pbcore.experiments.measure import measure_each
from pbcore.experiments.selection import checked_keys
from pbcore.experiments.sweep import checked_sizes, request_for, summarise, sweep
from pbcore.experiments.workers import Progress
from pbcore.problems.gaussian_statistics import bernoulli_variance
from pbcore.settings import from_table

_GIVEN = {"risk", "variance", "kl", "comp", "v", "v_prime"}
MAPPABLE = tuple(key for key, record in BOUNDS.items() if _GIVEN.issuperset(record.needs))
_ROWS = {"d": (1, 2, 5, 10, 20, 30, 50, 100), "noise": (0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4)}


@from_table
def ratio_map(
    *,
    numerator: str,
    denominator: str,
    plane: str,
    n: int,
    delta: float,
    constants: str,
    kl: float,
    comp: float,
    risk: float,
    v: float,
) -> pd.DataFrame:
    """log₂ of the ratio of two complexity terms, over x and y: risk and variance, or v and comp.

    V′ₙ is taken to equal the risk, and over v and comp the variance is that of a 0-1 loss.
    Where no sample could have the statistics, `possible` is false and the ratio is NaN.
    """
    steps = np.linspace(0, 1, 201)
    given: dict[str, Any] = {"kl": kl, "comp": comp, "risk": risk, "v": v, "variance": bernoulli_variance(n, risk)}
    if plane == "risk_variance":
        x, y = given["risk"], given["variance"] = steps / 2, steps[:, None] / 4
    else:
        x, y = given["v"], given["comp"] = steps / 5, 100 * steps[:, None]
    given["v_prime"] = given["risk"]
    for name, key in (("numerator", numerator), ("denominator", denominator)):
        if key not in MAPPABLE:
            raise ValueError(f"{name} must be one of {', '.join(MAPPABLE)}; got {key}")
    top, bottom = (bound(key, n=n, delta=delta, constants=constants, **given) for key in (numerator, denominator))
    possible = given["variance"] <= bernoulli_variance(n, given["risk"])
    if "v" in BOUNDS[numerator].needs + BOUNDS[denominator].needs:
        possible = possible & (given["v"] <= 2 * given["risk"])  # (a − b)² ≤ a + b on [0, 1]
    ratio = np.where(possible, np.log2((top - given["risk"]) / (bottom - given["risk"])), np.nan)
    x, y, ratio, possible = (values.ravel() for values in np.broadcast_arrays(x, y, ratio, possible))
    return pd.DataFrame({"x": x, "y": y, "log2_ratio": ratio, "possible": possible})


def fitted_ratio(
    *,
    numerator: str = "tolstikhin_seldin",
    denominator: str = "maurer",
    progress: Progress | None = None,
    **options: Any,
) -> pd.DataFrame:
    """The ratio of two mean complexity terms against n, on the fitted models of `sweep(**options)`.

    Beside it stand Maurer's KL and informed Maurer's COMP, each at the σ² that its bound chose.
    """
    frame = sweep(bounds=[numerator, denominator, "maurer", "maurer_informed"], progress=progress, **options)
    rows = {key: part.set_index("n") for key, part in frame.groupby("bound")}
    top, bottom = (rows[key]["mean"] - rows[key]["risk"] for key in (numerator, denominator))
    reason = rows[numerator]["reason"].where(top.isna(), rows[denominator]["reason"])
    columns = {"ratio": top / bottom, "kl": rows["maurer"]["kl"], "comp": rows["maurer_informed"]["comp"]}
    return pd.DataFrame(columns | {"reason": reason}).reset_index()


@from_table
def tightest_map(
    *,
    sizes: ArrayLike,
    across: str,
    bounds: Sequence[str],
    delta: float,
    constants: str,
    progress: Progress | None = None,
    **options: Any,
) -> pd.DataFrame:
    """For each n, and each d or noise: the bound with the lowest mean, and its lead over the runner-up.

    `options` are the remaining ones of `sweep`. Where no bound is under 1, `tightest` is empty.
    """
    keys, values = checked_keys(bounds), _ROWS[across]
    requests = [request_for(checked_sizes(sizes), **options | {across: value}) for value in values]
    rows = []
    for value, statistics in zip(values, measure_each(requests, progress), strict=True):
        for n, part in summarise(statistics, keys, delta, constants).groupby("n"):
            # A vacuous bound, or none, is as good as the trivial bound 1.
            ranked = sorted([(mean, key) for mean, key in zip(part["mean"], part["bound"], strict=True) if mean < 1])
            (best, tightest), (second, runner_up), *_ = [*ranked, (1.0, ""), (1.0, "")]
            rows.append((n, value, tightest, best, runner_up, second - best))
    return pd.DataFrame(rows, columns=["n", across, "tightest", "value", "runner_up", "lead"])
