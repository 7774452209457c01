"""Lessons, presenting, comparing, playing and exporting, as a lecturer uses them."""

import numpy as np
import pytest
from playwright.sync_api import expect

import pbcore
from tests.browser.dashboard import Dashboard

SIZES = range(800, 8001, 800)


def maurer(**options):
    return pbcore.sweep(n=SIZES, bounds=["maurer"], **options)["mean"]


def press(dashboard, key):
    with dashboard.redrawn():
        dashboard.page.keyboard.press(key)


def faint(dashboard):
    return dashboard.chart("chart.data.find(trace => trace.meta == 'pinned_maurer')?.y")


def test_a_clicker_leads_through_a_lesson_and_a_student_may_stray(dashboard):
    page = dashboard.open("lessons", chart=False).page
    with dashboard.redrawn():
        page.get_by_role("button", name="Start").first.click()
    assert "/anatomy" in page.url
    assert {"Half 1, y = 1", "In Vₙ"} & set(dashboard.traces()) == {"Half 1, y = 1"}
    page.get_by_role("radio", name="Less often").click()
    dashboard.settle()
    press(dashboard, "PageDown")
    assert "✗ Less often More often." in dashboard.text
    assert "In Vₙ" in dashboard.traces()
    press(dashboard, "PageDown")
    assert not dashboard.traces()
    for _ in range(2):
        press(dashboard, "PageDown")
    page.get_by_role("slider", name="Label noise").focus()
    press(dashboard, "PageDown")
    np.testing.assert_allclose(dashboard.values("maurer"), maurer(delta=1e-6), atol=1e-6)
    np.testing.assert_allclose(faint(dashboard), maurer(), atol=1e-6)

    dashboard.slide("Label noise")
    assert "You have left the path" in dashboard.text
    dashboard.click("Return to the path")
    assert dashboard.query["noise"] == "0.1"
    press(dashboard, "PageUp")
    assert (dashboard.query["step"], dashboard.query["delta"], faint(dashboard)) == ("3", "0.05", None)
    page.get_by_role("button", name="Leave").click()
    page.wait_for_url(lambda url: "lesson" not in url)


def test_presenting_labels_the_curves_and_reveals_them_in_turn(dashboard):
    page, thin = dashboard.open().page, dashboard.traces()["maurer"]["line"]["width"]
    dashboard.click("Present")
    assert dashboard.query["present"] == "on"
    assert dashboard.chart("chart.data.find(trace => trace.meta == 'maurer').line.width") > 1.5 * thin
    labels = sorted(
        dashboard.chart("[...chart.querySelectorAll('.annotation-text')].map(t => t.getBoundingClientRect().y)")
    )
    assert len(labels) == 6
    assert np.diff(labels).min() > 20
    assert dashboard.chart("chart.getBoundingClientRect().bottom") < 720

    page.get_by_role("button", name="Pick controls").click()
    page.get_by_test_id("stPopoverBody").get_by_text("Label noise").click()
    expect(page.get_by_role("slider")).to_have_count(1)
    assert dashboard.query["picked"] == "noise"
    page.keyboard.press("Escape")

    dashboard.click("Hide curves")
    assert "tightest" not in dashboard.text
    for shown in (["true_risk"], ["unexpected_bernstein", "true_risk"]):
        press(dashboard, "PageDown")
        assert dashboard.chart("chart.data.filter(trace => trace.meta).map(trace => trace.meta)") == shown


def test_a_pin_shows_what_changed_and_is_in_the_copied_link(browser, server):
    with Dashboard(browser, server.url, permissions=["clipboard-read", "clipboard-write"]) as lecturer:
        lecturer.open("?d=3").click("Pin")
        lecturer.slide("Label noise")
        assert "Label noise 0.1 → 0.11" in lecturer.text
        lecturer.page.get_by_role("button", name="Copy link").press("Enter")
        lecturer.page.get_by_text("Copied").wait_for()
        link = lecturer.page.evaluate("navigator.clipboard.readText()")
    with Dashboard(browser, server.url) as student:
        np.testing.assert_allclose(faint(student.open(link.removeprefix(f"{server.url}/"))), maurer(d=3), atol=1e-6)
        np.testing.assert_allclose(student.values("maurer"), maurer(d=3, noise=0.11), atol=1e-6)


def test_the_player_moves_the_curves_during_the_drag_and_in_an_exported_file(dashboard, browser, tmp_path):
    page = dashboard.open("?play=delta&bounds=maurer").page
    box = page.get_by_role("slider", name="Frame").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"], box["y"] + box["height"] / 2, steps=4)
    at_the_end = (
        "y => Math.abs(document.querySelector('.pb-chart').data?.find(t => t.meta == 'maurer').y[0] - y) < 1e-6"
    )
    page.wait_for_function(at_the_end, arg=maurer(delta=1e-10)[0])
    assert dashboard.query["delta"] == "0.05"
    page.mouse.up()
    page.wait_for_url("**delta=1e-10*")
    dashboard.settle()

    file = dashboard.export("Interactive HTML", tmp_path / "chart.html")
    with Dashboard(browser, file.as_uri()) as reader:
        reader.page.goto(file.as_uri())
        reader.page.wait_for_function(at_the_end, arg=maurer(delta=1e-10)[0])
        reader.page.get_by_role("button", name="Play").press("Enter")
        reader.page.wait_for_function(at_the_end, arg=maurer(delta=0.5)[0])
        assert "seed=0" in reader.page.locator("footer").inner_text()


@pytest.mark.parametrize(("label", "start"), [("SVG", b"<?xml"), ("PDF", b"%PDF"), ("PNG", b"\x89PNG")])
def test_images_download(dashboard, tmp_path, label, start):
    assert dashboard.open("theta_and_kappa").export(label, tmp_path / "file").read_bytes().startswith(start)


@pytest.mark.parametrize("address", ["?present=on", "lessons?lesson=what-is-a-bound&phase=reveal"])
def test_a_phone_needs_no_sideways_scrolling(browser, server, address):
    with Dashboard(browser, server.url, viewport={"width": 390, "height": 844}, color_scheme="dark") as phone:
        assert phone.open(address).page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
        assert phone.chart("chart.querySelector('.nsewdrag').getBoundingClientRect().width") > 250
        assert phone.traces()
