"""Coverage from a CSV file to the exported predictor's risk on fresh rows, on populations that punish a peek.

It uses the command and the documented JSON alone.
"""

import contextlib
import io
import json
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import joblib
import numpy as np
import pandas as pd
from scipy import special, stats

from pbcore import cli

Population = Callable[[np.random.Generator, int], dict[str, Any]]


def one_off_levels(rng: np.random.Generator, n: int) -> dict[str, Any]:
    fraud = rng.random(n) < 0.2
    shops = np.where(fraud, rng.integers(10, 10**15, n), rng.integers(0, 3, n))
    return {"shop": np.char.add("s", shops.astype(str)), "y": np.where(fraud, "fraud", "ok")}


def long_tail(rng: np.random.Generator, n: int) -> dict[str, Any]:
    level = rng.zipf(1.4, n)
    return {"item": np.char.add("i", level.astype(str)), "x": rng.normal(size=n), "y": (level % 2) ^ (level > 20)}


def sparse_columns(rng: np.random.Generator, n: int) -> dict[str, Any]:
    words = (rng.random((60, n)) < 0.004).astype(int)
    y = words.any(axis=0) ^ (rng.random(n) < 0.05)
    return {f"word{i}": word for i, word in enumerate(words)} | {"x": rng.normal(size=n), "y": y}


def outliers(rng: np.random.Generator, n: int) -> dict[str, Any]:
    x, wild = rng.normal(size=(3, n)), rng.random(n) < 0.01
    y = (x[0] + x[1] > 0) ^ wild
    return {"a": np.where(wild, 1e9 * x[0], x[0]), "b": x[1], "c": rng.standard_cauchy(n), "y": y}


def gaps_by_label(rng: np.random.Generator, n: int) -> dict[str, Any]:
    y = rng.random(n) < 0.4
    x = np.where(rng.random(n) < np.where(y, 0.3, 0.03), np.nan, rng.normal(2.0 * y))
    kind = np.where(rng.random(n) < np.where(y, 0.02, 0.2), "", rng.choice(["p", "q"], n))
    return {"x": x, "kind": kind, "y": y}


def rare_class(rng: np.random.Generator, n: int) -> dict[str, Any]:
    x = rng.normal(size=(2, n))
    return {"a": x[0], "b": x[1], "y": rng.random(n) < special.expit(x[0] - 3.5)}


def heavy_tails(rng: np.random.Generator, n: int) -> dict[str, Any]:
    x = rng.normal(size=n)
    return {"x": x, "y": 3 * x + rng.standard_t(2, n) + 1e5 * (rng.random(n) < 0.003)}


POPULATIONS = (one_off_levels, long_tail, sparse_columns, outliers, gaps_by_label, rare_class, heavy_tails)


def certified(frame: pd.DataFrame, *flags: str) -> dict[str, Any]:
    with TemporaryDirectory() as folder, contextlib.redirect_stdout(output := io.StringIO()):
        frame.to_csv(file := Path(folder) / "table.csv", index=False)
        if cli.main(["certify", str(file), "--json", *flags]):
            raise RuntimeError("certify refused the table")
    return json.loads(output.getvalue())


def features(records: list[dict[str, Any]], frame: pd.DataFrame) -> Any:
    """The rule of docs/your-data.md, written a second time on purpose."""

    def value(record: dict[str, Any]) -> Any:
        if not record["column"]:
            return np.ones(len(frame))
        cells = frame[record["column"]]
        present = cells.astype(str).str.lower() == record["level"] if record["level"] else cells
        return np.where(cells.isna() | (cells == ""), record.get("fill", np.nan), present)

    return np.stack([(value(record) - record["centre"]) / record["scale"] for record in records], axis=1)


def risk(report: dict[str, Any], fresh: pd.DataFrame) -> float:
    records = report.get("classifier") or report["predictor"]
    x, target = features(records, fresh), fresh[report["target"]]
    score = x @ [record["mean"] for record in records]
    if report["task"] == "regression":
        return float(np.minimum(np.abs(score - target), report["cap"]).mean())
    says_positive = special.ndtr(score / (records[0]["sigma"] * np.linalg.norm(x, axis=1)))
    return float(
        np.where(target.astype(str).str.lower() == report["positive"], 1 - says_positive, says_positive).mean()
    )


def fails(population: Population, run: int, delta: float, fresh: pd.DataFrame) -> bool:
    report = certified(pd.DataFrame(population(np.random.default_rng([1, run]), 300)), "--delta", str(delta))
    return not report["bounds"][report["headline"]] * (report["target_span"] or 1) >= risk(report, fresh)


def failures(population: Population, tables: int, delta: float, fresh_rows: int = 20_000) -> int:
    fresh = pd.DataFrame(population(np.random.default_rng(0), fresh_rows))
    return sum(fails(population, run, delta, fresh) for run in range(tables))


def main() -> None:
    for delta in (0.05, 0.5):
        counts = joblib.Parallel(-1)(joblib.delayed(failures)(population, 200, delta) for population in POPULATIONS)
        allowed = stats.binom.ppf(0.999, 200, delta)
        for population, count in zip(POPULATIONS, counts, strict=True):
            print(f"δ = {delta}, {population.__name__}: {count} failures in 200 ({allowed:.0f} allowed)", flush=True)
