"""What a chart shows, apart from how it is drawn. Text is plain Unicode."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike

from ui.palette import GREY, Style


@dataclass(frozen=True)
class Axis:
    title: str
    range: tuple[float, float] | None = None
    log: bool = False
    ticks: Mapping[float, str] | None = None


class Mark:
    """Something drawn inside the axes."""


@dataclass(frozen=True)
class Line(Mark):
    name: str
    x: ArrayLike
    y: ArrayLike
    style: Style = Style()  # noqa: RUF009
    key: str = ""
    """A name that outlives a change of label."""
    notes: Sequence[str] | None = None
    """More to say about each point on hover."""
    width: float = 2.5


@dataclass(frozen=True)
class Points(Mark):
    name: str
    x: ArrayLike
    y: ArrayLike
    style: Style = Style(marker="circle")  # noqa: RUF009
    size: ArrayLike = 10
    owner: str = ""
    """The line that these belong to. They then have no legend entry, and hide with it."""


@dataclass(frozen=True)
class Band(Mark):
    owner: str
    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    colour: str = GREY
    solid: bool = False
    """A solid band is a layer of a stack, with `owner` as its own legend entry."""


@dataclass(frozen=True)
class Region(Mark):
    """A shaded strip from `start` to `end` along one axis."""

    label: str
    axis: str
    start: float
    end: float


@dataclass(frozen=True)
class Rule(Mark):
    """A dotted line across the chart, at a value on one axis."""

    label: str
    axis: str
    at: float


@dataclass(frozen=True)
class Bars(Mark):
    name: str
    x: ArrayLike
    y: ArrayLike
    width: float
    colour: str = GREY


@dataclass(frozen=True)
class Heatmap(Mark):
    """`z` has one row for each y. Cells that are NaN stay empty."""

    name: str
    x: ArrayLike
    y: ArrayLike
    z: ArrayLike
    colours: Sequence[str]
    limits: tuple[float, float]
    ticks: Mapping[float, str] | None = None
    """The colour bar's labels. Without them there is no bar."""
    cells: Sequence[Sequence[str]] | None = None
    """Text to write in each cell."""


@dataclass(frozen=True)
class Label(Mark):
    text: str
    x: float
    y: float


@dataclass(frozen=True)
class Chart:
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    title: str = ""
    legend: Literal["right", "below"] = "right"
    square: bool = False
    """Whether a unit is as long on both axes."""
