"""Asks a server for everything that the story left in it. The same visit records af4740b, and checks later versions.

Only addresses are relied on, and the four forms that are posted here. A page is reduced to its text and to the figures
in its tables, so that its markup and wording are free to change.
"""

import io
import json
import re
import subprocess
import zipfile

from bs4 import BeautifulSoup
from openpyxl import load_workbook

from tests.release import programs
from tests.remote import Remote
from tests.support import until

TEACHER, COLLEAGUE = "odile.exemple", "marc.modele"
CLASSES = (1, 2, 3)
EXERCISES = ("double", "salut", "pile", "moitie", "carre", "fragile", "somme~1", "salut~2")
LAST_NAMES = "Exemple|Modèle|Fictive|Inventé|Imaginée|Factice|Supposée|Fantôme|Mobile|Simulé|Chimère|Passé"

# Where the pages of af4740b show what is stored. These selectors are used only to record that release.
_REPORT = ".result .advice, .result .notice.warn, .result pre:not(.python, .diff), .result figcaption, .result .hint"
_STORED_TEXT = f"{_REPORT}, textarea, .listing code, .comment, .join-code, td code"


def squeezed(text):
    return "".join(text.split())


def figures_of(row):
    """Return the last names and the numbers in a table's row, in order."""
    return " ".join(re.findall(rf"{LAST_NAMES}|\d+(?:\.\d+)?", row.get_text(" ")))


def without_wording(result):
    """Return a result without its sentences, which a later version that grades it may word otherwise."""
    cases = [
        {name: case[name] for name in ("section", "shown", "verdict", "call", "expected", "got") if name in case}
        for case in result["cases"]
    ]
    sentences = ("message", "notes", "error")
    return {name: value for name, value in result.items() if name not in sentences} | {"cases": cases}


class Visit:
    """`answers` holds what each question got. When `is_recording`, a page gives its stored texts, else all its text."""

    def __init__(self, url, facts, *, is_recording=False):
        self.url, self.facts, self.is_recording = url, facts, is_recording
        self.answers, self.browsers = {}, {}
        self.students = [name for name in facts["people"] if name not in (TEACHER, COLLEAGUE, *facts["archived"])]

    def everything(self):
        for submission_id in self.facts["queued"]:
            self.wait_for(submission_id)
        self.read_the_api()
        self.download_exports()
        self.read_teachers_pages()
        self.read_students_pages()
        self.go_on_working()
        return self.answers

    def call(self, username, path, body=None, **headers):
        token = self.facts["people"][username]["token"] if username else self.facts["revoked_token"]
        headers["Authorization"] = f"Bearer {token}"
        status, reply = Remote(self.url).fetch("/api/v1" + path, headers, body and json.dumps(body).encode())
        return json.loads(reply) if status < 300 else {"refused": status}

    def wait_for(self, submission_id):
        until(lambda: self.call(TEACHER, f"/submissions/{submission_id}?wait=5").get("state") != "pending")
        return self.call(TEACHER, f"/submissions/{submission_id}")

    def browser(self, username):
        if username not in self.browsers:
            self.browsers[username] = Remote(self.url)
            password = self.facts["people"][username]["password"]
            self.browsers[username].post("/login", username=username, password=password)
        return self.browsers[username]

    def read_page(self, username, path, also="", has_figures=False):
        """Note a page. `also` selects more of its stored text."""
        status, body = self.browser(username).fetch(path)
        page = BeautifulSoup(body, "html.parser")
        answer = self.answers[f"page {path} for {username}"] = {"status": status}
        if self.is_recording:
            elements = page.select(f"{_STORED_TEXT}, {also}" if also else _STORED_TEXT)
            answer["texts"] = list(dict.fromkeys(element.text.strip() for element in elements if element.text.strip()))
        else:
            answer["texts"] = squeezed(page.text)
        if has_figures:
            answer["rows"] = [figures_of(row) for row in page.select("tr") if row.td]

    def read_the_api(self):
        for username in self.facts["people"]:
            reply = self.call(username, "/exercises")
            titles = {exercise["slug"]: exercise["title"] for exercise in reply.pop("exercises", [])}
            self.answers[f"api /exercises for {username}"] = reply | {slug: titles.get(slug) for slug in EXERCISES}
        self.answers["api /exercises with a revoked token"] = self.call(None, "/exercises")
        for username in (TEACHER, COLLEAGUE):
            paths = ["/classes", *(f"/classes/{class_id}/results" for class_id in CLASSES)]
            for path in [*paths, "/classes/1/results?exercise=double&after=3&limit=2"]:
                self.answers[f"api {path} for {username}"] = self.call(username, path)
        for submission in self.facts["submissions"]:
            path = f"/submissions/{submission['id']}"
            for username, language in ((TEACHER, "en"), (submission["author"], "fr")):
                reply = self.call(username, path, **{"Accept-Language": language})
                is_graded_now = submission["id"] in self.facts["queued"]
                self.answers[f"api {path} for {username} in {language}"] = (
                    without_wording(reply) if is_graded_now else reply
                )

    def download(self, path):
        status, body = self.browser(TEACHER).fetch(path)
        assert status == 200, (path, body)
        return body

    def download_exports(self):
        for path in ("/classes/1/marks/excel", "/classes/2/marks/excel", "/classes/1/marks/moodle?assignment=3"):
            self.answers[f"export {path}"] = self.download(path).decode().split("\r\n")
        sheet = load_workbook(io.BytesIO(self.download("/classes/1/marks/xlsx"))).worksheets[0]
        self.answers["export /classes/1/marks/xlsx"] = [list(row) for row in sheet.values]
        for assignment_id in self.facts["assignments"]:
            path = f"/assignments/{assignment_id}/pronote"
            column = BeautifulSoup(self.download(path), "html.parser").textarea.text
            self.answers[f"export {path}"] = column.removeprefix("\n").split("\n")
        for path in ("/library/1/zip", *(f"/classes/{class_id}/data" for class_id in CLASSES)):
            archive = zipfile.ZipFile(io.BytesIO(self.download(path)))
            names = [name for name in archive.namelist() if not name.endswith(".json")]
            self.answers[f"export {path}"] = {name: archive.read(name).decode() for name in names}

    def read_teachers_pages(self):
        for class_id in CLASSES:
            for tab in ("", "/marks", "/log"):
                self.read_page(TEACHER, f"/classes/{class_id}{tab}", ".course a", has_figures=True)
            self.read_page(TEACHER, f"/classes/{class_id}/students")
            self.read_page(COLLEAGUE, f"/classes/{class_id}/marks", has_figures=True)
        for assignment_id in self.facts["assignments"]:
            self.read_page(TEACHER, f"/assignments/{assignment_id}", has_figures=True)
        for submission in self.facts["submissions"]:
            if submission["id"] not in self.facts["queued"]:
                self.read_page(TEACHER, f"/submissions/{submission['id']}")
        self.read_page(TEACHER, f"/students/{self.facts['people']['noe.invente']['id']}/exercises/pile")
        self.read_page(COLLEAGUE, f"/regrades/{self.facts['waiting_regrade']}", has_figures=True)
        for username in (TEACHER, COLLEAGUE):
            for path in ("/library", "/library/1", "/library/2"):
                self.read_page(username, path, "#own a")

    def read_students_pages(self):
        for username in self.students:
            self.read_page(username, "/", "section .course a, .notice strong")
            for slug in ("double", "salut", "moitie"):
                self.read_page(username, f"/exercises/{slug}", "#terms strong:first-child")
            for slug in ("double", "salut", "somme~1"):
                self.read_page(username, f"/exercises/{slug}/solution")
        for username, path in self.facts["runs"].items():
            self.read_page(username, path)
        for submission in self.facts["submissions"]:
            if submission["author"] == "lea.fictive":
                self.read_page("lea.fictive", f"/submissions/{submission['id']}")

    def go_on_working(self):
        """Change things, as the school would after the upgrade."""
        earlier = self.facts["repeatable"]
        path, body = f"/exercises/{earlier['exercise']}/submissions", {"code": earlier["code"]}
        self.answers["then: the same request again"] = self.call(
            earlier["author"], path, body, **{"Idempotency-Key": "invented"}
        )
        self.answers["then: no attempt is given back"] = [
            self.submit(earlier["author"], earlier["exercise"], f"# {number}\n") for number in range(5)
        ]
        self.answers["then: a student keeps a variant"] = self.submit("lea.fictive", "somme~1", programs.TOTAL_WRONG)

        self.browser(COLLEAGUE).post(f"/regrades/{self.facts['waiting_regrade']}", action="apply")
        self.browser(TEACHER).post(f"/submissions/{self.facts['not_graded']}", action="retry")
        self.answers["then: graded again"] = without_wording(self.wait_for(self.facts["not_graded"]))
        Remote(self.url).enter("/join", "Nina", last_name="Nouvelle", code=self.facts["join_code"])
        for class_id in CLASSES[:2]:
            path = f"/classes/{class_id}/marks/excel"
            self.answers[f"then: export {path}"] = self.download(path).decode().split("\r\n")

    def submit(self, username, slug, code):
        reply = self.call(username, f"/exercises/{slug}/submissions", {"code": code})
        if "refused" in reply:
            return reply
        result = without_wording(self.wait_for(reply["id"]))
        del result["received_at"]
        return result


