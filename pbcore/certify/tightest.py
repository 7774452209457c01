"""The tightest certificate: minimise Catoni's bound over the posterior, for a short list of priors fixed in advance.

Each prior, with its features and its rate, depends only on rows that its bound does not score. Each is paid for with an
equal share of δ.
"""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pbcore.arrays import Array
from pbcore.bounds import catoni
from pbcore.data.dataset import Dataset, fold, training_size
from pbcore.data.raw import Raw
from pbcore.numerics import binomial_upper, catoni_rate, kl_upper
from pbcore.problems import logistic
from pbcore.problems.classification import Batch
from pbcore.problems.descent import Posterior, descend
from pbcore.workers import Progress, Task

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
    return fit.weights[0], min(catoni_rate(guess, kl_upper(guess, eps)), 20)


def _candidates(
    data: Raw | Dataset, order: Array, m: int, ridges: Sequence[float], delta: float, count: int, tick: Progress
) -> list[Candidate]:
    """Those whose priors are learnt on the first m rows. So are their features, or for m = 0 on rows set aside."""
    unscored, share = m or data.to_set_aside(len(order)), delta / count
    n, price, found = len(order) - unscored, -np.log(share), []
    batch = Batch.signing(data.encoded(order[:unscored], order), data.y[order])
    rest = batch.part(unscored, len(order))
    for i, lam in enumerate(ridges):
        tick(i / len(ridges))
        centre, rate, holdout = np.zeros(batch.signed.shape[1]), _UNINFORMED_RATE, np.nan
        if m:
            fit, rate = _informed(batch.part(0, m), lam, price / n)
            centre = _DISTANCE * fit / (np.linalg.norm(fit) or 1)
            holdout = float(binomial_upper(rest.mistakes(fit[None]).sum(), n, delta / (count - 1)))
        tick((i + 0.5) / len(ridges))
        posterior = descend(rest, centre, rate)
        risk, kl = posterior.risk(rest), posterior.kl(centre)
        value = float(catoni.at_rate(rate, risk, (kl + price) / n))
        found.append(Candidate(m, lam, share, rate, n, risk, kl, value, holdout, posterior))
    return found


def ledger_tasks(data: Raw | Dataset, order: Array, delta: float, prior_lam: str) -> list[Task]:
    priors = [*((max(int(share * len(order)), 2), _RIDGES[prior_lam]) for share in _SHARES), (0, (np.nan,))]
    count, cells = sum(len(ridges) for _, ridges in priors), len(order) * data.width
    key, seconds = (data.key, hash(order.tobytes()), delta, prior_lam), 0.02 + cells * (1e-7 + 2e-10 * data.width)
    work = partial(_candidates, data, order)
    return [Task(partial(work, *prior, delta, count), (key, prior[0]), seconds, 12 * cells) for prior in priors]


def ledger(results: Sequence[list[Candidate]]) -> pd.DataFrame:
    """One row for each candidate. All hold at once with probability 1 − δ, so the lowest, `chosen`, does."""
    table = pd.DataFrame(list(chain(*results))).sort_values("prior_rows", kind="stable", ignore_index=True)
    return table.assign(chosen=table.index == table["value"].idxmin())


def chosen(table: pd.DataFrame) -> Any:
    return table[table["chosen"]].iloc[0]


def fold_task(data: Raw | Dataset, seed: int, run: int, delta: float, prior_lam: str) -> Task:
    """On one fold: the certificate, its KL, its own posterior's error on the test rows, and the hold-out bound."""
    train, test = fold(len(data.y), training_size(len(data.y)), seed, run)
    steps = ledger_tasks(data, train, delta, prior_lam)

    def work(tick: Progress) -> dict[str, float]:
        best = chosen(table := ledger([step.work(tick) for step in steps]))
        error = best["posterior"].risk(Batch.signing(data.encoded(train[: -best["rows"]], test), data.y[test]))
        return {"tightest": best["value"], "holdout": table["holdout"].min(), "test_error": error, "kl": best["kl"]}

    return Task(work, (fold_task, steps[0].key), sum(step.seconds for step in steps), steps[0].peak_bytes)
