"""Takes the pictures of the teacher's guide from the demo, in both languages. Run `make pictures`."""

import contextlib
import io
import re
import shutil
import socket
import subprocess

from PIL import Image
from playwright.sync_api import sync_playwright

from grader.i18n import LANGUAGES, translate
from grader.web.teacher import guide
from tests.browser.conftest import BROWSERS, QUIET
from tests.browser.steps import write
from tests.campus import by_hand
from tests.peers.lti_data import INSTRUCTOR
from tests.peers.lti_platform import LtiPlatform
from tests.processes import GRADER
from tests.support import bundled

WINDOW = {"width": 1060, "height": 660}
CLASS_LIST = "Nom;Prénom\nAUBÉPINE;Lou\nCHÂTAIGNIER;Timéo\nGENÊT;Maya\nSORBIER;Yanis"
MAXIMUM = (
    "def maximum(t):\n    best = t[0]\n    for x in t:\n        if x > best:\n            best = x\n    return best\n"
)
PROMPTS = {
    "en": "Write `maximum(t)`, which returns the largest number of `t`.",
    "fr": "Écrivez `maximum(t)`, qui renvoie le plus grand nombre de `t`.",
}
FEW_CASES = 'from grader.cases import show\n\nshow("maximum(t)", t=[1, 2, 3])\nshow("maximum(t)", t=[4, 4, 9])\n'


@contextlib.contextmanager
def demo(language):
    """Gives the demo's address, and its two logins. The pages show another address, which is kept for examples."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*GRADER, "serve", "--demo", "--lang", language, "--port", str(port), "--url", "http://grader.example"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            logins = (line.split()[1:] for line in server.stdout if line.startswith("    "))
            yield f"http://127.0.0.1:{port}", next(logins), next(logins)
        finally:
            server.terminate()


class Visit:
    """One user's walk through the demo. Links and buttons are named in English, whatever the language."""

    def __init__(self, browser, url, language, username, password):
        self.language = language
        self.page = browser.new_context(base_url=url, locale=language, viewport=WINDOW).new_page()
        self.page.goto("/login")
        self.page.locator("[name=username]").fill(username)
        self.page.locator("[name=password]").fill(password)
        self.press("Log in")

    def press(self, name):
        self.page.get_by_role("button", name=translate(name, self.language), exact=True).first.click()
        self.page.wait_for_load_state()

    def take(self, name, path=None, *, whole=False):
        if path:
            self.page.goto(path)
        picture = Image.open(io.BytesIO(self.page.screenshot(full_page=whole))).convert("RGB")
        file = guide.FOLDER / "pictures" / (f"{name}.fr.png" if self.language == "fr" else f"{name}.png")
        picture.quantize(128, Image.Quantize.FASTOCTREE).save(file, optimize=True)


def take_the_teachers(teacher):
    page = teacher.page
    teacher.take("home", "/", whole=True)
    page.locator("#agenda-waiting a[href*=marking]").first.click()
    teacher.take("marking", page.url)
    teacher.take("class", "/classes/1")
    teacher.take("chapters", "/classes/1/chapters")
    teacher.take("live", "/classes/1/live")
    teacher.take("assign", "/classes/1/assign/marked?chapter=listes")
    teacher.take("sheet", "/students/2/sheet", whole=True)
    page.goto("/classes/1/chapters/conditions")
    page.locator(".entries .warn").last.scroll_into_view_if_needed()
    teacher.take("hard")

    page.goto("/classes/2/import")
    page.locator("#text").fill(CLASS_LIST)
    teacher.press("Preview")
    teacher.take("roster")

    page.goto("/library")
    page.locator("[name=title]").fill("Maximum")
    teacher.press("Create the exercise")
    files = {
        "prompt.md": f"# Maximum\n\n{PROMPTS[teacher.language]}\n\n{{{{ examples }}}}\n",
        "starter.py": "",
        "solution.py": MAXIMUM,
        "cases.py": FEW_CASES,
    }
    for name, text in files.items():
        page.locator(f".file:has([name='file:{name}']) .cm-content").fill(text)
    teacher.press("Save and preview")
    teacher.take("editor")
    teacher.press("Try mutants")
    page.get_by_role("button", name=translate("Add this case", teacher.language)).first.wait_for(timeout=120_000)
    teacher.take("mutants")


def take_the_choice_of_an_activity(teacher, username, password):
    page = teacher.page
    with LtiPlatform() as platform:
        platform.register_by_hand("http://grader.example")
        course = platform.add_course("NSI")
        course.add_member("teacher", "Invented", "Teacher", roles=[INSTRUCTOR])
        page.goto("/site/platforms")
        token = page.locator("[name=csrf_token]").first.input_value()
        page.request.post("/site/platforms", form=by_hand(platform, action="add", csrf_token=token))
        started = page.request.post("/lti/login", form=platform.login_parameters(course, "teacher"), max_redirects=0)
        page.goto(page.request.post("/lti/launch", form=platform.launch_form(started.headers["location"])).url)
    page.locator("[name=username]").fill(username)
    page.locator("[name=password]").fill(password)
    teacher.press("Link my account")
    page.locator("[name=class]").select_option("1")
    teacher.press("Use this class")
    teacher.take("choose-activity", page.url)


def take_the_students(student):
    student.page.goto("/exercises/indice-du-maximum")
    mistake = bundled("indice-du-maximum").read("attempts/wrong.last-occurrence.py")
    write(student.page, re.sub(r"(?m)^#.*\n", "", mistake).strip())
    student.press("Submit")
    student.page.locator("#result .advice").wait_for()
    student.page.locator(".hints summary").first.click()
    student.page.set_viewport_size({"width": 1200, "height": 1250})
    student.page.evaluate("scrollTo(0, 0)")
    student.take("exercise")


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, BROWSERS))), args=QUIET
        )
        for language in LANGUAGES:
            with demo(language) as (url, teacher_login, student_login):
                teacher = Visit(browser, url, language, *teacher_login)
                take_the_teachers(teacher)
                take_the_choice_of_an_activity(teacher, *teacher_login)
                take_the_students(Visit(browser, url, language, *student_login))


if __name__ == "__main__":
    main()
