"""What a student does with their own hands: answer, reach a goal, hold a posterior, and train a network."""

import io
import re

import matplotlib.image
import numpy as np
from playwright.sync_api import expect

from tests import views
from tests.browser.dashboard import Dashboard, walk_the_coin


def test_typed_answers_and_goals(dashboard):
    walk_the_coin(dashboard.open("/lessons?lesson=coin"))


def test_a_step_keeps_a_control_that_was_moved_back_to_its_default(dashboard):
    dashboard.open("/lessons?lesson=break-a-bound&step=3").type("Share of the margin", "1").page.reload()
    assert dashboard.settle().slider("Share of the margin").get_attribute("aria-valuetext") == "1"


def test_a_posterior_follows_the_pointer_and_the_keys_and_walks_to_the_valley(dashboard):
    page = dashboard.open("/playground").page
    knob, area = (
        page.get_by_role("button", name="The posterior's centre"),
        page.locator(".nsewdrag").last.bounding_box(),
    )
    knob.hover()
    page.mouse.down()
    page.mouse.move(area["x"] + 0.75 * area["width"], area["y"] + 0.5 * area["height"], steps=4)
    page.mouse.up()
    assert abs(float(dashboard.settle().query["w1"]) - 2) < 0.05 and abs(float(dashboard.query["w2"])) < 0.05
    page.get_by_role("button", name="The posterior's width").press("ArrowLeft")
    assert dashboard.settle().query["sigma"] == "0.55"
    before = views.frames(dashboard.assert_shows_its_link())[0]["value"][0]

    page.get_by_role("button", name="Minimise the bound").click()
    page.wait_for_url(lambda url: "sigma=0.55" not in url)
    table, landscape = views.frames(dashboard.settle().assert_shows_its_link())
    assert table["value"][0] < min(before, landscape["bound"].min() + 1e-3)

    page.get_by_role("button", name="The prior's centre").press("ArrowRight")
    assert "The guarantee is void" in dashboard.settle().text
    assert "void" not in dashboard.click("Put the prior back").page.locator(".pb-claim").inner_text()


def test_training_can_be_paused_and_resumed(dashboard):
    page = dashboard.open("/networks").page
    page.get_by_role("button", name="Train", exact=True).click()
    expect(dashboard.slider("Training step")).to_have_attribute("aria-valuetext", re.compile(r"^([2-9]0|[1-3]\d0)$"))
    assert 0 < int(dashboard.click("Pause").query["steps"]) < 600
    assert "estimate" in dashboard.text
    page.locator(".pb-player").get_by_role("button", name="Play").click()
    page.wait_for_url("**steps=600*")
    assert views.frames(dashboard.settle().assert_shows_its_link())[-1]["certificate"].iloc[-1] < 0.2


def test_a_map_keeps_its_light_colours_on_a_dark_page_and_during_a_drag(browser, server):
    with Dashboard(browser, server.url, color_scheme="dark") as student:
        page = student.open("/votes?voters=10&n=200").page
        area = page.locator(".nsewdrag").first.bounding_box()

        def dark_share():
            return np.mean(matplotlib.image.imread(io.BytesIO(page.screenshot(clip=area)))[..., :3].max(axis=2) < 0.5)

        assert dark_share() < 0.04  # the vote's own line
        student.slider("Failure probability").hover(position={"x": 20, "y": 5})
        page.mouse.down()
        expect(page.locator(".pb-sketch canvas").first).to_be_visible()
        assert dark_share() < 0.04
