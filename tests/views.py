"""Every view of the dashboard, as a page and the query that selects it."""

import re
import sys

from streamlit.testing.v1 import AppTest
from ui.navigation import PAGES
from ui.settings import SETTINGS

from benchmarks.harness import ROOT


def _views(page):
    found = re.search(
        r'controls\.(?:views|tabs)\(\s*"(\w+)"', (ROOT / "pages" / f"{page}.py").read_text(encoding="utf-8")
    )
    return [{found[1]: key} for key in SETTINGS[found[1]].options] if found else [{}]


VIEWS = [(page, view) for page in PAGES for view in _views(page)]
WITHOUT_CHARTS = [
    ("lessons", {}),
    ("glossary", {}),
    ("published", {"result": "regression"}),  # until its sets are downloaded
    ("repairs", {"repair_view": "misprints"}),
    ("certify", {"certify_view": "preview"}),
]


def run(page, query):
    """One run of a page, without a browser."""
    # Given app.py itself, AppTest would see pages/ beside it and run the page alone, so that nothing read the link.
    app = AppTest.from_string("import app; app.main()", default_timeout=120)
    app.query_params.update(query)
    main = sys.modules["__main__"]
    try:
        app.switch_page(str(ROOT / "pages" / f"{page}.py")).run()
    finally:
        sys.modules["__main__"] = main  # Streamlit leaves the script there, and a spawned process would run it
    assert app.session_state["visitor"].on_page
    assert not app.exception, (query, app.exception[0].stack_trace, app.exception[0].message)
    assert app.title, query
    return app