def grade_with_the_command(command, exercises, folder, **options):
    """Return what `grader grade` says of a few programs, for each exercise of the folder."""
    answers = {}
    for slug, codes in programs.TO_GRADE.items():
        files = [f"{slug}-{number}.py" for number in range(len(codes))]
        for file, code in zip(files, codes, strict=True):
            (folder / file).write_text(code, "utf-8")
        arguments = ["grade", exercises / slug, *files, "--json", "--reveal", "--seed", "3", "--lang", "en"]
        done = subprocess.run([*command, *arguments], cwd=folder, capture_output=True, text=True, **options)
        results = [without_wording(json.loads(line)) for line in done.stdout.splitlines()]
        answers[f"grade {slug}"] = {"status": done.returncode, "results": results}
    return answers


def differences(recorded, actual, where=""):
    """Yield each way in which `actual` falls short of `recorded`. It may have more fields, columns and text."""
    if where.endswith("[texts]"):
        yield from (f"{where}: {text!r} is gone" for text in recorded if squeezed(text) not in actual)
    elif where.endswith("[rows]"):
        for row in recorded:
            if not any(_is_within(row.split(), actual_row.split()) for actual_row in actual):
                yield f"{where}: {row!r} is not in {actual}"
    elif isinstance(recorded, dict) and isinstance(actual, dict):
        for name, value in recorded.items():
            if name in actual:
                yield from differences(value, actual[name], f"{where}[{name}]")
            else:
                yield f"{where}[{name}] is gone"
    elif isinstance(recorded, list) and isinstance(actual, list) and len(recorded) == len(actual):
        for index, pair in enumerate(zip(recorded, actual, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif recorded != actual:
        yield f"{where}: was {recorded!r}, is {actual!r}"


def _is_within(figures, other_figures):
    """Return whether the figures are all among the others, in the same order."""
    remaining = iter(other_figures)
    return all(figure in remaining for figure in figures)
