from playwright.sync_api import expect

from tests.browser.steps import join, look, open_class, press, submit, write
from tests.support import bundled


def test_a_student_reads_the_schema_and_the_marked_rows_on_a_phone_and_in_the_dark(computer, server):
    exercise = bundled("emprunts")
    page = computer()
    join(page, open_class(computer(), server))
    page.goto("/exercises/emprunts")
    expect(page.locator(".relation").last).to_contain_text("refers to livre.id")
    expect(page.locator(".cm-content .k").first).to_have_text("SELECT")

    write(page, "SELECT prenom,\nFROM adherent")
    press(page, "Run")
    expect(page.locator(".result .message")).to_contain_text("Remove the comma")
    submit(page, exercise.read("attempts/wrong.returned-too.sql"), "Wrong result")
    expect(page.locator("#result").get_by_role("row", name="missing Inès 2")).to_be_visible()
    expect(page.locator("#result").get_by_role("row", name="extra Malo 2")).to_be_visible()
    look(page, "sql")

    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    page.goto("/exercises/fin-de-saison")
    submit(page, bundled("fin-de-saison").read("attempts/wrong.thirty-percent-left.sql"), "Wrong result")
    expect(page.locator("#result")).to_contain_text("is to keep 70% of it")
    look(page, "sql-phone")
