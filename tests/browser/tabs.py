"""A browser's tab, with the same methods in Chromium (Playwright) and in Firefox (Selenium).

A selector is CSS, or XPath if it starts with `//`. Every dialog is accepted.
"""

import contextlib
import json
import shutil

import pytest
from playwright.sync_api import Error as PlaywrightError
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.steps import PATIENCE
from tests.support import PASSWORD, missing, until

BOTH_BROWSERS = pytest.mark.parametrize("browser", ["chromium", pytest.param("firefox", marks=pytest.mark.long)])
PHONE = (380, 640)  # Firefox makes no window narrower than 500.

# geckodriver already turns off updates and telemetry. With no name lookups, nothing else can reach another host.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


class Tab:
    """What people do and see. Each browser's subclass gives the few gestures that this is made of."""

    def press(self, label):
        self.click(f'//*[self::button or self::a or self::summary][normalize-space()="{label}"]')

    def write(self, code):
        self.fill(".cm-content", code)

    def log_in(self, username, password=PASSWORD):
        self.fill("[name=username]", username)
        self.fill("[name=password]", password)
        self.press("Log in")
        self.wait_for("#log-out", "document.readyState === 'complete'")

    def wait_for(self, selector, expression, is_expected=bool):
        """Waits until a JavaScript expression about an `element` has an expected value, even on a later page."""
        script = f"[...document.querySelectorAll({json.dumps(selector)})].map((element) => {expression})"
        values = []

        def is_there():
            with contextlib.suppress(PlaywrightError, WebDriverException):  # The page may be on its way out.
                values[:] = self.evaluate(script) or []
            return any(map(is_expected, values))

        try:
            until(is_there, PATIENCE / 1000)
        except AssertionError:
            raise AssertionError(f"{selector} has {values}") from None

    def sees(self, text, within="body"):
        self.wait_for(within, "element.checkVisibility() ? element.innerText : ''", lambda shown: text in shown)

    def has_in_editor(self, code, editor=".cm-content"):
        self.wait_for(editor, "element.innerText", lambda shown: shown.strip() == code.strip())

    def has_on_screen(self, selector):
        top, bottom = "element.getBoundingClientRect().top", "element.getBoundingClientRect().bottom"
        self.wait_for(selector, f"element.checkVisibility() && {top} >= -1 && {bottom} <= innerHeight + 1")

    def shows(self, selector):
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).checkVisibility()")

    def write_and_save(self, code):
        self.write(code)
        self.sees("Draft saved", "#saved")


class ChromiumTab(Tab):
    def __init__(self, context, network):
        self.network = network
        self.page = context.new_page()
        self.page.on("dialog", lambda dialog: dialog.accept())

    def new_tab(self):
        return ChromiumTab(self.page.context, self.network)

    def goto(self, path):
        self.page.goto(self.network.url + path)

    def reload(self):
        self.page.reload()

    def back(self):
        self.page.go_back()

    def close(self):
        with self.page.expect_event("close"):
            self.page.close(run_before_unload=True)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def evaluate(self, expression):
        return self.page.evaluate(expression)

    def click(self, selector):
        self.page.locator(selector).locator("visible=true").first.click()

    def fill(self, selector, text):
        self.page.locator(selector).first.focus()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def choose_file(self, selector, file):
        self.page.set_input_files(selector, file)

    def download(self, label, name):
        with self.page.expect_download() as download:
            self.press(label)
        assert download.value.suggested_filename == name
        return download.value.path().read_text()


class FirefoxTab(Tab):
    def __init__(self, firefox, network, downloads):
        self.firefox, self.network, self.downloads = firefox, network, downloads
        self.handle = firefox.current_window_handle

    @property
    def driver(self):
        """Selenium drives one tab at a time, so this brings ours to the front."""
        self.firefox.switch_to.window(self.handle)
        return self.firefox

    def new_tab(self):
        self.driver.switch_to.new_window("tab")
        return FirefoxTab(self.firefox, self.network, self.downloads)

    def goto(self, path):
        self.driver.get(self.network.url + path)

    def reload(self):
        self.driver.refresh()

    def back(self):
        self.driver.back()

    def close(self):
        self.driver.close()

    def resize(self, width, height):
        self.driver.set_window_size(width, height)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def _use(self, selector, gesture):
        """Waits, as Playwright does, until a visible element accepts the gesture."""
        kind = By.XPATH if selector.startswith("//") else By.CSS_SELECTOR

        def try_once(driver):
            for element in driver.find_elements(kind, selector):
                if element.is_displayed():
                    gesture(element)
                    return True
            return False

        WebDriverWait(self.driver, PATIENCE / 1000, 0.05, [WebDriverException]).until(try_once, selector)

    def click(self, selector):
        self._use(selector, lambda element: element.click())

    def fill(self, selector, text):
        self._use(selector, lambda element: element.send_keys(Keys.CONTROL, "a"))
        webdriver.ActionChains(self.driver).send_keys(text).perform()

    def choose_file(self, selector, file):
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(str(file))

    def download(self, label, name):
        self.press(label)
        file = self.downloads / name
        return until(lambda: file.exists() and file.read_text())


def start_firefox(downloads):
    program, geckodriver = shutil.which("firefox"), shutil.which("geckodriver")
    if not program or not geckodriver:
        missing("Firefox and geckodriver are not on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.unhandled_prompt_behavior = "accept"
    options.add_argument("--headless")
    preferences = {
        "intl.accept_languages": "en-GB",
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
    }
    for name, value in (QUIET_FIREFOX | preferences).items():
        options.set_preference(name, value)
    # Given the driver's path, Selenium never starts its Manager, the part that downloads and sends statistics.
    return webdriver.Firefox(options, webdriver.FirefoxService(geckodriver))
