"""From delimited text or a workbook to numbered rows of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeAlias
from zipfile import ZipFile

Row: TypeAlias = tuple[int, list[str]]
"""A line number, and that line's cells."""

MAX_BYTES = 500_000_000
SAVE_AS = "save the table as CSV or as xlsx without a password"
_NUMBER = r"[-+]?\d+([.,]\d+)?"
_NUMBERS_IN_ONE_CELL = re.compile(rf"(^|\t) *{_NUMBER}( {{2,}}{_NUMBER}|( +{_NUMBER}){{2,}} *(\t|$))")
_EMPTY_CELL = re.compile(rb'<c (?=[^<>]*\br=")[^<>]*(/>|></c>)')
_EMPTY_ROW = re.compile(rb'<row (?=[^<>]*\br=")[^<>]*(/>|></row>)')


def require_small(size: int, what: str = "the file") -> None:
    if size > MAX_BYTES:
        raise ValueError(f"{what} has {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:,.0f} MB")


def _delimiter(head: list[str]) -> str:
    import clevercsv  # slow to import

    dialect = clevercsv.Detector().detect("".join(head[:30])[:30_000].replace("\0", ""), delimiters=list(",;\t|"))
    found = (dialect and dialect.delimiter) or ""
    lines = [line.strip() for line in head if line.strip()]
    aligned = sum(bool(_NUMBERS_IN_ONE_CELL.search(line)) for line in lines) > len(lines) / 2
    if (aligned and found not in (";", "|")) or (not found and sum("," in line for line in lines) <= len(lines) / 2):
        return " "
    return found or ","


def delimited(text: Iterator[str]) -> Iterator[Row]:
    head = list(islice(text, 100))
    delimiter = _delimiter(head)
    lines: Iterable[str] = chain(head, text)
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    elif delimiter != "," and any(line.rstrip().endswith(",") for line in head):
        lines = (line.rstrip(",\r\n") for line in lines)  # a program that split at commas has padded the lines
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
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


def _without_empty_cells(archive: ZipFile) -> io.BytesIO:
    """A formatted cell is stored even when empty, and openpyxl would build every cell up to it."""
    with ZipFile(lean := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            part = archive.read(name)
            copy.writestr(name, _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", part)) if "worksheets/" in name else part)
    return lean


def workbook(data: bytes, sheet: str | None) -> Iterator[Row]:
    import openpyxl  # slow to import

    try:
        archive = ZipFile(io.BytesIO(data))
        if (unpacked := sum(part.file_size for part in archive.infolist())) <= MAX_BYTES:
            sheets = openpyxl.load_workbook(_without_empty_cells(archive), read_only=True, data_only=True).worksheets
            for page in sheets:
                page.reset_dimensions()  # some programs state them wrongly
            visible = [page for page in sheets if page.sheet_state == "visible"]
            named = visible if sheet is None else [p for p in sheets if p.title.casefold() == str(sheet).casefold()]
            if named:
                page = next((page for page in named if _holds_table(page.values)), named[0])
                for line, cells in enumerate(page.values, 1):
                    yield line, ["" if cell is None else str(cell) for cell in cells]
    except Exception as error:  # a damaged archive raises whatever its parser meets
        raise ValueError(f"the file is no readable xlsx workbook ({error}): {SAVE_AS}") from None
    require_small(unpacked, "unpacked, the workbook")
    if not named:
        raise ValueError(f"sheet must be one of {', '.join(page.title for page in sheets)}; got {sheet}")
