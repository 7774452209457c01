"""The weights of a vote, and its two bounds. Both hold for all weights at once, so choosing them is free."""

import numpy as np
from scipy import optimize, special

from pbcore.arrays import Array
from pbcore.bounds import votes
from pbcore.numerics import catoni_rate
from pbcore.problems.forest import OutOfBag

WEIGHTS = ("uniform", "first_order", "tandem")


def bounds_of(scores: OutOfBag, weights: Array, delta: float) -> dict[str, float]:
    """Under the uniform prior."""
    risk, both_err = weights @ scores.both_err.diagonal(), weights @ scores.both_err @ weights
    kl, alone, paired = (
        max(special.rel_entr(weights, 1 / len(weights)).sum(), 0),
        scores.rows.diagonal().min(),
        scores.rows.min(),
    )
    bounds = {
        "first_order": votes.first_order(alone, delta, risk, kl),
        "tandem": votes.tandem(paired, delta, both_err, kl),
    }
    numbers = bounds | {"risk": risk, "both_err": both_err, "kl": kl, "rows_alone": alone, "rows_paired": paired}
    return {name: float(value) for name, value in numbers.items()}


def weights_for(scores: OutOfBag, goal: str, delta: float) -> Array:
    """Descend from the uniform weights. Stopping early costs tightness, never validity."""
    start, order = np.zeros(len(scores.rows)), WEIGHTS.index(goal)

    def bound(logits: Array) -> tuple[float, Array]:
        found = bounds_of(scores, weights := special.softmax(logits), delta)
        risk, rows = (found["risk"], found["rows_alone"]) if order == 1 else (found["both_err"], found["rows_paired"])
        by_risk = scores.both_err.diagonal() if order == 1 else scores.both_err @ weights
        if (inner := found[goal] / 2**order) >= 1 - 1e-9:
            return 0, start
        pull = catoni_rate(risk, inner) * by_risk + special.log_softmax(logits) / rows
        return np.log(inner), order * (1 - inner) / (inner - risk) * weights * (pull - weights @ pull)

    if goal == "uniform":
        return special.softmax(start)
    return special.softmax(
        optimize.minimize(bound, start, jac=True, method="L-BFGS-B", options={"gtol": 1e-8, "maxiter": 150}).x
    )
