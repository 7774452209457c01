"""Threads that report progress, give way when asked, and share one memory budget across all callers."""

import math
import os
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias, TypeVar

import joblib
from threadpoolctl import ThreadpoolController

T = TypeVar("T")
Progress: TypeAlias = Callable[[float], None]
"""Told the share of the work done. An exception raised in it stops the work."""

MEMORY_BUDGET = 520 * 2**20
THREADS = min(os.cpu_count() or 1, 8)
_LONG_SECONDS = 2
_TURN_SECONDS = 1


@dataclass(eq=False)
class _Claim:
    size: int
    started: float = math.inf


_room = threading.Condition()
_waiting: list[_Claim] = []
_running: list[_Claim] = []
_blas_limit = ExitStack()
_blas = cache(ThreadpoolController)


def _next_in_line() -> _Claim | None:
    """The first claim that fits the budget, if there is a turn for it. Any job may run alone.

    More threads than cores only fight for the GIL. But a job loses its turn after a while, so that it blocks no one.
    """
    if sum(time.monotonic() - claim.started < _TURN_SECONDS for claim in _running) >= THREADS:
        return None
    free = MEMORY_BUDGET - sum(claim.size for claim in _running) if _running else math.inf
    return next((claim for claim in _waiting if claim.size <= free), None)


@contextmanager
def reserved(size: int, tick: Progress) -> Iterator[None]:
    """Wait for a turn, and for `size` bytes of the budget.

    While any job runs, BLAS keeps to one thread: its own threads would only compete with ours.
    """
    with _room:
        _waiting.append(claim := _Claim(size))
        try:
            while _next_in_line() is not claim:
                tick(0)
                _room.wait(0.1)
        finally:
            _waiting.remove(claim)
            _room.notify_all()
        if not _running:
            _blas_limit.enter_context(_blas().limit(limits=1, user_api="blas"))
        claim.started = time.monotonic()
        _running.append(claim)
    try:
        yield
    finally:
        with _room:
            _running.remove(claim)
            if not _running:
                _blas_limit.close()
            _room.notify_all()


def _give_way_if_long() -> None:
    """Lower this pool thread's priority once it has computed for long, so that other visitors' short jobs go first."""
    if sys.platform == "linux" and time.thread_time() > _LONG_SECONDS:  # only there has a thread its own priority
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)


def in_threads(tasks: Sequence[Callable[[Progress], T]], progress: Progress | None) -> list[T]:
    """Run each task with a `tick`, which it calls often with its own share done.

    `progress` runs in the caller's thread, as Streamlit needs.
    """
    abandoned = threading.Event()
    shares = [0.0] * len(tasks)

    def run(index: int) -> T:
        def tick(share: float) -> None:
            if abandoned.is_set():
                raise CancelledError
            shares[index] = share
            _give_way_if_long()

        result = tasks[index](tick)
        shares[index] = 1
        return result

    pool = ThreadPoolExecutor(THREADS)
    try:
        pending = set(futures := [pool.submit(run, index) for index in range(len(tasks))])
        while pending:
            finished, pending = wait(pending, timeout=0.1, return_when=FIRST_EXCEPTION)
            for future in finished:
                future.result()
            if progress:
                progress(sum(shares) / len(shares))
        return [future.result() for future in futures]
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)


def in_parallel(tasks: Sequence[Callable[[], T]], progress: Progress | None = None) -> Iterator[T]:
    """Yield the tasks' results in order, through joblib: on threads, or where `joblib.parallel_config` says."""
    n_jobs = joblib.parallel.get_active_backend(prefer="threads")[1] or THREADS
    results = joblib.Parallel(n_jobs, prefer="threads", return_as="generator")(joblib.delayed(task)() for task in tasks)
    try:
        for done, result in enumerate(results, 1):
            if progress:
                progress(done / len(tasks))
            yield result
    finally:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # dropping the rest is what we mean
            results.close()


def unwatched(_: float) -> None:
    """The tick of a task that nobody watches."""


def portion(progress: Progress | None, index: int, count: int) -> Progress | None:
    """The progress of one of `count` equal steps."""
    return (lambda share: progress((index + share) / count)) if progress else None
