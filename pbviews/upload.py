"""A visitor's file. How it is read is part of the link."""

import hashlib
import threading
from dataclasses import replace
from typing import Any

from cachetools import LRUCache

from pbcore.data.files.formats import read_layout
from pbcore.data.files.layout import Layout
from pbcore.data.files.table import Table, interpret


class Upload:
    """It remembers its last readings, so that a slider does not read it again."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data, self.digest = name, data, hashlib.sha256(data).hexdigest()[:8]
        self._layouts: LRUCache[Any, Layout] = LRUCache(1)
        self._tables: LRUCache[str, Table] = LRUCache(2)
        self._lock = threading.RLock()

    def layout(self, header: int | None = None, sheet: str | None = None, encoding: str | None = None) -> Layout:
        with self._lock:
            if (key := (header, sheet, encoding)) not in self._layouts:
                self._layouts[key] = read_layout(self.data, *key)
            return self._layouts[key]

    def table(self, **options: Any) -> Table:
        """`options` are those of `pbcore.read_table`."""
        with self._lock:
            if (key := repr(options)) not in self._tables:
                found = self.layout(options["header"], options["sheet"], options["encoding"])
                self._tables[key] = replace(interpret(found, options), name=self.name)
            return self._tables[key]
