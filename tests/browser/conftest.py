import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.steps import PATIENCE
from tests.support import GRADER_WITH_SHORTCUTS, missing, serving

# The headless shell comes first: it draws no window of its own around each page, and so takes far less time.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]


@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        missing("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def server(chromium, tmp_path):
    (tmp_path / "mine").mkdir()
    with serving(tmp_path, "--exercises", "mine", command=GRADER_WITH_SHORTCUTS) as started:
        yield started


@pytest.fixture
def computer(chromium, server):
    """Opens a page on a computer of its own. Script errors, policy breaches and other hosts fail the test."""
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith((server.url, "data:")):
            faults.append(request.url)

    def open_page(**options):
        defaults = {"base_url": server.url, "locale": "en-GB", "viewport": {"width": 1360, "height": 900}}
        context = chromium.new_context(**defaults | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        context.on("request", note_request)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
