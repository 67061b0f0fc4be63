import re
import subprocess

import pytest

from grader.sandbox.guest.modules import SCHOOL
from tests.processes import GRADER
from tests.support import DOUBLE, ROOT, make_exercise

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


@pytest.mark.not_quick
def test_the_exercises_of_the_guide_pass_check(tmp_path):
    guide = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("exercises.md", "science.md", "turtle.md"))
    for name, content in re.findall(r"(?ms)^`(\S+/\S+)`\n\n```\w*\n(.*?)^```$", guide):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, "utf-8")
    recipe = re.search(r"(?m)^grader (check .*)", guide)[1].split()
    done = subprocess.run([*GRADER, *recipe], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("✓")) == (0, 4), done.stdout


def test_the_example_of_imported_tests_runs(engine):
    cases = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/imported-tests.md").read_text("utf-8"))[1]
    unit = "from stack import f\ndef test_f():\n    assert f(2) == 4"
    exercise = make_exercise(cases=cases, public_tests_py="assert f(1) == 2", test_stack_py=unit)
    assert [engine.grade(exercise, code).verdict for code in (DOUBLE, "f = lambda n: 2")] == ["passed", "wrong"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.is_file(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_manual_lists_every_module_on_offer():
    words = re.findall(r"\w+", (ROOT / "docs/sandbox.md").read_text("utf-8"))
    assert {name.partition(".")[0] for name in SCHOOL} <= set(words)
