"""From a source of samples to statistics, in two cached stages: the fits, then the tallies.

Neither stage knows δ, σ₀² or the constants, and the fits do not know σ². No rows are cached.
"""

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple, Protocol

import numpy as np
from cachetools import LRUCache, cached

from pbcore.arrays import MAX_CELLS, Array
from pbcore.experiments.selection import first_half, sigma2_choices
from pbcore.experiments.workers import Progress, in_parallel, in_threads, reserved, unwatched
from pbcore.problems import online
from pbcore.problems.classification import Batch, fit_halves
from pbcore.problems.gaussian_statistics import GaussianStatistics, Tallies

MAX_SAMPLES = 100_000
MAX_WORK = 10**13
_CACHE_BYTES = 32 * 2**20
_BATCH_CELLS = 2**21


class Source(Protocol):
    """Numbered samples that can be extended, and the risk of classifiers on new rows."""

    @property
    def d(self) -> int: ...
    @property
    def key(self) -> Hashable: ...
    @property
    def risks_are_exact(self) -> bool: ...
    def rows(self, run: int, n: int) -> tuple[Array, Array]: ...
    def classifier_risk(self, run: int, weights: Array) -> Array: ...
    def posterior_risk(self, run: int, weights: Array, sigma2: Array) -> Array: ...


@dataclass(frozen=True)
class Job:
    """A few runs that are fitted together, at each of several sizes."""

    source: Source
    runs: range
    sizes: tuple[int, ...]
    lam: float
    split: float
    half_posterior: bool
    online: bool

    @property
    def key(self) -> Hashable:
        """All that the fits depend on."""
        return self.source.key, self.runs, self.sizes, self.lam, self.split

    @property
    def peak_bytes(self) -> int:
        """The rows, one sample more while it is drawn, a few vectors, and the Hessians."""
        runs, n, d = len(self.runs), max(self.sizes), self.source.d
        return 8 * (n * d + runs * (n * (d + 12) + 10 * d * min(n, d)))


class Measured(NamedTuple):
    """Tallies and risks on new rows, by (run, size, ...)."""

    mass: Array
    errors: Array
    squares: Array
    true_risk: Array
    fit_risks: Array


def _footprint(arrays: Sequence[Array]) -> int:
    return 2048 + sum(array.nbytes for array in arrays)


_fits: LRUCache[Hashable, list[Array]] = LRUCache(_CACHE_BYTES, _footprint)
_fits_lock = threading.Lock()


# The condition makes visitors who ask for the same job at once wait for one result.
@cached(
    LRUCache(_CACHE_BYTES, _footprint),
    key=lambda job, sigma2, tick: (job.key, job.half_posterior, job.online, sigma2.tobytes()),
    condition=threading.Condition(),
)
def measure_job(job: Job, sigma2: Array, tick: Progress) -> Measured:
    source, weights, references, tallies, fits = job.source, [], [], [], None
    with _fits_lock:
        known, known_online = _fits.get(job.key), _fits.get((job.key, "online"))
    roles = [2 if job.half_posterior else 0, 1, 2]
    with reserved(job.peak_bytes, tick):
        rows = Batch.of((source.rows(run, max(job.sizes)) for run in job.runs), len(job.runs))
        for i, n in enumerate(job.sizes):
            tick(sum(job.sizes[:i]) / sum(job.sizes))
            batch, m, wrong = rows.part(0, n), int(first_half(n, job.split)), None
            weights.append(known[i] if known else (fits := fit_halves(batch, m, job.lam, fits)).weights)
            if job.online:
                references.append(known_online[i] if known_online else online.fits(batch, m, job.lam))
                wrong = online.mistakes(batch, m, references[i])
            tallies.append(Tallies.of(batch, m, weights[i][:, roles], sigma2, wrong))
        by_run = list(zip(job.runs, np.stack(weights, axis=1), strict=True))
        true_risk = np.array([source.posterior_risk(run, h[:, roles[0]], sigma2) for run, h in by_run])
        fit_risks = np.array([source.classifier_risk(run, h) for run, h in by_run])
    with _fits_lock:
        for key, arrays in ((job.key, weights), ((job.key, "online"), references)):
            if arrays and _footprint(arrays) <= _CACHE_BYTES:
                _fits[key] = arrays
    mass, errors, squares = (np.stack(field, axis=1) for field in zip(*tallies, strict=True))
    return Measured(mass, errors, squares, true_risk, fit_risks)


