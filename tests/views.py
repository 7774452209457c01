"""Every view of the dashboard, opened as a function."""

import pandas as pd

from pbviews import drawing, links
from pbviews.registry import PAGES

VIEWS = [
    links.link_to(name, **({page.tab: tab} if page.tab else {})) for name, page in PAGES.items() for tab in page.views
]
WITHOUT_CHARTS = [
    "/published?result=regression",  # until its sets are downloaded
    "/repairs?repair_view=misprints",
    "/certify?certify_view=preview",
]
SMALL = {"runs": 2, "n_range": (20, 300), "samples": 5, "voters": 9}


def changed(link, **settings):
    page, texts = links.split(link)
    return links.joined(page, texts | links.split(links.link_to(page, **settings))[1])


def picture(link, upload=None, **settings):
    state = links.read(changed(link, **settings), upload)
    assert not state.faults
    return drawing.picture_of(state)


def marks(shown, index=0):
    """The series of one chart, by their names in links."""
    return {mark.id: mark for mark in shown.charts[index].marks if mark.entry}


def frames(shown) -> list[pd.DataFrame]:
    return [part.result.frame for part in (*shown.charts, *shown.sheets) if part.result]
