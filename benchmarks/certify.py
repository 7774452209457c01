"""`pac-bayes certify` on 100,000 rows × 50 columns and on ten times the rows, each in a fresh process."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.harness import memory_trace, seconds

_COMMAND = [sys.executable, "-c", "import sys, pbcore.cli; sys.exit(pbcore.cli.main())", "certify", "--json"]


def write(path: Path, rows: int) -> None:
    rng = np.random.default_rng(0)
    x = rng.standard_normal((100_000, 50)).round(4)
    table = pd.DataFrame(x).add_prefix("x").assign(label=np.where(x.sum(axis=1) > rng.logistic(size=len(x)), "a", "b"))
    header, body = table.to_csv(index=False).split("\n", 1)
    path.write_text(f"{header}\n{body * (rows // len(x))}")


def measure(path: Path) -> tuple[float, float]:
    process = subprocess.Popen([*_COMMAND, str(path)], stdout=subprocess.DEVNULL)
    with memory_trace(process.pid) as memory:
        elapsed = seconds(process.wait)
    if process.returncode:
        raise RuntimeError("certify failed")
    return elapsed, max(memory)


def main() -> None:
    with TemporaryDirectory() as folder:
        path, times = Path(folder) / "table.csv", []
        for rows in (100_000, 1_000_000):
            write(path, rows)
            elapsed, peak = measure(path)
            times.append(elapsed)
            print(f"{rows:,} rows, {path.stat().st_size / 1e6:.0f} MB: {elapsed:.1f} s, {peak:.0f} MiB", flush=True)
    print(f"targets: 5 s and 1,024 MiB; ten times the rows took {times[1] / times[0]:.1f} times as long")
