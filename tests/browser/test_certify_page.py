import numpy as np
import pandas as pd

import pbcore
from pbcore import figures
from pbcore.certify.verdict import rounded
from pbcore.data.synthetic import Synthetic
from pbviews.upload import Upload
from tests.browser.dashboard import Dashboard

NAME, LABEL = r"=1+1 <b>$x$ \alpha :red[a]", "=<i>$y$</i>"
_X, _Y = Synthetic(2, 0.1, "flip", "pi", 0).rows(0, 300)
FILE = pd.DataFrame(_X, columns=["=cmd", "b"]).assign(**{NAME: np.where(_Y, LABEL, "0")}).to_csv(index=False).encode()
THREE = (
    pd.DataFrame(_X, columns=["a", "b"])
    .assign(kind=np.where(_Y, "up", ["left", "right"] * 150))
    .to_csv(index=False)
    .encode()
)


def bring(dashboard, data, then, frame=None):
    frame = frame or dashboard.page
    frame.locator("input[type=file]").set_input_files({"name": "t.csv", "mimeType": "text/csv", "buffer": data})
    frame.get_by_text(then).first.wait_for()


def certificate(data, delta=0.05, **reading):
    value = figures.tightest(dataset=pbcore.read_table(data, **reading), delta=delta)["value"].min()
    return f"at most {rounded(100 * value, up=True)}%"


def test_an_upload_is_certified_and_follows_its_owner(dashboard):
    bring(dashboard.open("/certify"), FILE, "300 rows used")
    assert all(words in dashboard.settle().text for words in (certificate(FILE), NAME, LABEL))
    bring(dashboard, b"%PDF-1.4", "the file is a PDF")
    dashboard.upload = Upload("t.csv", FILE)
    assert "Data: your file" in dashboard.click("Against n", "Explore with all controls").text
    dashboard.assert_shows_its_link()
    assert certificate(FILE) in dashboard.visit("Your own data", "Certify your data").text
    dashboard.page.reload()
    assert certificate(FILE) in dashboard.settle().text
    dashboard.click("Remove").page.get_by_text("An example, until you bring a table").wait_for()


def test_corrections_outlast_each_other_and_end_with_their_file(dashboard):
    page = dashboard.open("/certify").page
    bring(dashboard, THREE, "has 3 classes")
    page.get_by_role("combobox", name="One class against the rest").select_option("left")
    assert certificate(THREE, 0.01, positive="left") in dashboard.type("Failure probability", "0.01").text
    dashboard.click("Options")
    page.get_by_role("group", name="Leave out").get_by_text("a", exact=True).click()
    page.get_by_role("textbox", name="Header line").fill("1")
    assert certificate(THREE, 0.01, positive="left", roles={"a": "ignore"}) in dashboard.press("Enter").text
    page.get_by_role("group", name="Leave out").get_by_text("kind").click()
    assert "fault" not in dashboard.settle().text
    bring(dashboard, FILE, LABEL)
    assert certificate(FILE, 0.01) in dashboard.settle().text


def test_an_upload_works_inside_a_page_of_another_site(browser, server):
    host = server.url.replace("127.0.0.1", "localhost")
    with Dashboard(browser, "http://") as reader:
        reader.page.goto(f"{host}/pb/web/chart.css")
        reader.page.set_content(f'<iframe width="1200" height="700" src="{server.url}/certify?embed=true"></iframe>')
        bring(reader, FILE, certificate(FILE), reader.page.frame_locator("iframe"))
        reader.faults = [fault for fault in reader.faults if "favicon" not in fault]
