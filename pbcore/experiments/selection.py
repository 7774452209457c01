"""Apply a bound to statistics, and let it choose its own σ² (MGG Section 4)."""

from typing import Any

import numpy as np

from pbcore.arrays import Array, Values
from pbcore.bounds import BOUNDS, POSTERIOR, STATISTICS, Bound, Terms
from pbcore.settings import check

HEADLINE_STATISTICS = ("risk", "kl", "comp", "v", "v_prime", "variance")
TERMS = tuple(f"{name}_term" for name in Terms._fields[1:])


def first_half(n: Values, split: float) -> Values:
    """m = ⌊split·n⌋. The nudge keeps 0.29 × 100 from rounding down to 28."""
    m = np.floor(split * n + 1e-9).astype(int)
    if np.any(np.minimum(m, n - m) < 2):
        raise ValueError(f"split must leave at least 2 rows in each half, got {split:g} with n = {np.min(n)}")
    return m


def sigma2_choices(n: Values, sigma2: float | None) -> tuple[Array, Values]:
    """The candidates for σ², and how many of them a sample of each size n may use."""
    if sigma2 is not None:
        return np.array([sigma2]), np.ones_like(n)
    choices = np.ceil(np.log2(n)).astype(int)
    return 0.5 ** np.arange(1, np.max(choices) + 1), choices


def checked_keys(bounds: Any) -> tuple[str, ...]:
    keys: tuple[str, ...] = tuple(BOUNDS) if bounds is None else check("bounds", bounds)
    if not keys:
        raise ValueError("bounds must name at least one bound, or be None for all that apply")
    return keys


def choose(
    bound: Bound, statistics: Any, delta: float, constants: str, report: tuple[str, ...] = HEADLINE_STATISTICS
) -> dict[str, Array]:
    """For each sample, the bound at its best σ²: value, reason, terms, true risk and `report`'s statistics.

    Every number is NaN where there is a reason, and so is each that the bound's predictor does not have.
    """
    statistics = getattr(statistics, "online", statistics) if bound.online else statistics
    shape = statistics.risk.shape
    needed = {name: getattr(statistics, name, None) for name in bound.needs}
    missing = [name for name, values in needed.items() if values is None]
    reason: Values = f"needs {STATISTICS[missing[0]].meaning}" if missing else ""
    if bound.zero_one_only and not statistics.zero_one:
        reason = "is built for the 0-1 loss"
    terms = Terms(*[np.nan] * len(Terms._fields))
    if not reason:
        terms, reason = bound.compute(needed, statistics.n, statistics.m, delta, constants, statistics.choices)

    columns = dict(zip(("value", *TERMS), terms, strict=True))
    if bound.certifies == POSTERIOR:
        columns |= {name: getattr(statistics, name, None) for name in ("sigma2", "true_risk", *report)}
    else:
        own = needed | {"risk": terms.risk, "true_risk": getattr(statistics, "first_fit_risk", None)}
        columns |= {name: own.get(name) for name in ("sigma2", "true_risk", *report)}

    allowed = np.arange(shape[-1]) < statistics.choices
    best = np.argmin(np.broadcast_to(np.where(allowed, terms.value, np.inf), shape), axis=-1)
    at_best = (*np.indices(best.shape, sparse=True), best)
    reason = np.broadcast_to(reason, shape)[..., 0]
    blank = np.where(reason == "", 0.0, np.nan)
    chosen = {
        name: np.broadcast_to(np.nan if values is None else values, shape)[at_best] + blank
        for name, values in columns.items()
    }
    return chosen | {"reason": reason}
