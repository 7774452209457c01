"""The maps of 200 × 200 cells."""

from functools import partial
from statistics import median

from benchmarks.harness import seconds
from pbcore import figures
from pbcore.figures.ratios import mappable


def main() -> None:
    maps = {
        f"{key} over {plane}": partial(figures.ratio_map, numerator=key, plane=plane, n=100_000)
        for key in mappable()
        for plane in ("risk_variance", "v_comp")
    }
    times = {name: median(seconds(compute) for _ in range(9)) * 1e3 for name, compute in maps.items()}
    slowest = max(times, key=times.__getitem__)
    print(f"the slides' map: {times['tolstikhin_seldin over risk_variance']:.1f} ms (target 50)")
    print(f"the slowest ratio map, {slowest}: {times[slowest]:.1f} ms")
    print(f"Lemma 13's map: {median(seconds(figures.tightness_map) for _ in range(9)) * 1e3:.1f} ms")
