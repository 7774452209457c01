"""One small sample in two dimensions, with all that the bounds are made of."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr

from pbcore.experiments.evaluate import evaluate
from pbcore.experiments.selection import first_half
from pbcore.experiments.sweep import synthetic_request
from pbcore.problems.classification import Batch, fit_halves, reference_mistakes
from pbcore.settings import from_table

_DRAWS = 30


@from_table
def anatomy(*, n: int = 100, seed: int, delta: float, constants: str, **options: Any) -> pd.DataFrame:
    """Points (x1, x2), each of a `kind`: a row of the sample, one of the three fits, or a draw from the posterior.

    A row has its label, half, p (the posterior's chance to err) and r (the other half's fit errs). The last columns
    hold the un-expected Bernstein bound (`value`) and its statistics. `options` are those of `sweep`.
    """
    if options.setdefault("d", 2) != 2:
        raise ValueError("d must be 2 here, since the picture is a plane")
    request = synthetic_request(n, seed=seed, **options)
    (x, y), m = request.source.rows(0, n), int(first_half(n, request.split))
    learner = {name: getattr(request, name) for name in ("lam", "split", "sigma2", "prior_sigma2")}
    bounds = evaluate(x, y, delta=delta, constants=constants, bounds=["unexpected_bernstein"], **learner).iloc[0]
    batch, sigma = Batch.of([(x, y)]), np.sqrt(bounds["sigma2"])
    weights = fit_halves(batch, m, request.lam).weights
    p, r = ndtr(-batch.distances(weights[:, 0])[0] / sigma), reference_mistakes(batch, m, weights)[0]
    draws = weights[0, 0] + sigma * np.random.default_rng(seed).standard_normal((_DRAWS, 2))
    points = pd.DataFrame(np.concatenate([x, weights[0], draws]), columns=["x1", "x2"])
    points.insert(0, "kind", ["row"] * n + ["fit", "first_fit", "second_fit"] + ["draw"] * _DRAWS)
    rows = pd.DataFrame({"label": y, "half": 1 + (np.arange(n) >= m), "p": p, "r": r}, dtype=float)
    true_risk = request.source.posterior_risk(0, weights[0, 0], np.array([sigma**2]))[0]
    numbers = bounds[["sigma2", "risk", "kl", "comp", "v", "v_prime", "value"]].to_dict()
    return points.join(rows).assign(**{str(name): value for name, value in numbers.items()}, true_risk=true_risk)