def clear_caches() -> None:
    measure_job.cache_clear()
    with _fits_lock:
        _fits.clear()


def require_affordable(sizes: Sequence[int], d: int, runs: int, names: str = "n, d and runs") -> None:
    work = runs * sum(n * d * (min(n, d) + 100) for n in sizes)
    for amount, limit, what in (
        (max(sizes) * d, MAX_CELLS, "rows × columns"),
        (runs * len(sizes), MAX_SAMPLES, "runs × values of n"),
        (work, MAX_WORK, "runs × Σ n·d·(min(n, d) + 100)"),
    ):
        if amount > limit:
            raise ValueError(f"{names}: too much for one call, as {what} is {amount:.3g} and the limit {limit:.0e}")


@dataclass(frozen=True)
class Request:
    """Statistics wanted on the axes (run, size, σ²)."""

    source: Source
    sizes: Sequence[int]
    runs: int
    lam: float
    split: float
    sigma2: float | None
    prior_sigma2: float
    half_posterior: bool = False
    """Centre the posterior on ĥ₂, as MGG H.1 does."""
    online: bool = False
    """Score each row by an online estimator, in place of the other half's fit."""

    def tasks(self) -> list[Callable[[Progress], Measured]]:
        require_affordable(self.sizes, self.source.d, self.runs)
        first_half(np.array(self.sizes), self.split)
        together = int(np.clip(_BATCH_CELLS // (max(self.sizes) * (self.source.d + 10)), 1, 50))
        together = together if together < 5 else together // 5 * 5
        grid, _ = sigma2_choices(np.array(self.sizes), self.sigma2)
        sizes, runs = tuple(self.sizes), range(self.runs)
        job = Job(self.source, runs, sizes, self.lam, self.split, self.half_posterior, self.online)
        batches = (replace(job, runs=job.runs[i : i + together]) for i in range(0, self.runs, together))
        return [partial(measure_job, batch, grid) for batch in batches]

    def statistics(
        self, parts: Iterable[Measured], measure_again: Callable[["Request"], GaussianStatistics]
    ) -> GaussianStatistics:
        mass, errors, squares, true_risk, fit_risks = map(np.concatenate, zip(*parts, strict=True))
        n = np.array(self.sizes)[:, None]
        return GaussianStatistics(
            Tallies(mass, errors, squares), n, first_half(n, self.split), self.source.d,
            *sigma2_choices(n, self.sigma2), self.prior_sigma2,
            lambda: measure_again(replace(self, online=True)).tallies,
            true_risk, fit_risks, self.source.risks_are_exact,
        )  # fmt: skip


def measure(request: Request, progress: Progress | None = None) -> GaussianStatistics:
    """One request on this machine's threads, which answer soonest and can stop in mid-run."""
    return request.statistics(in_threads(request.tasks(), progress), partial(measure, progress=progress))


def measure_each(requests: Sequence[Request], progress: Progress | None = None) -> list[GaussianStatistics]:
    """A long job of many requests, through joblib."""
    tasks = [request.tasks() for request in requests]
    parts = iter(list(in_parallel([partial(task, unwatched) for group in tasks for task in group], progress)))
    return [
        request.statistics(islice(parts, len(group)), lambda again: measure_each([again], progress)[0])
        for request, group in zip(requests, tasks, strict=True)
    ]
