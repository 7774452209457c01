"""The coverage lab, for every bound."""

from benchmarks.harness import seconds
from pbcore import figures
from pbcore.bounds import BOUNDS


def main() -> None:
    elapsed = seconds(lambda: figures.coverage(samples=1000, n=1000, d=10, bounds=list(BOUNDS)))
    print(f"1,000 samples at n = 1,000 and d = 10: {elapsed:.2f} s (target 5)")
    for options in ({"n": 1000, "d": 10}, {"n": 100, "d": 50}, {"n": 100, "d": 50, "sigma2": 1e-6}):
        rates = figures.failure_rates(samples=2000, constants="repaired", bounds=list(BOUNDS), **options)
        failures = {key: count for key, count in zip(rates["bound"], rates["failures"], strict=True) if count}
        print(f"failures in 2,000 samples at {options} (131 allowed): {failures}")
