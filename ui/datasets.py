"""The choice of data on a page: its controls, its credit, and what to do when a file is missing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import streamlit as st

from pbcore.data import store
from pbcore.data.catalogue import CATALOGUE
from pbcore.data.dataset import FOLDS, training_size
from pbcore.settings.learning import N_STOPS
from ui import controls, display, state, upload
from ui.settings import SETTINGS
from ui.text import listed, literal

_SYNTHETIC_ONLY = ("d", "noise", "noise_model", "h_star", "sparsity", "target_noise")
_SCALING = "Its scaling uses all rows, which strictly speaking is a look at the data."


class Data(NamedTuple):
    settings: dict[str, Any]
    """The sidebar's values, with `dataset` as pbcore takes it."""
    credit: str = ""
    """Empty for synthetic data."""


def offer_download(names: Sequence[str]) -> None:
    """Say which of these sets are missing and how to get them."""
    missing = [name for name in names if not store.is_available(name)]
    if not missing:
        return
    with st.container(border=True):
        st.markdown(f"Not on this machine: {listed(CATALOGUE[name].label for name in missing)}.")
        if st.button("Download from the UCI Machine Learning Repository", type="primary"):
            try:
                with st.spinner("Downloading"):
                    for name in missing:
                        store.download(name)
            except ValueError as error:
                st.error(literal(error))
            else:
                st.rerun()
        with st.expander("Or by hand"):
            st.markdown("\n".join(f"- {literal(how)}" for how in dict.fromkeys(map(store.by_hand, missing))))


def sidebar(choice: str, *names: str, folded: Sequence[str], **more: Any) -> Data:
    """A sidebar that begins with the data set. On real data, n stops at the training size."""
    name, table = state.get(choice), upload.table_for(regression=choice == "regression_set")
    sets = [key for key in getattr(SETTINGS[choice], "options", ()) if key != "upload" or table]
    if name not in sets:
        st.warning("No file of yours fits this page, so it shows synthetic data. A link never carries a file.")
        state.put(**{choice: (name := "synthetic")})
    if name == "synthetic":
        options = more.pop("options", {}) | {choice: sets}
        settings = controls.sidebar(choice, *names, folded=folded, new_sample=True, options=options, **more)
        return Data(_renamed(settings, choice, name))
    largest = training_size(len(table.raw.y) if table and name == "upload" else CATALOGUE[name].shape[0])
    sizes = [*(n for n in N_STOPS if n < largest), largest][: len(N_STOPS)]
    settings = controls.sidebar(
        choice,
        *(name for name in names if name not in _SYNTHETIC_ONLY),
        folded=[name for name in folded if name not in _SYNTHETIC_ONLY],
        new_sample=True,
        defaults={"n_range": (max(20, sizes[-1] // 20 * 2), max(20, sizes[-1])), "runs": FOLDS},
        options={"n_range": sizes, choice: sets},
        elsewhere=more.get("elsewhere", ()),
    )
    if name == "upload":
        return Data(_renamed(settings, choice, table), f"Data: your file. {_SCALING}")
    if not store.is_available(name):
        offer_download([name])
        display.stop("Tic-tac-toe, the diagnostic breast cancer set, digits and diabetes need no download.")
    return Data(_renamed(settings, choice, name), f"Data: {CATALOGUE[name].credit}. {_SCALING}")


def _renamed(settings: dict[str, Any], choice: str, dataset: Any) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if name != choice} | {"dataset": dataset}
