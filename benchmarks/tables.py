"""Tables 1 and 2 from the files on disk, in a fresh process. Set PAC_BAYES_DATA, or run `pac-bayes download`."""

import subprocess
import sys
import time

from benchmarks.harness import memory_trace
from pbcore.data import store
from pbcore.figures.sources import sets_of

_SCRIPT = """
import pandas, pbcore
both = pandas.concat([pbcore.figures.reproduce(result=name) for name in ("table1", "table2")])
rest = both[~both.dataset.str.startswith("breast_cancer")]
print("largest difference, Breast-C. aside:", rest.difference.abs().max().round(4))
"""


def main() -> None:
    for name in sets_of("table1"):
        store.load(name)  # fails early, with the way to get a missing set
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", _SCRIPT]) as process, memory_trace(process.pid) as memory:
        process.wait()
    print(f"both tables: {time.perf_counter() - started:.1f} s (target 15), peak {max(memory):.0f} MiB (target 1024)")
