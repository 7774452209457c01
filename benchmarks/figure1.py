"""Figure 1, beside the paper's method. The two take turns, and medians are compared."""

from functools import partial

import numpy as np

import pbcore
from benchmarks import paper_method
from benchmarks.harness import seconds
from pbcore.figures.sweeps import FIGURE1_BOUNDS

SIZES, RUNS, REPEATS = list(range(800, 8001, 800)), 10, 7


def main() -> None:
    for d, target in ((10, 10), (50, 6)):
        ours = partial(pbcore.sweep, n=SIZES, d=d, runs=RUNS, bounds=FIGURE1_BOUNDS)
        theirs = partial(paper_method.figure1, SIZES, d, RUNS, list(FIGURE1_BOUNDS))
        difference = np.abs(ours()["mean"].to_numpy() - theirs().ravel()).mean()
        times = []
        for _ in range(REPEATS):
            times.append((seconds(ours), seconds(theirs)))
        fast, slow = np.median(times, axis=0)
        print(
            f"d = {d}: pbcore {fast * 1e3:.0f} ms, the paper's method {slow * 1e3:.0f} ms: {slow / fast:.1f} times "
            f"faster (target {target}). The curves differ by {difference:.4f} on average."
        )
