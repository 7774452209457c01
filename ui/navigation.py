"""The pages, in teaching order. Their addresses are public."""

from copy import copy
from functools import cache
from typing import Any, NamedTuple, NoReturn

import streamlit as st

from ui import state
from ui.text import ASSETS


class Entry(NamedTuple):
    group: str
    title: str


MAIN = "bounds_against_n"
PAGES = {
    MAIN: Entry("", "Bounds against n"),
    "lessons": Entry("", "Lessons"),
    "anatomy": Entry("Understand", "Anatomy of a bound"),
    "coverage": Entry("Understand", "Coverage lab"),
    "terms": Entry("Understand", "Terms and trade-offs"),
    "rates": Entry("Understand", "Rates"),
    "glossary": Entry("Understand", "Glossary"),
    "mean_and_variance": Entry("Prove", "Mean and variance bounds"),
    "proofs": Entry("Prove", "How the proofs go"),
    "theta_and_kappa": Entry("Prove", "ϑ and κ"),
    "lemma13": Entry("Prove", "Lemma 13 is tight"),
    "ratios": Entry("Compare", "Complexity-term ratios"),
    "regression": Entry("Compare", "Regression"),
    "published": Entry("Compare", "Published results"),
    "repairs": Entry("Compare", "Published and repaired"),
    "certify": Entry("Apply", "Certify your data"),
}


@cache
def _page(name: str) -> Any:
    return st.Page(ASSETS.parent / "pages" / f"{name}.py", title=PAGES[name].title, url_path=name, default=name == MAIN)


def pages() -> dict[str, list[Any]]:
    groups: dict[str, list[Any]] = {}
    for name, entry in PAGES.items():
        groups.setdefault(entry.group, []).append(copy(_page(name)))  # Streamlit marks the one that it runs
    return groups


def open_page(name: str, **settings: Any) -> NoReturn:
    state.put(**settings)
    st.switch_page(_page(name))


def link(name: str, label: str, **settings: Any) -> None:
    """A button that opens a page with these settings, and every other at its default."""
    if st.button(label, key=f"open_{label}", size="small"):
        state.forget()
        open_page(name, **settings)
