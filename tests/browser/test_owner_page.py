"""The owner's first page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import log_in, look, new_account, open_class, press
from tests.processes import GRADER_WITH_SHORTCUTS
from tests.support import serving


@pytest.fixture
def server(chromium, tmp_path):
    with serving(tmp_path, "--backups", "backups", command=GRADER_WITH_SHORTCUTS) as started:
        yield started


def test_an_owner_invites_a_teacher_and_makes_them_an_owner(server, computer):
    owner, colleague = computer(), computer()
    open_class(owner, server)
    owner.get_by_role("link", name="Site", exact=True).click()
    owner.get_by_role("button", name="Invite a teacher").dblclick()
    expect(owner.get_by_role("button", name="Cancel every unused invitation (1)")).to_be_visible()
    owner.reload()
    colleague.goto(re.search(r"/welcome/\w+", owner.get_by_role("status").inner_text())[0])
    new_account(colleague, "Marc Autre")
    press(colleague, "Create the account")
    expect(colleague.get_by_text("Welcome!")).to_be_visible()

    owner.reload()
    press(owner, "Add to the owners")
    press(owner, "Back to the form")
    press(owner, "Add to the owners")
    owner.get_by_role("button", name="Confirm").dblclick()
    expect(owner.get_by_role("button", name="Remove from the owners")).to_have_count(2)
    press(owner, "Make a link for a new password")
    press(owner, "Confirm")
    expect(owner.get_by_text("Give this link to Marc Autre alone")).to_be_visible()
    look(owner, "site-overview")

    owner.context.clear_cookies()
    owner.reload()
    log_in(owner, "odile.prof")
    expect(owner.get_by_text("A link is waiting")).to_be_visible()
    assert "/welcome/" not in owner.content()  # Only the login that made the link can show it.
    owner.context.add_cookies([{"name": "language", "value": "fr", "url": server.url}])
    owner.set_viewport_size({"width": 360, "height": 700})
    owner.reload()
    look(owner, "site-overview-phone")
