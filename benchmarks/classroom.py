"""Thirty visitors open one lesson, and then move their own sliders, while one more starts the largest job."""

import asyncio
import os
import random
import time

import numpy as np

from benchmarks.harness import Server, memory_trace, serve
from benchmarks.visitor import Visitor

VISITORS = 30
MINUTES = float(os.environ.get("MINUTES", 5))
LESSON = "lessons?lesson=what-is-a-bound"
LARGEST = "?n_range=20,100000&d=200&runs=50"
SLIDERS = ("Dimension d", "Label noise", "Ridge weight λ", "Posterior variance σ²", "Failure probability δ")


def summary(times: list[float]) -> str:
    return f"{len(times)} answers, median {np.median(times):.2f} s, 95% within {np.quantile(times, 0.95):.2f} s"


async def open_lesson(url: str, wait: float) -> tuple[Visitor, float]:
    await asyncio.sleep(wait)
    visitor = await Visitor.arrive(url)
    return visitor, await visitor.open(LESSON)


async def explore(visitor: Visitor, seed: int, seconds: float) -> list[float]:
    """Each has a sample of their own, so that no cache is shared, and looks for 2 to 8 s between moves."""
    rng, end, times = random.Random(seed), time.monotonic() + seconds, []
    await asyncio.sleep(rng.uniform(0, 5))
    times.append(await visitor.open(f"?lesson=&reveal=auto&n_range=800,8000&seed={seed}"))
    while time.monotonic() < end:
        await asyncio.sleep(rng.uniform(2, 8))
        times.append(await visitor.slide(rng.choice(SLIDERS), rng.choice((-1, 1))))
    return times


async def measure(server: Server) -> None:
    await open_lesson(server.url, 0)  # the lecturer has been there first
    visitors: list[Visitor] = []
    for spread in (0, 3):
        opened = await asyncio.gather(*(open_lesson(server.url, spread * i / VISITORS) for i in range(VISITORS)))
        print(f"opening the lesson within {spread} s: {summary([seconds for _, seconds in opened])} (target 1)")
        visitors += [visitor for visitor, _ in opened]

    for name, minutes in (("own sliders", MINUTES), ("beside the largest job", MINUTES / 5)):
        if name != "own sliders":
            largest = asyncio.create_task(visitors[-1].open(f"{LARGEST}&lesson=&reveal=auto"))
        with memory_trace(server.pid) as memory:
            seeds = range(1, VISITORS + 1) if name == "own sliders" else range(100, 100 + VISITORS)
            moves = await asyncio.gather(
                *(explore(v, seed, 60 * minutes) for v, seed in zip(visitors, seeds, strict=False))
            )
        levels = ", ".join(f"{part.max():.0f}" for part in np.array_split(memory, 5))
        print(
            f"{name}: {summary([t for times in moves for t in times])} (target 5); MiB by fifths: {levels}", flush=True
        )
    print(f"the largest job was {'finished' if largest.done() else 'still running'} at the end")
    print(f"errors: {[error for visitor in visitors for error in visitor.errors]}")


def main() -> None:
    with serve() as server:
        asyncio.run(measure(server))
