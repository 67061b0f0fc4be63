import io
import json
import zipfile
from pathlib import Path

import pytest

from grader.authoring.importing.collection import Collection
from grader.authoring.importing.importer import Importer
from grader.exercise import archives, folders
from grader.grading.statement import statement
from grader.i18n import GraderError
from tests.authoring.samples import BAD, ENSI, GOOD, PUBLIC, RIGHT, STUB, files_of, sections
from tests.processes import run_grader


@pytest.fixture
def imported(checks, tmp_path):
    def convert(files, save=str.encode):
        (tmp_path / "outside.py").write_text(sections(tests=PUBLIC))
        folders.write({f"one/{name}": save(text) for name, text in files.items()}, tmp_path / "source")
        importer = Importer(checks, Collection(tmp_path / "source", stands_alone=True))
        return [importer.convert(each) for each in importer.found]

    return convert


@pytest.mark.parametrize(
    "save", [str.encode, lambda text: text.replace("\r", "").replace("\n", "\r\n").encode("utf-8-sig")]
)
@pytest.mark.parametrize("form", GOOD)
def test_each_format_gives_an_exercise_that_tells_right_from_wrong(imported, engine, form, save):
    (result,) = imported(GOOD[form], save)
    assert result.problems == ()
    programs = ["def triple(n):\n    return n + n + n", "def triple(n):\n    return 3", result.exercise.starter]
    assert [engine.grade(result.exercise, each).verdict for each in programs] == ["passed", "wrong", "wrong"]


@pytest.mark.parametrize("cause", BAD)
def test_one_that_cannot_work_is_refused_with_its_cause(imported, cause):
    (result,) = imported(BAD[cause])
    assert result.exercise is None
    assert cause in result.problems[0].en


def test_a_page_keeps_its_form_its_credit_and_its_rules(imported, engine):
    exercise = imported(ENSI)[0].exercise
    (block,) = statement(engine.key(exercise, 0), "fr")
    for kept in ("<math", "data:image/svg+xml", 'class="admonition example"', 'class="tabbed-set"', "⚠"):
        assert kept in block.html
    assert "IDE" not in block.html and "Multipliez" not in block.html
    assert "Multipliez" in exercise.remarks("fr") and "Trois fois." in exercise.remarks("fr")
    settings = exercise.settings
    assert (exercise.title.fr, settings.author, settings.license) == ("Tripler", "Équipe inventée", "CC BY-SA 4.0")
    assert (settings.bans, settings.attempts) == (("sorted", "max", ".find", "for", "**"), 2)
    assert (exercise.preamble, exercise.starter) == ("TROIS = 3\n", STUB)


def test_each_exercise_of_a_page_gets_its_own_part(imported):
    page = "# Page\n\n" + "".join(
        f'??? question "Q{n}"\n\n    Part {n}.\n\n    {{{{ IDE("s/e{n}") }}}}\n\n' for n in (1, 2)
    )
    script = sections(code=STUB, corr=RIGHT, tests=PUBLIC)
    prompts = [
        each.exercise.prompt("fr") for each in imported({"index.md": page, "s/e1.py": script, "s/e2.py": script})
    ]
    assert [("Part 1" in each, "Part 2" in each) for each in prompts] == [(True, False), (False, True)]


def test_a_starter_that_earns_points_is_a_warning(imported):
    (result,) = imported(ENSI | {"exo.py": RIGHT})
    assert result.exercise and "starter earns" in result.warnings[0].en


def test_an_example_is_replayed_after_those_that_set_its_state(imported, engine):
    text = ">>> p = Pile()\n>>> p.mettre(1); p.mettre(2)\n>>> p.oter()\n2\n>>> p\nPile(1)\n>>> p.oter()\n1\n"
    pile = "class Pile:\n    def __init__(self): self.t = []\n    def mettre(self, x): self.t.append(x)\n"
    pile += "    def oter(self): return self.t.pop()\n    def __repr__(self): return f'Pile({len(self.t)})'\n"
    exercise = imported({"sujet.md": text + ">>> p.oter()\nIndexError: vide\n", "correction.py": pile})[0].exercise
    assert len(engine.key(exercise, 0).entries) == 4
    assert engine.grade(exercise, pile.replace("self.t", "self.autre")).verdict == "passed"
    assert engine.grade(exercise, pile.replace("pop()", "pop(0)")).verdict == "wrong"


@pytest.mark.not_quick
def test_the_command_goes_on_past_a_bad_exercise_and_overwrites_nothing(tmp_path):
    (tmp_path / "all.zip").write_bytes(archives.packed(files_of({"bad": BAD["no tests"]}, {"good": ENSI})))

    def run(*arguments):
        done = run_grader(*arguments, "--json", cwd=tmp_path)
        return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]

    status, (bad, good) = first = run("import", "all.zip", "out")
    assert (status, bad["exercise"], bad["ok"], good["ok"], good["problems"]) == (1, None, False, True, [])
    assert run("import", "all.zip", "out") == first
    assert run("check", "out")[0] == 0
    (tmp_path / good["exercise"] / "remarks.md").write_text("Mine.")
    assert Path(run("import", "all.zip", "out")[1][1]["exercise"]).name == "n01-2"
    assert (tmp_path / good["exercise"] / "remarks.md").read_text() == "Mine."


@pytest.mark.not_quick
def test_a_new_exercise_passes_check_and_catches_its_mutants(tmp_path):
    def status(*arguments):
        return run_grader(*arguments, cwd=tmp_path).returncode

    assert [status("new", "mine", "--lang", "fr"), status("check", "mine", "--mutants"), status("new", "mine")] == [
        0,
        0,
        2,
    ]


def link():
    entry, stream = zipfile.ZipInfo("link"), io.BytesIO()
    entry.external_attr = 0o120777 << 16
    with zipfile.ZipFile(stream, "w") as zipped:
        zipped.writestr(entry, "elsewhere")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: archives.packed({"a/../../b.py": b""}), "leaves it"),
        (lambda: archives.packed({"..\\b.py": b""}), "leaves it"),
        (link, "a link"),
        (lambda: archives.packed({"a": bytes(archives.MAX_UNPACKED + 1)}), "100 MB"),
        (lambda: archives.packed(dict.fromkeys(map(str, range(archives.MAX_ENTRIES + 1)), b"")), "20,000"),
        (lambda: b"not a zip", "not a zip"),
    ],
)
def test_an_archive_past_the_limits_is_refused_unread(make, said):
    with pytest.raises(GraderError, match=said):
        archives.opened(make())
