"""The tightest certificate: minimise Catoni's bound over the posterior, for a short list of priors fixed in advance.

Each prior and its rate depend only on rows that its bound does not use, and each is paid for with an equal share of δ.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import logit

from pbcore.arrays import Array
from pbcore.bounds import catoni
from pbcore.experiments.workers import Progress, in_threads, reserved
from pbcore.numerics import binomial_upper, kl_upper
from pbcore.problems import logistic
from pbcore.problems.classification import Batch
from pbcore.problems.descent import Posterior, descend

_RIDGES = {"chosen": (1e-2, 1e-4), "fixed": (1e-2,)}
_SHARES = (0.25, 0.5)
_DISTANCE = 512
"""Of an informed prior's centre from the origin. The loss ignores scale, so this sets how narrow the prior is."""
_UNINFORMED_RATE = 0.5


class Candidate(NamedTuple):
    prior_rows: int
    lam: float
    """NaN for the uninformed prior N(0, I), which has no rows."""
    delta: float
    rate: float
    rows: int
    risk: float
    kl: float
    value: float
    holdout: float
    """The hold-out bound of the prior's own fit, with δ shared among the informed priors."""
    posterior: Posterior


def _informed(batch: Batch, lam: float, eps: float) -> tuple[Array, float]:
    """The fit to these rows, and the rate that is best if its error is as they suggest."""
    fit, m = logistic.fit(batch.signed, lam), batch.labels.shape[1]
    parts = batch.part(0, m // 2), batch.part(m // 2, m)
    crossed = sum(
        test.mistakes(logistic.fit(train.signed, lam, fit).weights).sum() for train, test in (parts, parts[::-1])
    )
    # The training error is too hopeful, and that of fits to half the rows too gloomy.
    guess = ((batch.mistakes(fit.weights).sum() + crossed) / 2 + 0.5) / (m + 1)
    return fit.weights[0], float(min(logit(kl_upper(guess, eps)) - logit(guess), 20))


def _candidate(batch: Batch, m: int, lam: float, delta: float, count: int, tick: Progress) -> Candidate:
    (_, d, n), share = batch.signed.shape, delta / count
    rest, price = batch.part(m, n), -np.log(share)
    with reserved(8 * (12 * n + 10 * d * min(n, d)), tick):
        tick(0)
        centre, rate, holdout = np.zeros(d), _UNINFORMED_RATE, np.nan
        if m:
            fit, rate = _informed(batch.part(0, m), lam, price / (n - m))
            centre = _DISTANCE * fit / (np.linalg.norm(fit) or 1)
            holdout = float(binomial_upper(rest.mistakes(fit[None]).sum(), n - m, delta / (count - 1)))
        tick(0.5)
        posterior = descend(rest, centre, rate)
        risk, kl = posterior.risk(rest), posterior.kl(centre)
    value = float(catoni.at_rate(rate, risk, (kl + price) / (n - m)))
    return Candidate(m, lam, share, rate, n - m, risk, kl, value, holdout, posterior)


def _priors(n: int, prior_lam: str) -> Iterator[tuple[int, float]]:
    yield 0, np.nan
    yield from ((max(int(share * n), 2), lam) for share in _SHARES for lam in _RIDGES[prior_lam])


def ledger(x: Array, y: Array, delta: float, prior_lam: str, progress: Progress | None = None) -> pd.DataFrame:
    """One row for each candidate. All hold at once with probability 1 − δ, so the lowest, `chosen`, does."""
    batch, priors = Batch.of([(x, y)]), list(_priors(len(y), prior_lam))
    table = pd.DataFrame(in_threads([partial(_candidate, batch, *p, delta, len(priors)) for p in priors], progress))
    return table.assign(chosen=table.index == table["value"].idxmin())


def tested(x: Array, y: Array, test: tuple[Array, Array], delta: float, prior_lam: str) -> dict[str, float]:
    """The certificate, with its KL, its own posterior's error on test rows, and the hold-out bound."""
    table = ledger(x, y, delta, prior_lam)
    best = table[table["chosen"]].iloc[0]
    error = best["posterior"].risk(Batch.of([test]))
    return {"tightest": best["value"], "holdout": table["holdout"].min(), "test_error": error, "kl": best["kl"]}
