"""An exercise that is imported from one file is not fit for a mark, until its teacher adds hidden cases."""

import io

import pytest

from grader.exercise import archives
from grader.store.library import Chore, OwnExercise
from grader.store.work import Submission
from tests.authoring.other_samples import TRIPLE, code_cell, moodle_export, moodle_question, notebook, text_cell
from tests.school import fields_of, words
from tests.support import until

pytestmark = pytest.mark.not_quick

UNFIT = "Not fit for a mark"
TESTS = "assert triple(2) == 6\nassert triple(40) == 120\n"
HARD_CODED = "def triple(n):\n    return {2: 6, 40: 120}.get(n)\n"
UPLOADS = {
    "Tripler (v2).PY": TRIPLE + TESTS,
    "questions-NSI-Défaut-20260101.xml": moodle_export(moodle_question("Tripler")),
    "tripler.ipynb": notebook(text_cell("# Tripler"), code_cell(TRIPLE), code_cell(TESTS)),
}


def until_done(school):
    until(lambda: all(chore.state != "pending" for chore in school.rows(Chore)))


def upload(school, name="Tripler (v2).PY"):
    school.teacher.post("/library", action="upload", archive=(io.BytesIO(UPLOADS[name].encode()), name))
    until_done(school)
    return school.last(OwnExercise)


def review_form(school, address):
    """Have inputs generated, and return what the form of the review would send."""
    school.teacher.post(address, action="generate")
    until_done(school)
    return fields_of(school.teacher.get(address), "[name=chore]")


def hidden_lines(school, own):
    files = archives.unpacked(school.teacher.get(f"/library/{own.id}/zip").data)
    return [line for line in files[f"{own.name}/cases.py"].decode().split("\n") if line.startswith("hide(")]


@pytest.fixture
def own(school):
    return upload(school)


@pytest.fixture
def address(own):
    return f"/library/{own.id}/hidden-cases"


@pytest.mark.parametrize("name", UPLOADS)
def test_one_file_is_imported_once_and_grades(school, name):
    own = upload(school, name)
    upload(school, name)
    page = words(school.teacher.get("/library"))
    assert "Imported: 1 of 1." in page and "nothing has changed" in page and len(school.rows(OwnExercise)) == 1
    school.assign("practice", slugs=(own.slug,))
    for program, verdict in (("def triple(n):\n    return n + n + n", "passed"), (TRIPLE.replace("3", "4"), "wrong")):
        school.hand_in(school.student, program, own.slug)
        assert school.last(Submission).verdict == verdict


def test_the_label_goes_once_the_reviewed_cases_are_published(school, own, address):
    pages = ["/library", f"/classes/{school.group.id}/assign/marked"]
    assert all(UNFIT in words(school.teacher.get(page)) for page in pages)
    form = review_form(school, address)
    assert hidden_lines(school, own) == []
    del form["case:1"]
    assert "Hidden cases added to cases.py: 11." in words(school.teacher.post(address, **form))
    assert len(hidden_lines(school, own)) == 11 and UNFIT in words(school.teacher.get("/library"))
    school.teacher.post(f"/library/{own.id}", action="publish")
    until_done(school)
    assert not any(UNFIT in words(school.teacher.get(page)) for page in pages)
    school.assign("practice", slugs=(own.slug,))
    school.hand_in(school.student, HARD_CODED, own.slug)
    assert school.last(Submission).verdict == "wrong"


def test_marked_work_is_warned_of_for_as_long_as_it_keeps_the_old_version(school, own, address):
    assignment = school.assign(slugs=(own.slug,))
    school.teacher.post(address, **review_form(school, address))
    school.teacher.post(f"/library/{own.id}", action="publish")
    until_done(school)
    assert "is not fit for a mark" in words(school.teacher.get(f"/assignments/{assignment}"))


def test_a_double_click_or_a_reload_acts_once(school, own, address):
    button = fields_of(school.teacher.get(address), "[value=generate]")
    for _ in range(2):
        school.teacher.post(address, **button)
        until_done(school)
    first_page, reloaded_page = school.teacher.get(address), school.teacher.get(address)
    assert words(first_page) == words(reloaded_page)
    for _ in range(2):
        answer = school.teacher.post(address, **fields_of(first_page, "[name=chore]"))
        assert "Hidden cases added to cases.py: 12." in words(answer)
    assert "Nothing was added" in words(school.teacher.post(address, **fields_of(reloaded_page, "[name=chore]")))
    assert len(hidden_lines(school, own)) == 12


def test_cases_that_were_proposed_for_another_draft_are_not_added(school, own, address):
    form = review_form(school, address)
    school.teacher.post(f"/library/{own.id}", action="save", **{"file:solution.py": TRIPLE + "# In a second tab\n"})
    page = words(school.teacher.post(address, **form))
    assert "Nothing was added" in page and "Generate inputs" in page
    review_form(school, address)
    assert "Nothing was added" in words(school.teacher.post(address, **form))
    assert hidden_lines(school, own) == []


def test_with_nothing_ticked_the_review_stays_as_it_was_left(school, address):
    form = {name: value for name, value in review_form(school, address).items() if not name.startswith("case:")}
    page = school.teacher.post(address, **form)
    assert "Tick at least one case." in words(page) and "case:1" not in fields_of(page, "[name=chore]")


def test_nobody_else_sees_or_adds_the_cases(school, own, address):
    form = review_form(school, address)
    colleague = school.new_teacher("Max Autre")
    school.share(colleague, "max.autre")
    for visitor in (colleague, school.student):
        answers = visitor.get(address), visitor.post(address, **form), visitor.post(address, action="generate")
        assert {answer.status_code for answer in answers} <= {403, 404}
    assert hidden_lines(school, own) == []


def test_the_page_says_why_there_is_no_case_to_propose(school, own, address):
    school.teacher.post(f"/library/{own.id}", action="save", **{"file:solution.py": "def triple(n)\n"})
    school.teacher.post(address, action="generate")
    until_done(school)
    assert "solution.py, line 1" in words(school.teacher.get(address))
