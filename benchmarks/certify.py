"""`pac-bayes certify` on 100,000 rows × 50 columns beside the released commit, and on ten times the rows."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.harness import ROOT, memory_trace, released, seconds

_COMMAND = [sys.executable, "-c", "import sys, pbcore.cli; sys.exit(pbcore.cli.main())", "certify", "--json"]


def write(path: Path, rows: int) -> None:
    rng = np.random.default_rng(0)
    x = rng.standard_normal((100_000, 50)).round(4)
    table = pd.DataFrame(x).add_prefix("x").assign(label=np.where(x.sum(axis=1) > rng.logistic(size=len(x)), "a", "b"))
    header, body = table.to_csv(index=False).split("\n", 1)
    path.write_text(f"{header}\n{body * (rows // len(x))}")


def measure(path: Path, checkout: Path, *flags: str) -> tuple[float, float]:
    process = subprocess.Popen([*_COMMAND, str(path), *flags], cwd=checkout, stdout=subprocess.DEVNULL)
    with memory_trace(process.pid) as memory:
        elapsed = seconds(process.wait)
    if process.returncode:
        raise RuntimeError("certify failed")
    return elapsed, max(memory)


def main() -> None:
    with TemporaryDirectory() as folder, released() as before:
        write(path := Path(folder) / "table.csv", 100_000)
        for task, flags in (("regression", ["--target", "x0"]), ("classification", [])):
            turns = [[measure(path, checkout, *flags) for checkout in (before, ROOT)] for _ in range(5)]
            then, now = np.median(turns, axis=0)
            print(
                f"{task}: {now[0]:.1f} s and {now[1]:.0f} MiB; released {then[0]:.1f} s and {then[1]:.0f} MiB",
                flush=True,
            )
        write(path, 1_000_000)
        elapsed, peak = measure(path, ROOT)
        print(f"ten times the rows: {elapsed / now[0]:.1f} times as long, {peak:.0f} MiB")
