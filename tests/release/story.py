"""An invented term at an invented school, played through the commands, pages and API of af4740b."""

import contextlib
import json
import os
import re
import time
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from bs4 import BeautifulSoup

from tests.release import programs
from tests.release.programs import DOUBLE
from tests.remote import Remote
from tests.support import PASSWORD, run, serving, until

FIRST_CLASS, SECOND_CLASS, ARCHIVED_CLASS = 1, 2, 3
FAR_AHEAD = "2199-06-01T08:00"
CLASS_LIST = """\
Prénom,Nom,Numéro d'identification,Adresse de courriel
Léa,Fictive,E001,lea@example.invalid
Noé,Inventé,E002,noe@example.invalid
Zoé,Imaginée,E003,zoe@example.invalid
Hugo,Factice,E004,hugo@example.invalid
Inès,Supposée,E005,ines@example.invalid
Théo,Fantôme,E006,theo@example.invalid
"""


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def parse(page):
    return BeautifulSoup(page, "html.parser")


class Release:
    """A checkout of af4740b with its .venv, and the clock that its processes read."""

    def __init__(self, checkout, folder):
        self.checkout, self.clock_file = checkout, folder / "clock"
        self.command = [checkout / ".venv/bin/python", "-P", Path(__file__).with_name("clocked.py")]
        self.environment = os.environ | {"CLOCK_FILE": str(self.clock_file)}
        self.clock_file.write_text("0")

    def set_clock(self, time_in_paris):
        instant = datetime.fromisoformat(time_in_paris).replace(tzinfo=ZoneInfo("Europe/Paris"))
        self._shift(instant.timestamp() - time.time())

    def let_pass(self, duration):
        self._shift(float(self.clock_file.read_text()) + duration.total_seconds())

    def _shift(self, seconds):
        next_file = self.clock_file.with_suffix(".next")
        next_file.write_text(str(seconds))
        next_file.replace(self.clock_file)

    def run(self, *arguments, **options):
        return run(*self.command, *arguments, env=self.environment, **options)


class Person(Remote):
    """A user who is logged in, and has a token."""

    def __init__(self, url, username, password=PASSWORD):
        super().__init__(url)
        self.password = password
        self.id = int(parse(self.post("/login", username=username, password=password)).body["data-user"])
        self.token = parse(self.post("/account/tokens", action="issue", name="Jeton inventé")).find(id="token").text

    def call(self, path, body=None, **headers):
        headers["Authorization"] = f"Bearer {self.token}"
        status, reply = self.fetch("/api/v1" + path, headers, body and json.dumps(body).encode())
        assert status in (200, 201), reply
        return json.loads(reply)


