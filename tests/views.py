"""Every view of the dashboard, as a page and the query that selects it."""

import re

from benchmarks.harness import ROOT
from ui.navigation import PAGES
from ui.settings import SETTINGS


def _views(page):
    found = re.search(
        r'controls\.(?:views|tabs)\(\s*"(\w+)"', (ROOT / "pages" / f"{page}.py").read_text(encoding="utf-8")
    )
    return [{found[1]: key} for key in SETTINGS[found[1]].options] if found else [{}]


VIEWS = [(page, view) for page in PAGES for view in _views(page)]
