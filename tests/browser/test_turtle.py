"""A turtle's drawing in feedback, and its replay."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import join, look, open_class, press, submit, write
from tests.support import bundled

MAZE = bundled("labyrinthe-tortue").solution
POLYGON = bundled("polygone").solution


@pytest.fixture
def page(computer, server):
    student = computer()
    join(student, open_class(computer(), server))
    return student


def visible_marks(figure):
    return figure.locator("svg > g > :not([visibility=hidden])")


def test_a_wrong_drawing_is_marked_and_replayed_by_keyboard(page):
    page.goto("/exercises/labyrinthe-tortue")
    submit(page, MAZE.replace("trait(x, y + cote, x, y)", "trait(x, y + cote, x - cote, y)"), "Wrong result")
    expect(page.locator("#result .message")).to_contain_text("The first missing stroke is a line from")
    expected, drawn = page.locator("#result figure.strokes").all()[:2]
    expect(drawn.locator("figcaption")).to_have_text("Your drawing. Dashed: missing. Crossed: extra.")
    assert expected.locator("svg").bounding_box()["width"] == drawn.locator("svg").bounding_box()["width"]
    look(page, "turtle-wrong")

    count = visible_marks(drawn).count()
    dashes = drawn.locator("[stroke-dasharray='5 5']").last
    drawn.get_by_role("slider", name="Strokes drawn").press("Home")
    expect(visible_marks(drawn)).to_have_count(0)
    expect(dashes).to_have_attribute("visibility", "hidden")
    for _ in range(3):
        drawn.get_by_role("button", name="Next stroke").press("Enter")
    drawn.get_by_role("button", name="Previous stroke").press("Space")
    expect(visible_marks(drawn)).to_have_count(2)
    expect(drawn.locator(".controls")).to_contain_text(f"2 / {count}")
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    look(page, "turtle-replay-phone-dark")

    replay = drawn.get_by_role("button", name="Replay")
    replay.press("Enter")
    expect(visible_marks(drawn)).to_have_count(count)
    expect(replay).to_have_attribute("aria-pressed", "false")
    expect(dashes).to_have_attribute("visibility", "visible")

    page.goto("/exercises/polygone")
    write(page, POLYGON.replace("fillcolor(couleur)", "fillcolor('pink'); write('<b>&amp;</b>')"))
    press(page, "Run")
    drawn = page.locator("#result figure.strokes").nth(1)
    expect(drawn.locator("svg text")).to_have_text("<b>&amp;</b>")
    look(page, "turtle-fill-phone-dark")
    # The fill lies under its outline, and appears after it.
    drawn.get_by_role("button", name="Previous stroke").press("Enter")
    expect(drawn.locator("svg > g > [visibility=hidden]")).to_have_attribute("fill", "#ffc0cb")
