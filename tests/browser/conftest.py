import contextlib
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.live_school import EXERCISE, LiveSchool
from tests.browser.network import network_to
from tests.browser.steps import PATIENCE
from tests.browser.tabs import ChromiumTab, FirefoxTab, start_firefox
from tests.processes import GRADER_WITH_SHORTCUTS
from tests.support import missing, serving, write_exercise

# The headless shell comes first: it draws no window of its own around each page, and so takes far less time.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
# Chromium would otherwise imitate a graphics card, and run that and its network in processes of their own.
FRUGAL = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
]


@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        missing("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*QUIET, *FRUGAL])
        yield browser
        browser.close()


@pytest.fixture
def server(chromium, tmp_path):
    (tmp_path / "mine").mkdir(exist_ok=True)
    with serving(tmp_path, "--exercises", "mine", command=GRADER_WITH_SHORTCUTS) as started:
        yield started


@contextlib.contextmanager
def watched_context(chromium, url, peer_urls=(), **options):
    """A Chromium profile of its own, in which script errors, policy breaches and other hosts fail the test."""
    faults = []

    def note_request(request):
        if not request.url.startswith((url, *peer_urls, "data:")):
            faults.append(request.url)

    defaults = {"base_url": url, "locale": "en-GB", "viewport": {"width": 1360, "height": 900}}
    with chromium.new_context(**defaults | options) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        context.on("request", note_request)
        yield context
    assert not faults


@pytest.fixture
def computer(chromium, server):
    """Opens a page on a computer of its own."""
    with contextlib.ExitStack() as stack:
        yield lambda **options: stack.enter_context(watched_context(chromium, server.url, **options)).new_page()


@pytest.fixture(scope="package")
def live_school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    write_exercise(folder / "mine/double", starter_py="# Start here\n")
    with serving(folder, "--exercises", "mine", command=GRADER_WITH_SHORTCUTS) as started:
        yield LiveSchool(started, folder)


@pytest.fixture
def browser():
    """`BOTH_BROWSERS` replaces it."""
    return "chromium"


@pytest.fixture
def open_tab(request, browser, live_school, tmp_path):
    """Opens a page on a computer of its own, which has its own network. With a username, it logs in first."""

    def open_on_new_computer(path, username=None):
        network = stack.enter_context(network_to(live_school.url))
        if browser == "firefox":
            tab = FirefoxTab(stack.enter_context(start_firefox(tmp_path)), network, tmp_path)
        else:
            chromium = request.getfixturevalue("chromium")
            tab = ChromiumTab(stack.enter_context(watched_context(chromium, network.url)), network)
        tab.goto(path)
        if username:
            tab.log_in(username)
        return tab

    with contextlib.ExitStack() as stack:
        yield open_on_new_computer


@pytest.fixture
def student(live_school):
    """A new student's username."""
    return live_school.new_student()


@pytest.fixture
def tab(open_tab, student):
    """That student's tab, on the exercise."""
    return open_tab(EXERCISE, student)
