"""For each bound, the mildest cut of its gap that makes it fail more often than δ, computed exactly.

N classifiers err on independent coins of chance p, and the learner takes the best. The two halves' reference classifier
either never errs, or for N = 1 is that same classifier.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
from scipy import stats

from pbcore.arrays import Array, Values
from pbcore.bounds import BOUNDS
from pbcore.problems.finite import fewest_errors

HALVES, HYPOTHESES, DELTAS = (10, 100, 2000), (1, 1e3, 1e12, 1e40, 1e200), (0.05, 0.5)
RISKS = (0.003, 0.02, 0.1, 0.3, 0.5, 0.8)


def best_of(hypotheses: float, rows: int, p: float) -> tuple[Array, Array]:
    """The counts of errors that the best can have, with their chances."""
    chances = fewest_errors(rows, p, hypotheses)
    return np.flatnonzero(chances > 1e-7), chances[chances > 1e-7]


def outcomes(needs: tuple[str, ...], m: int, hypotheses: float, p: float) -> Iterator[tuple[Array, Array, Array, bool]]:
    """Errors on each half, their chance, and whether the reference is the classifier itself."""
    if {"risk_2", "errors_2"} >= set(needs[:1]):  # the first half is not scored
        k, chances = best_of(hypotheses, m, p)
        if "risk_2" in needs or hypotheses == 1:
            yield k, k, chances, "errors_2" in needs
        return
    k, chances = best_of(hypotheses, 2 * m, p)
    first = k[:, None] // 2 + np.arange(-4 * int(m**0.5), 4 * int(m**0.5) + 1)
    if not {"g", "g_1", "errors_1"} & set(needs):
        first = k[:, None] // 2  # only the sum matters
    with np.errstate(invalid="ignore"):
        log = stats.binom.logpmf(first, m, 0.5) + stats.binom.logpmf(k[:, None] - first, m, 0.5)
        shares = np.exp(log - log.max(axis=1, keepdims=True))
    joint = chances[:, None] * shares / shares.sum(axis=1, keepdims=True)
    for is_itself in {False, hypotheses == 1}:
        yield first[joint > 1e-9], (k[:, None] - first)[joint > 1e-9], joint[joint > 1e-9], is_itself


def statistics(m: int, kl: float, p: float, errors: tuple[Array, Array], is_itself: bool) -> dict[str, Values]:
    n, (first, second) = 2 * m, (count / m for count in errors)
    risk, apart, (g_1, g_2) = (first + second) / 2, not is_itself, (first * (1 - first), second * (1 - second))
    plain = {"risk": risk, "kl": kl, "variance": risk * (1 - risk) * n / (n - 1), "true_variance": p * (1 - p)}
    halves = {"risk_2": second, "kl_1": kl, "variance_2": g_2 * m / (m - 1), "comp": 2 * kl}
    excess = {"v": risk, "p_plus": risk, "p_minus": 0 * risk, "g_1": g_1, "g_2": g_2, "g": g_1 + g_2}
    own = {"v_prime": risk, "g_prime": g_1 + g_2, "errors_1": errors[0], "errors_2": errors[1]}
    return plain | halves | {k: x * apart for k, x in excess.items()} | {k: x * is_itself for k, x in own.items()}


def mildest_cut(key: str) -> float:
    bound, cuts = BOUNDS[key], []
    for m, hypotheses, p in product(HALVES, HYPOTHESES, RISKS):
        for first, second, chances, is_itself in outcomes(bound.needs, m, hypotheses, p):
            given = statistics(m, np.log(hypotheses), p, (first, second), is_itself)
            for delta in DELTAS:
                terms, reason = bound.compute(given, 2 * m, m, delta, "repaired", 1)
                if np.all(reason == ""):
                    with np.errstate(divide="ignore"):
                        needed = (terms.value - p) / (terms.value - terms.risk)  # a deeper cut fails on this sample
                    order = np.argsort(needed)
                    cuts.append(needed[order][np.argmax(chances[order].cumsum() > delta)])
    return float(min(cuts))


def main() -> None:
    for key in BOUNDS:
        print(f"{key}: {mildest_cut(key):.1%}", flush=True)