class Story:
    """Each method is a chapter. `facts` gathers what a later visitor must know: logins, and the ids of things."""

    def __init__(self, release, folder):
        self.release, self.folder, self.exercises = release, folder, folder / "exercises"
        self.people, self.url = {}, None
        self.facts = {"submissions": [], "queued": [], "assignments": {}, "runs": {}}

    def play(self):
        self.release.set_clock("2024-09-02T08:00")
        self.write_exercises()
        with self.serving() as server:
            self.open_classes(server.link)
            self.write_on_the_site()
            self.practise()
            self.sit_a_test()
            self.mend_an_exercise()
            self.do_homework()
            self.change_classes()
            self.leave_work_unfinished()
            self.crash_while_grading(server)
        with self.serving(NO_WORKERS="1"):
            self.fill_the_queue()
        self.facts["people"] = {
            username: {"id": person.id, "password": person.password, "token": person.token}
            for username, person in self.people.items()
        }
        return self.facts

    @contextlib.contextmanager
    def serving(self, **variables):
        options = {"command": self.release.command, "env": self.release.environment | variables}
        with serving(self.folder, "--exercises", self.exercises, **options) as server:
            self.url = server.url
            for person in self.people.values():
                person.url = server.url
            yield server

    def log_in(self, username, password=PASSWORD):
        self.people[username] = Person(self.url, username, password)
        return self.people[username]

    def join(self, class_id, first_name, last_name):
        page = parse(self.odile.get(f"/classes/{class_id}"))
        code = page.select_one(".join-code").text
        home = Remote(self.url).enter("/join", first_name, last_name=last_name, code=code)
        return self.log_in(parse(home).select_one("a.private").text), code

    def assign(self, class_id, kind, title, weights, opens_at, deadline="", **terms):
        """Return the new assignment's address."""
        rule = "closed" if kind == "marked" else "solved"
        fields = {"title": title, "opens_at": opens_at, "deadline": deadline, "out_of": "20"}
        fields |= {"hidden_cases": "closed" if kind == "marked" else "always", "solution": rule, "remarks": rule}
        for slug, weight in weights.items():
            fields |= {f"use:{slug}": "on", f"weight:{slug}": weight}
        self.odile.post(f"/classes/{class_id}/assign/{kind}", **fields | terms)
        assignment_id = len(self.facts["assignments"]) + 1
        self.facts["assignments"][str(assignment_id)] = class_id
        return f"/assignments/{assignment_id}"

    def submit(self, person, slug, code, verdict, **headers):
        """Return the submission's id, once it has the verdict that the story needs. None stands for not graded."""
        submission_id = self.send(person, slug, code, **headers)
        until(lambda: person.call(f"/submissions/{submission_id}?wait=5")["state"] != "pending")
        reply = person.call(f"/submissions/{submission_id}")
        assert reply["verdict"] == verdict, reply
        return submission_id

    def send(self, person, slug, code, **headers):
        self.release.let_pass(timedelta(minutes=1))
        submission_id = person.call(f"/exercises/{slug}/submissions", {"code": code}, **headers)["id"]
        username = next(username for username, known in self.people.items() if known is person)
        self.facts["submissions"].append({"id": submission_id, "author": username, "exercise": slug})
        return submission_id

    def save_draft(self, person, slug, code):
        draft_pass = parse(person.get(f"/exercises/{slug}")).select_one("[name=pass]")["value"]
        person.post("/drafts", code=code, **{"pass": draft_pass})

    def write_exercises(self):
        self.exercises.mkdir()
        for slug in ("double", "fragile"):
            self.release.run("new", slug, "--lang", "fr", cwd=self.exercises)
        write_files(self.exercises / "double", {"attempts/wrong.twice.py": programs.KNOWN_MISTAKE})
        write_files(self.exercises / "salut", programs.GREETING_FILES)
        write_files(self.folder / "collection", programs.COLLECTION_TO_IMPORT)
        self.release.run("import", "collection", "exercises", "--lang", "fr", cwd=self.folder)
        # Two faults, which the teacher mends later: a case is missing, and a reference raises.
        self.sound_files = {
            name: (self.exercises / name).read_text("utf-8") for name in ("double/cases.py", "fragile/solution.py")
        }
        weak_cases = self.sound_files["double/cases.py"].replace(programs.EMPTY_LIST_CASE, "")
        write_files(self.exercises, {"double/cases.py": weak_cases, "fragile/solution.py": "1 / 0\n"})

    def open_classes(self, link):
        Remote(self.url).enter(link, "Odile", last_name="Exemple")
        self.odile = self.log_in("odile.exemple")
        for name in ("1re inventée", "Tle inventée", "Ancienne inventée"):
            self.odile.post("/classes", name=name)
        settings = f"/classes/{SECOND_CLASS}/settings"
        self.odile.post(settings, action="save", name="Tle inventée", zone="America/Martinique")
        invitation = re.search(r"/welcome/[\w-]+", self.odile.post(settings, action="invite"))[0]
        Remote(self.url).enter(invitation, "Marc", last_name="Modèle")
        self.marc = self.log_in("marc.modele")

        roster = f"/classes/{FIRST_CLASS}/import"
        fields = {}
        for field in parse(self.odile.post(roster, action="read", text=CLASS_LIST)).select("#roster input[name]"):
            fields.setdefault(field["name"], []).append(field["value"])
        slips = [slip.select("dd")[1:] for slip in parse(self.odile.post(roster, **fields)).select(".slips li")]
        # The last student of the list never logs in.
        students = [self.log_in(username.text, password.text) for username, password in slips[:-1]]
        self.lea, self.noe, self.zoe, self.hugo, self.ines = students
        self.maya, _ = self.join(FIRST_CLASS, "Maya", "Mobile")
        self.sam, _ = self.join(SECOND_CLASS, "Sam", "Simulé")
        self.eva, self.facts["join_code"] = self.join(SECOND_CLASS, "Éva", "Chimère")
        self.paul, _ = self.join(ARCHIVED_CLASS, "Paul", "Passé")

        page = parse(self.lea.post("/account/tokens", action="issue", name="Jeton révoqué"))
        self.facts["revoked_token"] = page.find(id="token").text
        self.lea.post("/account/tokens", action="revoke", token=page.select("[name=token]")[-1]["value"])

    def write_on_the_site(self):
        self.odile.post("/library", action="new", title="Somme")
        files = {f"file:{name}": text for name, text in programs.TOTAL_FILES.items()}
        self.odile.post("/library/1", action="publish", version="any", **files)
        until(lambda: "Try it as a student" in self.odile.get("/library/1"))
        unpublished = programs.TOTAL_FILES["prompt.md"] + "\nCette phrase n'est pas publiée.\n"
        self.odile.post("/library/1", action="save", version="any", **{"file:prompt.md": unpublished})
        self.marc.post("/library", action="copy", slug="salut")
        self.submit(self.odile, "somme~1", programs.TOTAL, "passed")

    def practise(self):
        self.release.set_clock("2024-09-09T10:00")
        weights = {"double": "1", "salut": "2"}
        self.assign(FIRST_CLASS, "practice", "Entraînement", weights, "2024-09-09T10:00", "2024-09-15T23:59")
        for verdict in reversed(DOUBLE):
            submission_id = self.submit(self.lea, "double", DOUBLE[verdict], verdict)
            if verdict == "error":
                page = f"/submissions/{submission_id}"
                self.odile.post(page, action="comment", line="3", text="L'indice dépasse : <i + 1> & après ?")
                self.lea.get(page)
        self.odile.post(f"/submissions/{submission_id}", action="comment", text="Bien joué, c'est juste.")
        self.submit(self.lea, "salut", programs.GREETING, "passed")
        self.submit(self.noe, "double", programs.DOUBLE_BUT_NOT_OF_NOTHING, "passed")
        self.submit(self.noe, "salut", programs.GREETING_BANNED, "forbidden")
        self.submit(self.noe, "salut", programs.GREETING_BY_HEART, "wrong")
        self.submit(self.zoe, "double", programs.DOUBLE_WITH_A_NOTE, "passed")
        self.submit(self.ines, "double", programs.DOUBLE_OF_THE_EXAMPLE, "wrong")
        self.submit(self.maya, "double", DOUBLE["passed"], "passed")
        self.submit(self.paul, "carre", programs.SQUARE, "passed")
        self.submit(self.hugo, "pile", programs.TOP, "passed")  # Before the test, in which it does not count.
        maze = (self.release.checkout / "reference/kruskal/attempts/wrong.no-merge.py").read_text("utf-8")
        self.submit(self.zoe, "kruskal", maze, "wrong")

        weights = {"double": "1", "moitie": "1"}
        self.assign(SECOND_CLASS, "practice", "Révisions", weights, "2024-09-09T04:00", out_of="10")
        self.submit(self.sam, "double", programs.DOUBLE_BUT_NOT_OF_NOTHING, "passed")
        self.submit(self.sam, "moitie", programs.HALF, "passed")
        self.submit(self.eva, "moitie", programs.HALF_WRONG, "wrong")

    def sit_a_test(self):
        self.release.set_clock("2024-10-07T10:00")
        weights = {"somme~1": "2,5", "pile": "1"}
        terms = {"late": "on", "late_penalty": "12,5", "late_until": "2024-10-07T18:00", "max_attempts": "2"}
        test = self.assign(FIRST_CLASS, "marked", "Contrôle", weights, "2024-10-07T10:00", "2024-10-07T11:00", **terms)
        self.odile.post(f"{test}/students/{self.zoe.id}", action="extend", time="2", unit="hours", attempts="1")
        self.submit(self.lea, "somme~1", programs.TOTAL, "passed")
        self.submit(self.lea, "somme~1", programs.TOTAL_WRONG, "wrong")
        self.submit(self.lea, "pile", programs.TOP_WRONG, "wrong")
        self.submit(self.ines, "pile", programs.TOP, "passed")
        self.submit(self.zoe, "somme~1", programs.TOTAL_WRONG, "wrong")
        self.submit(self.zoe, "somme~1", "", "error")
        self.save_draft(self.noe, "pile", "def sommet(pile):\n    pass  # laissé à la sonnerie\n")

        self.release.set_clock("2024-10-07T12:00")
        self.submit(self.zoe, "somme~1", programs.TOTAL, "passed")  # In her extra time, with her extra attempt.
        self.submit(self.noe, "somme~1", programs.TOTAL, "passed")  # Late.
        self.release.set_clock("2024-10-08T09:00")
        self.submit(self.noe, "pile", programs.TOP, "passed")  # After the close.
        self.odile.post(f"{test}/students/{self.hugo.id}", action="override", mark="abs")
        self.odile.post(f"{test}/students/{self.ines.id}", action="override", mark="9")

    def mend_an_exercise(self):
        """The first class's regrade is applied. The second's waits for a decision."""
        self.release.set_clock("2024-10-14T17:00")
        write_files(self.exercises, {"double/cases.py": self.sound_files["double/cases.py"]})
        self.odile.post(f"/classes/{FIRST_CLASS}/regrades", slug="double")
        self.marc.post(f"/classes/{SECOND_CLASS}/regrades", slug="double")
        until(lambda: all('value="apply"' in self.odile.get(f"/regrades/{number}") for number in (1, 2)))
        self.odile.post("/regrades/1", action="apply")
        self.facts["waiting_regrade"] = 2

    def do_homework(self):
        """Its last attempt counts, and it is due just after the clocks go back."""
        self.release.set_clock("2024-10-27T23:50")
        terms = {"keeps": "last", "out_of": "7,5", "hidden_cases": "never", "solution": "never"}
        weights = {"carre": "1", "fragile": "1", "salut": "1"}
        homework = self.assign(
            FIRST_CLASS, "marked", "Devoir maison", weights, "2024-10-21T08:00", "2024-10-27T23:59", **terms
        )
        self.submit(self.lea, "carre", programs.SQUARE, "passed")
        self.submit(self.lea, "carre", programs.SQUARE_WRONG, "wrong")
        self.submit(self.lea, "salut", programs.GREETING_BY_HEART, "wrong")
        self.facts["not_graded"] = self.submit(self.noe, "fragile", DOUBLE["passed"], None)
        self.submit(self.hugo, "carre", programs.SQUARE_WRONG, "wrong")
        self.release.set_clock("2024-10-27T23:58:30")
        self.submit(self.zoe, "carre", programs.SQUARE, "passed")  # In the deadline's last minute.
        self.submit(self.zoe, "salut", programs.GREETING, "passed")  # Just too late.
        self.odile.post(f"{homework}/students/{self.hugo.id}", action="override", mark="3,25")
        write_files(self.exercises, self.sound_files)

    def change_classes(self):
        self.release.set_clock("2024-11-04T08:00")
        self.odile.post(f"/students/{self.maya.id}", action="move", target=SECOND_CLASS)
        self.odile.post(f"/students/{self.ines.id}", action="archive")
        self.odile.post(f"/classes/{ARCHIVED_CLASS}/settings", action="archive")
        self.odile.post(f"/classes/{FIRST_CLASS}/code", action="close")
        self.facts["archived"] = ["ines.supposee", "paul.passe"]

    def leave_work_unfinished(self):
        self.assign(SECOND_CLASS, "marked", "Projet", {"salut": "1"}, "2024-11-04T00:00", FAR_AHEAD, max_attempts="5")
        self.assign(FIRST_CLASS, "marked", "À venir", {"moitie": "1"}, FAR_AHEAD, "2199-06-02T08:00")
        self.facts["repeatable"] = {"author": "sam.simule", "exercise": "salut", "code": programs.GREETING_BY_HEART}
        self.submit(self.sam, "salut", programs.GREETING_BY_HEART, "wrong", **{"Idempotency-Key": "invented"})
        self.save_draft(self.eva, "salut", "# Brouillon d'Éva\nprint('à finir')\n")
        self.hugo.post("/exercises/double", action="reset", code="# Remplacé par le code de départ\n")
        for run_id, (username, action) in enumerate({"lea.fictive": "run", "zoe.imaginee": "run:0"}.items(), 1):
            page = self.people[username].post("/exercises/double", action=action, code=DOUBLE["error"])
            assert "IndexError" in page
            self.facts["runs"][username] = f"/exercises/double?run={run_id}"

    def crash_while_grading(self, server):
        submission_id = self.send(self.eva, "double", programs.DOUBLE_AFTER_A_NAP)
        until(lambda: self.eva.call(f"/submissions/{submission_id}")["place"] == 0)
        server.process.kill()
        self.facts["queued"].append(submission_id)

    def fill_the_queue(self):
        self.facts["queued"].append(self.send(self.maya, "salut", programs.GREETING_BY_HEART))
        self.facts["queued"].append(self.send(self.hugo, "somme~1", programs.TOTAL_WRONG))
        for submission_id in self.facts["queued"]:
            assert self.odile.call(f"/submissions/{submission_id}")["state"] == "pending"
