import re

import pytest

from grader.authoring.check import checker
from grader.exercise import folders
from grader.sandbox.guest.modules import SCHOOL
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_exercises_of_the_guide_pass_check(tmp_path):
    guide = (ROOT / "docs/exercises.md").read_text("utf-8")
    for name, content in re.findall(r"(?ms)^`(\S+/\S+)`\n\n```\w*\n(.*?)^```$", guide):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, "utf-8")
    found = list(folders.under(tmp_path))
    with checker() as checking:
        assert found and [checking.check_folder(folder) for folder in found] == [[]] * len(found)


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
