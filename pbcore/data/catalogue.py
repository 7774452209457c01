"""The built-in data sets, one record each: where it is, how to read it, whose it is, and its shape."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

Table: TypeAlias = tuple[pd.DataFrame, "pd.Series[Any]"]
"""Features and target."""

_UCI = "https://archive.ics.uci.edu/"
_ARCHIVE = _UCI + "ml/machine-learning-databases/"


@dataclass(frozen=True)
class Record:
    label: str
    credit: str
    shape: tuple[int, int]
    """Rows and columns after preparation. Copies differ in their bytes, so this is what a file is checked by."""
    read: Callable[..., Table]
    """Takes the paths of `files`."""
    files: Sequence[tuple[str, str]] = ()
    """Each file's name and address. A set without files needs no network."""
    regression: bool = False


def _uci(folder: str, *names: str) -> list[tuple[str, str]]:
    return [(name, f"{_ARCHIVE}{folder}/{name}") for name in names]


def _by(creators: str) -> str:
    return f"{creators}; UCI Machine Learning Repository"


def _plain(path: Path, target: int = -1, skip: int = 0, missing: Sequence[str] = ("?",)) -> Table:
    table = pd.read_csv(path, header=None, skipinitialspace=True, na_values=list(missing)).iloc[:, skip:].dropna()
    return table.drop(columns=table.columns[target]), table.iloc[:, target]


def _breast_cancer_as_the_authors_did(path: Path) -> Table:
    """Their script keeps the rows with "?", so R reads that column as text and codes it by alphabetical rank."""
    features, target = _plain(path, skip=1, missing=())
    levels = sorted(set(features[6]), key=lambda text: (text != "?", text))  # R sorts "?" before digits
    features[6] = features[6].map(levels.index)
    return features, target


def _wine(*paths: Path) -> Table:
    table = pd.concat([pd.read_csv(path, sep=";") for path in paths])
    return table.iloc[:, :-1], table.iloc[:, -1]


def _parkinsons(path: Path) -> Table:
    table = pd.read_csv(path)
    return table.iloc[:, 6:], table["total_UPDRS"]


def _concrete(path: Path) -> Table:
    table = pd.read_csv(path)
    return table.iloc[:, :-1], table.iloc[:, -1]


def _tic_tac_toe() -> Table:
    """Every final board with x moving first, and whether x has won: the same 958 rows as UCI's file."""
    lines = [slice(i, i + 3) for i in (0, 3, 6)] + [slice(i, 9, 3) for i in range(3)] + [slice(0, 9, 4), slice(2, 7, 2)]
    playing = {"b" * 9}
    x_won: dict[str, bool] = {}
    for turn, mark in enumerate("xoxoxoxox"):
        playing = {board[:i] + mark + board[i + 1 :] for board in playing for i in range(9) if board[i] == "b"}
        won = {board for board in playing if any(board[line] == 3 * mark for line in lines)}
        x_won |= {board: board in won and mark == "x" for board in (playing if turn == 8 else won)}
        playing -= won
    boards = sorted(x_won)
    return pd.DataFrame(map(list, boards)), pd.Series([x_won[board] for board in boards])


def _shipped(name: str, relabel: Callable[[Any], Any] = np.asarray) -> Table:
    from sklearn import datasets  # slow to import

    features, target = getattr(datasets, f"load_{name}")(return_X_y=True)
    return pd.DataFrame(features), pd.Series(relabel(target))


_WISCONSIN = _by("Wolberg, University of Wisconsin Hospitals")
_WISCONSIN_FILE = _uci("breast-cancer-wisconsin", "breast-cancer-wisconsin.data")

CATALOGUE = {
    "haberman": Record("Haberman", _by("Haberman; donor Lim"), (306, 3), _plain, _uci("haberman", "haberman.data")),
    "breast_cancer": Record("Breast cancer", _WISCONSIN, (683, 9), partial(_plain, skip=1), _WISCONSIN_FILE),
    "breast_cancer_authors": Record(
        "Breast cancer, authors' coding", _WISCONSIN, (699, 9), _breast_cancer_as_the_authors_did, _WISCONSIN_FILE
    ),
    "tic_tac_toe": Record("Tic-tac-toe", _by("Aha") + "; enumerated here", (958, 27), _tic_tac_toe),
    "banknote": Record(
        "Banknote", _by("Lohweg"), (1372, 4), _plain, _uci("00267", "data_banknote_authentication.txt")
    ),
    "kr_vs_kp": Record(
        "Chess, kr-vs-kp", _by("Shapiro; donor Holte"), (3196, 73), _plain,
        _uci("chess/king-rook-vs-king-pawn", "kr-vs-kp.data"),
    ),
    "spambase": Record(
        "Spambase", _by("Hopkins, Reeber, Forman and Suermondt"), (4601, 57), _plain, _uci("spambase", "spambase.data")
    ),
    "mushroom": Record(
        "Mushroom", _by("Donor Schlimmer"), (8124, 116), partial(_plain, target=0, missing=()),
        _uci("mushroom", "agaricus-lepiota.data"),
    ),
    "adult": Record("Adult", _by("Kohavi and Becker"), (30162, 104), _plain, _uci("adult", "adult.data")),
    "wdbc": Record(
        "Breast cancer, diagnostic", _by("Wolberg, Street and Mangasarian") + "; from scikit-learn", (569, 30),
        partial(_shipped, "breast_cancer", lambda benign: np.where(benign, "not malignant", "malignant")),
    ),
    "digits": Record(
        "Digits, odd or even", _by("Alpaydin") + "; from scikit-learn", (1797, 61),
        partial(_shipped, "digits", lambda digit: np.where(digit % 2, "odd", "even")),
    ),
    "wine_quality": Record(
        "Wine quality", _by("Cortez, Cerdeira, Almeida, Matos and Reis"), (6497, 11), _wine,
        _uci("wine-quality", "winequality-red.csv", "winequality-white.csv"), regression=True,
    ),
    "parkinsons": Record(
        "Parkinsons", _by("Tsanas, Little, McSharry and Ramig") + ". Its rows come from 42 patients, so are not i.i.d",
        (5875, 16), _parkinsons, _uci("parkinsons/telemonitoring", "parkinsons_updrs.data"), regression=True,
    ),
    "concrete": Record(
        "Concrete", _by("Yeh"), (1030, 8), _concrete, [("concrete.csv", _UCI + "static/public/165/data.csv")],
        regression=True,
    ),
    "diabetes": Record(
        "Diabetes", "Efron, Hastie, Johnstone and Tibshirani; from scikit-learn", (442, 10),
        partial(_shipped, "diabetes"), regression=True,
    ),
}  # fmt: skip
