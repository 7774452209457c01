"""What a chart shows, apart from how it is drawn. Text is plain Unicode."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ui.palette import GREY, Style
from ui.text import number


@dataclass(frozen=True)
class Axis:
    title: str
    range: tuple[float, float] | None = None
    log: bool = False
    ticks: Mapping[float, str] | None = None

    def labelled_ticks(self) -> Mapping[float, str]:
        """A log axis gets its full values: Plotly's own ticks label 0.2 and 200 alike as a bare "2"."""
        if self.ticks or not (self.log and self.range):
            return self.ticks or {}
        low, high = np.log10(self.range)
        digits = (1, 1.5, 2, 3, 4, 6, 8) if high - low < 1.5 else (1, 3) if high - low < 4 else (1,)
        powers = range(int(np.floor(low)), int(np.ceil(high)) + 1, 1 + int(high - low) // 9)
        ticks = (float(f"{digit}e{power}") for power in powers for digit in digits)
        return {tick: number(tick) for tick in ticks}


class Mark:
    """Something drawn inside the axes."""

    @property
    def entry(self) -> str:
        """Its name in the legend, if it has one."""
        match self:
            case Line(faint=False) | Points(owner="") | Bars():
                return self.name
            case Band(solid=True):
                return self.owner
        return ""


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
    faint: bool = False
    """A pinned line, which hides with the line of the same name."""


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
    pattern: str = ""
    """One of / \\ . x, so that colour is not the only cue."""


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


class Frame(NamedTuple):
    label: str
    value: float
    chart: "Chart"


@dataclass(frozen=True)
class Chart:
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    title: str = ""
    legend: Literal["right", "below"] = "right"
    square: bool = False
    """Whether a unit is as long on both axes."""
    frames: Sequence[Frame] = ()
    """An animation, in which this chart is the one at the index `frame`."""
    frame: int = 0
    large: bool = False
    """For the back of a room: large type, thick lines, and labels on the curves."""
