"""Colours that are legible on light and dark. No two bounds share colour, dash and marker."""

from typing import NamedTuple

from pbcore.bounds import BOUNDS
from pbcore.bounds.cheats import CHEATS

# The browser swaps these two for the theme's text and background colours.
INK, PAPER = "#31333f", "#ffffff"
GREY = "#8a8d96"
FAINT = 0.3
# Okabe and Ito's colours, with the blue lightened for dark pages and an olive in place of their yellow; and two more.
RED, BLUE, ORANGE, GREEN, SKY, PINK, OLIVE = "#d55e00", "#1a7fc4", "#e69f00", "#009e73", "#56b4e9", "#cc79a7", "#999933"
PURPLE, BROWN = "#9467d6", "#a8765a"

_FAMILIES = {
    "unexpected": (RED, BROWN, PINK),
    "kl": (BLUE, PURPLE),
    "bernstein": (ORANGE, ORANGE, OLIVE, BROWN, GREY),
    "catoni": (GREEN, GREEN),
    "relaxed": (SKY, GREEN, PINK, PURPLE),
    "split": (PINK,),
    "holdout": (OLIVE,),
    "cheat": (PINK, GREY),
    "own": (PINK, BROWN, SKY),
}
_MARKERS = ("circle", "square", "diamond", "cross", "x", "star", "pentagon")
DIVERGING = ("#08519c", "#6baed6", "#f2f2f2", "#f5a05a", "#a63603")
SEQUENTIAL = ("#fde7d3", "#f5a05a", "#d55e00", "#7f2704")
VALLEY = ("#00592d", "#4fb37a", "#cdeccb", "#f6f6f0", "#e6e1ea", "#cfc8d8")
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")


class Style(NamedTuple):
    colour: str = INK
    dash: str = "solid"
    marker: str | None = None


def bound_style(key: str) -> Style:
    records = BOUNDS | CHEATS
    family, colours = records[key].family, _FAMILIES[records[key].family]
    variant = [other for other, bound in records.items() if bound.family == family].index(key)
    marker = _MARKERS[(list(_FAMILIES).index(family) + 4 * variant) % len(_MARKERS)]
    return Style(
        colours[variant % len(colours)], DASHES[variant % len(DASHES)] if records[key].proved else "dot", marker
    )


def tint(key: str) -> str:
    """A bound's colour for an area that carries black text. Variants, which have no dash there, are paler."""
    style = bound_style(key)
    white = 0.3 + 0.45 * (1 - 0.35 ** DASHES.index(style.dash))
    channels = (int(style.colour[i : i + 2], 16) for i in (1, 3, 5))
    return "#" + "".join(f"{round(channel + white * (255 - channel)):02x}" for channel in channels)
