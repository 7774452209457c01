"""What a chart shows, apart from how it is drawn. Text is plain Unicode."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from numpy.typing import ArrayLike

from ui.palette import GREY, Style


@dataclass(frozen=True)
class Axis:
    title: str
    range: tuple[float, float] | None = None
    log: bool = False


@dataclass(frozen=True)
class Line:
    name: str
    x: ArrayLike
    y: ArrayLike
    style: Style = Style()  # noqa: RUF009
    key: str = ""
    """A name that outlives a change of label."""
    notes: Sequence[str] | None = None
    """More to say about each point on hover."""


@dataclass(frozen=True)
class Points:
    name: str
    x: ArrayLike
    y: ArrayLike
    style: Style = Style(marker="circle")  # noqa: RUF009
    size: float = 10
    owner: str = ""
    """The line that these belong to. They then have no legend entry, and hide with it."""


@dataclass(frozen=True)
class Band:
    owner: str
    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    colour: str = GREY


@dataclass(frozen=True)
class Region:
    """A shaded strip from `start` to `end` along one axis."""

    label: str
    axis: str
    start: float
    end: float


Mark: TypeAlias = Line | Points | Band | Region


@dataclass(frozen=True)
class Chart:
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    height: int = 400
