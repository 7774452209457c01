"""One visitor's file. It lives in their session alone, and no cache keeps its rows."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from pbcore.data.files import cells
from pbcore.data.files.formats import read_layout
from pbcore.data.files.layout import Layout
from pbcore.data.files.roles import ROLES
from pbcore.data.files.table import Table, interpret, target_of
from ui import state

_MOST_CLASSES = 200


@dataclass
class Upload:
    name: str
    data: bytes
    options: dict[str, Any] = field(default_factory=dict)
    """Arguments of `read_table`."""
    layout: Layout | None = None
    table: Table | None = None
    fault: str = ""
    """Why there is no table."""
    edits: int = 0

    def read(self, **changes: Any) -> None:
        if changes.keys() & {"header", "sheet"}:  # the columns may get other names
            self.options, self.layout = {name: self.options.get(name) for name in ("header", "sheet")}, None
        self.options |= changes
        self.table, self.fault, self.edits = None, "", self.edits + 1
        try:
            self.layout = self.layout or read_layout(
                self.data, self.options.get("header"), self.options.get("sheet"), None
            )
            self.table = replace(interpret(self.layout, self.options), name=self.name)
        except ValueError as error:
            self.fault = str(error)


def current() -> Upload | None:
    return st.session_state.get("upload")


def table_for(regression: bool) -> Table | None:
    table = upload.table if (upload := current()) else None
    return table if table and table.raw.is_regression == regression else None


def _receive() -> None:
    # The widget forgets its file on a page switch, so the session keeps it.
    if (file := st.session_state["file"]) is not None:
        (upload := Upload(file.name, file.getvalue())).read()
        if upload.layout or not current():
            st.session_state["upload"] = upload
            state.on_control(certified_set="upload")
        else:
            st.session_state["refused_upload"] = upload.fault


def uploader() -> None:
    st.file_uploader(
        "Your table: CSV, TSV or xlsx",
        key="file",
        on_change=_receive,
        help="It stays in memory for your visit. No other visitor sees it.",
    )


def refusal() -> str:
    """Why the last file did not replace the one before it."""
    return st.session_state.pop("refused_upload", "")


def _option(upload: Upload, name: str, **resets: Any) -> dict[str, Any]:
    key = f"{name}_{id(upload)}_{upload.edits}"

    def change() -> None:
        value = st.session_state[key]
        upload.read(**{name: None if value == "" else value}, **resets)

    return {"key": key, "on_change": change}


def target_controls(upload: Upload) -> None:
    if upload.layout is None:
        return
    names = list(upload.layout.columns)
    target = target_of(upload.layout, upload.options)
    st.selectbox("Target", names, names.index(target), **_option(upload, "target", positive=None))
    classes = list(cells.categories(upload.layout.columns[target][:50_000]).categories)
    if 2 < len(classes) <= _MOST_CLASSES:
        chosen = upload.options.get("positive")
        st.selectbox(
            "One class against the rest",
            classes,
            classes.index(chosen) if chosen else None,
            placeholder="None: regression" if upload.table else "Choose a class",
            **_option(upload, "positive"),
        )


def reading_controls(upload: Upload) -> None:
    with st.container(horizontal=True):
        options, guess = upload.options, "Guessed"
        st.number_input(
            "Header line, or 0 for none",
            0,
            10_000,
            options.get("header"),
            placeholder=guess,
            **_option(upload, "header"),
        )
        marks = {"": guess, ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
        index = list(marks).index(options.get("decimal") or "")
        st.selectbox("Decimal mark", list(marks), index, marks.__getitem__, **_option(upload, "decimal"))
        st.text_input("Sheet of a workbook", options.get("sheet") or "", placeholder=guess, **_option(upload, "sheet"))
    if upload.layout:
        with st.container(horizontal=True):
            for role, label in zip(ROLES, ("Read as numbers", "Read as categories", "Leave out"), strict=True):
                _role_control(upload, list(upload.layout.columns), role, label)


def _role_control(upload: Upload, names: list[str], role: str, label: str) -> None:
    roles, key = upload.options.get("roles", {}), f"{role}_{id(upload)}_{upload.edits}"
    others = {name: given for name, given in roles.items() if given != role}
    st.multiselect(
        label,
        names,
        [name for name in roles if name not in others],
        key=key,
        placeholder="Overrule a guess",
        on_change=lambda: upload.read(roles=others | dict.fromkeys(st.session_state[key], role)),
    )
