"""Find the built-in sets' files on disk, and download them on request."""

import os
from functools import lru_cache
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd
from pandas.api.types import is_numeric_dtype
from platformdirs import user_cache_path

from pbcore.data.catalogue import CATALOGUE
from pbcore.data.dataset import Dataset, encoded, for_classification, for_regression
from pbcore.data.raw import Raw


def cache_folder() -> Path:
    return user_cache_path("pac-bayes-explorer")


def _folders() -> list[Path]:
    given = os.environ.get("PAC_BAYES_DATA")
    return [Path(given).expanduser(), cache_folder()] if given else [cache_folder()]


def _find(file: str) -> Path | None:
    return next((folder / file for folder in _folders() if (folder / file).is_file()), None)


def is_available(name: str) -> bool:
    return all(_find(file) for file, _ in CATALOGUE[name].files)


def by_hand(name: str) -> str:
    files = " and ".join(f"{address} as {file}" for file, address in CATALOGUE[name].files)
    return f"save {files} in {_folders()[0]}"


class BuiltIn(NamedTuple):
    scaled: Dataset
    """As the sources scale it, with a look at all rows."""
    raw: Raw


def load(name: str) -> BuiltIn:
    """This never downloads."""
    if not is_available(name):
        raise ValueError(f"dataset {name} is not on this machine: run `pac-bayes download {name}`, or {by_hand(name)}")
    paths = tuple(path for file, _ in CATALOGUE[name].files if (path := _find(file)))
    try:
        return _cached(name, paths, tuple(path.stat().st_mtime_ns for path in paths))
    except ValueError as error:
        raise ValueError(f"dataset {name}: {paths[0]} {error}. Replace it: {by_hand(name)}") from None


@lru_cache(maxsize=len(CATALOGUE))
def _cached(name: str, paths: tuple[Path, ...], _modified: tuple[int, ...]) -> BuiltIn:
    return _prepare(name, paths)


def _prepare(name: str, paths: tuple[Path, ...]) -> BuiltIn:
    record = CATALOGUE[name]
    try:
        features, target = record.read(*paths)
        if len(features) != record.shape[0]:
            raise ValueError(f"{len(features)} usable rows, not {record.shape[0]}")
        if (x := encoded(features)).shape != record.shape:
            raise ValueError(f"{x.shape[1]} usable columns, not {record.shape[1]}")
        if target.isna().any() or not (record.regression or target.nunique() == 2):
            raise ValueError("its target column is damaged")
        columns = {
            str(key): column.to_numpy(float) if is_numeric_dtype(column) else pd.Categorical(column)
            for key, column in features.items()
        }
        if record.regression:
            return BuiltIn(for_regression(x, target.to_numpy()), Raw(columns, target.to_numpy(float)))
        labels = (target == target.max()).to_numpy()
        return BuiltIn(for_classification(x, labels), Raw(columns, labels, (str(target.min()), str(target.max()))))
    except (ValueError, LookupError, TypeError, OSError) as error:
        raise ValueError(f"is not the expected file ({str(error).strip()})") from None


def download(name: str) -> None:
    """Fetch a set into the user's cache. Files move there only once they have been read and checked."""
    from sklearn.datasets import fetch_file  # slow to import

    if is_available(name):
        return
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache_folder()) as scratch:
            paths = tuple(fetch_file(address, scratch, file, n_retries=0) for file, address in CATALOGUE[name].files)
            _prepare(name, paths)
            for path in paths:
                path.replace(cache_folder() / path.name)
    except (OSError, HTTPException, ValueError) as error:
        raise ValueError(f"the download of {name} failed: {error}. To do it by hand, {by_hand(name)}") from None
