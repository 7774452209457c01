"""From the bytes of a CSV, TSV or xlsx file to numbered rows of text."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeAlias
from zipfile import ZipFile

Row: TypeAlias = tuple[int, list[str]]
"""A line number, and that line's cells."""

MAX_BYTES = 500_000_000
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_SAVE_AS = "save the table as CSV or as xlsx without a password"


def require_small(size: int, what: str = "the file") -> None:
    if size > MAX_BYTES:
        raise ValueError(f"{what} has {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:,.0f} MB")


def rows(data: bytes, sheet: str | None) -> Iterator[Row]:
    """The rows that hold anything."""
    require_small(len(data))
    every = _workbook(data, sheet) if data.startswith(b"PK") and b"\0" in data[:30] else _text(data)
    return (row for row in every if any(map(str.strip, row[1])))


def _text(data: bytes) -> Iterator[Row]:
    import chardet  # these two are slow to import
    import clevercsv

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        kind = "a PDF" if found["mime_type"] == "application/pdf" else f"of the type {found['mime_type']}"
        raise ValueError(f"the file is {kind}, not a table: {_SAVE_AS}")
    text = io.TextIOWrapper(io.BytesIO(data), found["encoding"], errors="replace", newline="")
    sample = "".join(islice(text, 100))[:30_000].replace("\0", "")
    dialect = clevercsv.Detector().detect(sample, delimiters=list(",;\t|"))
    text.seek(0)
    reader = csv.reader(text, delimiter=(dialect and dialect.delimiter) or ",", skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line + 50:
                raise csv.Error
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(f"line {line} has a cell that does not end: is a quotation mark left open?") from None


def _holds_table(values: Iterable[tuple[object, ...]]) -> bool:
    return sum(len(row) - row.count(None) > 1 for row in islice(values, 100)) > 10


def _workbook(data: bytes, sheet: str | None) -> Iterator[Row]:
    import openpyxl  # slow to import

    try:
        unpacked = sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist())
        if unpacked <= MAX_BYTES:
            sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            for page in sheets:
                page.reset_dimensions()  # some programs state them wrongly
            visible = [page for page in sheets if page.sheet_state == "visible"]
            named = visible if sheet is None else [p for p in sheets if p.title.casefold() == str(sheet).casefold()]
            if named:
                page = next((page for page in named if _holds_table(page.values)), named[0])
                for line, cells in enumerate(page.values, 1):
                    yield line, ["" if cell is None else str(cell) for cell in cells]
    except Exception as error:  # a damaged archive raises whatever its parser meets
        raise ValueError(f"the file is no readable xlsx workbook ({error}): {_SAVE_AS}") from None
    require_small(unpacked, "unpacked, the workbook")
    if not named:
        raise ValueError(f"sheet must be one of {', '.join(page.title for page in sheets)}; got {sheet}")
