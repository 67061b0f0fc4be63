"""Plots, images and tables in a statement and in feedback."""

from playwright.sync_api import expect

from tests.browser.steps import join, look, open_class, press, write
from tests.support import bundled


def run_attempt(page, slug, name):
    page.goto(f"/exercises/{slug}")
    write(page, bundled(slug).read(f"attempts/{name}.py"))
    press(page, "Run")
    expect(page.locator("#verdict")).to_contain_text("Wrong result")


def widths(pictures):
    """A picture that the browser could not decode has no width of its own."""
    return pictures.evaluate_all("images => images.map(image => image.naturalWidth)")


def test_a_wrong_plot_image_or_table_stands_beside_the_expected_one(computer, server):
    page = computer()
    join(page, open_class(computer(), server))

    run_attempt(page, "syracuse", "wrong.no_start")
    expect(page.locator("#result .message")).to_contain_text("The plot has the point (0, 3), where (0, 6) is expected.")
    look(page, "plot-wrong")
    assert widths(page.locator(".prompt img.picture")) == [640]
    assert widths(page.locator("#result img.picture")) == [640, 640]

    run_attempt(page, "retards", "wrong.at_limit")
    expect(page.locator("#result table")).to_have_count(2)
    look(page, "table-wrong")

    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    run_attempt(page, "quart-de-tour", "wrong.mirror")
    expect(page.locator("#result .message")).to_contain_text("The pixel at (0, 0)")
    look(page, "image-wrong-phone-dark")
    assert widths(page.locator("#result img.picture")) == [160, 160, 160]
