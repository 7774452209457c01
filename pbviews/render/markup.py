"""Markdown with LaTeX, as HTML with MathML. Raw HTML in the source stays text."""

import re
from functools import lru_cache
from html import escape
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _mathml(latex: str, options: dict[str, Any]) -> str:
    try:
        root = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # the converter has a dozen errors of its own, with no common base
        return f"<code>{escape(latex)}</code>"
    for element in root.iter():
        for name in ("href", "style"):
            element.attrib.pop(name, None)
    # It writes symbols as numeric entities, which the serialiser would escape.
    return re.sub(r"&amp;(#x[0-9A-Fa-f]+;)", r"&\1", tostring(root, encoding="unicode"))


_MARKDOWN = MarkdownIt("js-default").use(
    dollarmath_plugin, renderer=_mathml, allow_space=False, allow_digits=False, double_inline=True
)


@lru_cache(maxsize=256)
def html(text: str) -> str:
    return _MARKDOWN.render(text)


def plain(text: str) -> str:
    tokens = _MARKDOWN.parseInline(text)[0].children or []
    return "".join(token.content for token in tokens)
