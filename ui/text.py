"""Numbers and outside text, made fit for a page."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

ASSETS = Path(__file__).parent.parent / "assets"
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@cache
def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def literal(text: object) -> str:
    """Markdown that shows `text` as it is. Only a code span also stops links, emoji and Streamlit's directives."""
    flat = " ".join(str(text).split())
    fence = "`" * (1 + max(map(len, re.findall("`+", flat)), default=0))
    return f"{fence} {flat} {fence}"


def number(value: float, digits: int = 3) -> str:
    """For reading: 0.0123, 12,000 or 1.2×10⁻⁶."""
    if value == 0 or 1e-4 <= abs(value) < 1e7:
        text = f"{value:,.0f}" if abs(value) >= 10 ** (digits - 1) else f"{value:,.{digits}g}"
    else:
        mantissa, _, power = f"{value:.{digits - 1}e}".partition("e")
        text = f"{float(mantissa):.{digits}g}×10{str(int(power)).translate(_SUPERSCRIPTS)}"
        text = re.sub("^(-?)1×", r"\1", text)
    return text.replace("-", "−")


def listed(items: Iterable[str]) -> str:
    """Join names that may hold commas themselves."""
    *rest, last = items
    separator = "; " if any("," in item for item in (*rest, last)) else ", "
    return f"{separator.join(rest)} and {last}" if rest else last
