"""Run tasks side by side: on this machine's cores, or wherever `joblib.parallel_config` says."""

import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar, copy_context
from functools import cache
from itertools import islice
from typing import Any, NamedTuple, TypeAlias, TypeVar

import joblib
from threadpoolctl import ThreadpoolController

T = TypeVar("T")
Progress: TypeAlias = Callable[[float], object]
"""Told the share of the work done. An exception raised in it stops the work."""

MEMORY_BUDGET = 520 * 2**20
cores = cache(joblib.cpu_count)


class Task(NamedTuple):
    work: Callable[[Progress], Any]
    key: Hashable
    """All that its result depends on."""
    seconds: float
    """About how long it takes on one core."""
    peak_bytes: int


class Host:
    """This one has the machine to itself, and remembers nothing. A server puts its own into HOST."""

    def run(self, tasks: Sequence[Task], progress: Progress | None) -> list[Any]:
        backend, jobs = joblib.parallel.get_active_backend(prefer="threads")[0], joblib.parallel.get_active_backend()[1]
        if isinstance(backend, joblib.parallel.ThreadingBackend):
            room = MEMORY_BUDGET // max((task.peak_bytes for task in tasks), default=1)
            with _one_blas_thread():
                return in_threads(tasks, progress, max(min(joblib.effective_n_jobs(jobs or cores()), room), 1))
        results = []
        for result in joblib.Parallel(jobs or -1, return_as="generator")(joblib.delayed(t.work)(float) for t in tasks):
            results.append(result)
            (progress or float)(len(results) / len(tasks))
        return results

    def recall(self, key: Hashable) -> Any:
        return None

    def keep(self, key: Hashable, value: Any) -> None:
        """Offer a result that a later call might want to `recall`."""


HOST: ContextVar[Host] = ContextVar("HOST", default=Host())  # noqa: B039  (it has no state)


def recalled(key: Hashable, work: Callable[[], T]) -> T:
    """For a few milliseconds of work that a drag would repeat."""
    if (value := HOST.get().recall(key)) is None:
        HOST.get().keep(key, value := work())
    return value


def in_parallel(groups: Sequence[Sequence[Task]], progress: Progress | None = None) -> list[list[Any]]:
    """The tasks' results, in the same groups."""
    results = iter(HOST.get().run([task for group in groups for task in group], progress))
    return [list(islice(results, len(group))) for group in groups]


def in_threads(tasks: Sequence[Task], progress: Progress | None, threads: int) -> list[Any]:
    """Each task gets a tick to call with its own share done. `progress` runs in the caller's thread."""
    abandoned, shares = threading.Event(), [0.0] * len(tasks)

    def run(index: int) -> Any:
        def tick(share: float) -> None:
            if abandoned.is_set():
                raise CancelledError
            shares[index] = share

        result, shares[index] = tasks[index].work(tick), 1
        return result

    pool = ThreadPoolExecutor(threads)
    try:
        pending = set(futures := [pool.submit(copy_context().run, run, index) for index in range(len(tasks))])
        while pending:
            finished, pending = wait(pending, timeout=0.1, return_when=FIRST_EXCEPTION)
            for future in finished:
                future.result()
            (progress or float)(sum(shares) / len(shares))
        return [future.result() for future in futures]
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)


_blas, _blas_lock, _blas_users, _blas_limit = cache(ThreadpoolController), threading.Lock(), [0], ExitStack()


@contextmanager
def _one_blas_thread() -> Iterator[None]:
    """BLAS's own threads would only compete with ours. The last caller to leave restores them."""
    with _blas_lock:
        _blas_limit.enter_context(_blas().limit(limits=1, user_api="blas"))
        _blas_users[0] += 1
    try:
        yield
    finally:
        with _blas_lock:
            _blas_users[0] -= 1
            if not _blas_users[0]:
                _blas_limit.close()
