"""Bounds taken apart: into terms, along one setting, by their rates, and by their constants."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pbcore.bounds import BOUNDS, unexpected
from pbcore.bounds.kl import log_term, pinsker
from pbcore.experiments.measure import measure, measure_each
from pbcore.experiments.selection import TERMS, checked_keys, choose
from pbcore.experiments.sweep import checked_sizes, request_for, summarise, sweep
from pbcore.experiments.workers import Progress
from pbcore.numerics import kl_relaxation, kl_upper
from pbcore.settings import SETTINGS, check, from_table


@from_table
def terms(
    *, sizes: ArrayLike, bound: str, delta: float, constants: str, progress: Progress | None = None, **options: Any
) -> pd.DataFrame:
    """`sweep` for one bound, with the columns risk_term, variance_term and so on, which sum to `mean`."""
    return summarise(measure(request_for(checked_sizes(sizes), **options), progress), [bound], delta, constants, TERMS)


@from_table
def form_one(
    *, sizes: ArrayLike, delta: float, constants: str, progress: Progress | None = None, **options: Any
) -> pd.DataFrame:
    """The three terms of MGG's form (1), for Corollary 1 and for the standard bound, each at its own σ²."""
    statistics = measure(request_for(checked_sizes(sizes), **options), progress)
    ours, standard = (
        choose(BOUNDS[key], statistics, delta, constants) for key in ("unexpected_bernstein", "relaxed_kl")
    )
    n, divided = statistics.n[:, 0], delta / statistics.choices[:, 0]
    relaxed = unexpected.corollary1(n, divided, constants == "repaired", ours["comp"], ours["v"], ours["v_prime"])
    linear = standard["complexity_term"] + standard["confidence_term"]
    forms = {"corollary1": relaxed, "standard": (standard["variance_term"], linear, 0 * linear)}
    return pd.concat(
        pd.DataFrame(
            {"n": n, "form": form} | dict(zip(("root", "linear", "irreducible"), np.mean(parts, axis=1), strict=True))
        )
        for form, parts in forms.items()
    ).reset_index(drop=True)


@from_table
def sweep_along(
    *, vary: str, delta: float, constants: str, progress: Progress | None = None, **options: Any
) -> pd.DataFrame:
    """`sweep(**options)` at up to 27 values of the setting `vary`, its own among them. They are in the column x."""
    sizes, keys = checked_sizes(options.pop("n", None)), checked_keys(options.pop("bounds", None))
    stops, own = getattr(SETTINGS[vary], "stops", ()), delta if vary == "delta" else options.get(vary)
    if vary == "split":
        stops = [split for split in stops if min(split, 1 - split) * sizes[0] >= 2]
    values = sorted({*stops[:: 1 + len(stops) // 26], *([] if own is None else [check(vary, own)])})
    requests = [request_for(sizes, **options | ({} if vary == "delta" else {vary: value})) for value in values]
    parts = [
        summarise(statistics, keys, value if vary == "delta" else delta, constants).assign(x=value)
        for value, statistics in zip(values, measure_each(requests, progress), strict=True)
    ]
    return pd.concat(parts, ignore_index=True)


def gap_slopes(*, progress: Progress | None = None, **options: Any) -> pd.DataFrame:
    """`sweep(**options)`, with each bound's least-squares slope of ln gap on ln n over the upper half of the sizes.

    The slope is NaN where fewer than two of those gaps are positive.
    """
    frame = sweep(progress=progress, **options)
    usable = frame[(frame["gap"] > 0) & (frame["n"] >= frame["n"].median())]
    slopes = {
        key: np.polyfit(np.log(rows["n"]), np.log(rows["gap"]), 1)[0]
        for key, rows in usable.groupby("bound")
        if len(rows) > 1
    }
    return frame.assign(slope=frame["bound"].map(slopes).astype(float))


@from_table
def lemma2(*, sizes: ArrayLike, delta: float, progress: Progress | None = None, **options: Any) -> pd.DataFrame:
    """R′ₙ = V′ₙ beside the bound that MGG Lemma 2, (6), gives for it, on equal halves."""
    statistics = measure(request_for(checked_sizes(sizes), **options | {"split": 0.5}), progress)
    assert statistics.fit_risks is not None
    n, both = statistics.n[:, 0], statistics.fit_risks[..., 1:].sum(axis=-1)
    bound = (np.sqrt(2 * both) + 4 * np.sqrt(np.log(4 / delta) / n)) ** 2
    columns = {"v_prime": statistics.v_prime[..., 0], "bound": bound, "fit_risk": both / 2}
    return pd.DataFrame({"n": n} | {name: values.mean(axis=0) for name, values in columns.items()})


@from_table
def repair_cost(*, sizes: ArrayLike, delta: float, progress: Progress | None = None, **options: Any) -> pd.DataFrame:
    """Each bound that has a repair, against n: under both sets of constants, and the difference."""
    statistics = measure(request_for(checked_sizes(sizes), **options), progress)
    keys = [key for key, record in BOUNDS.items() if record.has_repair]
    published, repaired = (summarise(statistics, keys, delta, constants) for constants in ("published", "repaired"))
    table = repaired[["n", "bound", "vacuous", "reason"]].assign(published=published["mean"], repaired=repaired["mean"])
    return table.assign(difference=table["repaired"] - table["published"])


@from_table
def kl_inversion(*, risk: float, n: int, kl: float, delta: float) -> pd.DataFrame:
    """For each budget ε, the largest true risk that kl(risk‖·) ≤ ε allows, and what its two relaxations allow.

    `chosen` marks the budget of MGG (2).
    """
    budget = (kl + log_term(n, delta)) / n
    eps = budget * (np.arange(161) / 100) ** 2
    solved = {"maurer": kl_upper(risk, eps), "relaxed_kl": kl_relaxation(risk, eps), "mcallester": pinsker(risk, eps)}
    return pd.DataFrame({"eps": eps, **solved, "chosen": eps == budget})
