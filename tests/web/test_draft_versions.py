"""No save destroys another text. The browser's side of this is in tests/browser."""

import html
import io

from grader.classroom import versions
from grader.exercise import archives
from grader.store.drafts import Draft
from grader.store.library import Chore, OwnExercise
from tests.school import fields_of, words
from tests.web.test_drafts import PAGE


class Tab:
    """An editor's page, which saves as its script does."""

    def __init__(self, visitor, path=PAGE):
        self.visitor, self.path = visitor, path
        self.fields, self.turn = fields_of(visitor.get(path), "#work"), 0

    def type(self, text, name="code", **more):
        self.turn += 1
        self.fields |= {name: text, "turn": self.turn}
        answer = self.visitor.client.post("/drafts", data=self.fields | more).json
        self.fields["seen"] = answer["seen"]
        return answer

    def press(self, action, **more):
        return self.visitor.post(self.path, **self.fields | {"action": action} | more)


def on_screen(visitor, path=PAGE, name="code"):
    return fields_of(visitor.get(path), "#work")[name][0]


def test_running_in_a_page_that_is_out_of_date_leaves_the_newer_draft_and_says_so(school):
    Tab(school.student).type("# old")
    stale = Tab(school.student)
    Tab(school.student).type("# new")
    assert "Both texts are kept" in words(stale.press("run")).partition("Your program")[0]
    assert on_screen(school.student) == "# new"


def test_typing_in_two_pages_keeps_both_texts_and_the_last_is_the_draft(school):
    one, other = Tab(school.student), Tab(school.student)
    one.type("# one")
    rival = other.type("# other")["rival"]
    assert on_screen(school.student) == "# other"
    other.press(f"earlier:{rival}")
    assert on_screen(school.student) == "# one" and "# other" in school.student.get(PAGE).text


def test_a_copy_that_a_closed_page_left_behind_is_set_aside(school):
    closed = Tab(school.student)
    Tab(school.student).type("# at home")
    assert closed.type("# left at school", is_leftover="yes")["aside"]
    assert on_screen(school.student) == "# at home" and "# left at school" in school.student.get(PAGE).text


def test_a_save_that_was_overtaken_changes_nothing(school):
    tab = Tab(school.student)
    tab.type("# first")
    overtaken = dict(tab.fields)
    tab.type("# second")
    school.student.client.post("/drafts", data=overtaken)
    assert on_screen(school.student) == "# second"


def test_typing_on_keeps_one_version_and_a_large_deletion_starts_another(school):
    tab = Tab(school.student)
    for length in range(100, 130):
        tab.type("#" * length)
    assert len(school.rows(Draft)) == 1
    tab.type("")
    assert "#" * 129 in school.student.get(PAGE).text


def test_the_last_versions_are_kept_and_so_is_the_one_of_the_deadline(school):
    school.assign(due=10)
    Tab(school.student).type("# at the bell")
    school.let_pass(20)
    for number in range(versions.KEPT_VERSIONS + 5):
        Tab(school.student).type(f"# {number}")
    assert len(school.rows(Draft)) == versions.KEPT_VERSIONS + 1
    assert "at the bell" in school.teacher.get(f"/students/{school.student.id}/exercises/double").text


def new_exercise(school):
    school.teacher.post("/library", action="new", title="Mine")
    return f"/library/{school.last(OwnExercise).id}"


def test_a_teachers_page_that_is_out_of_date_checks_nothing_until_a_text_is_chosen(school):
    path = new_exercise(school)
    stale = Tab(school.teacher, path)
    Tab(school.teacher, path).type("# theirs", "file:solution.py")
    assert stale.type("# mine", "file:solution.py")["rival"]
    asked = stale.press("check")
    assert asked.status_code == 422 and "# mine</textarea>" in asked.text and school.rows(Chore) == []
    assert on_screen(school.teacher, path, "file:solution.py") == "# theirs"
    school.teacher.post(path, **fields_of(asked, "#work"), action="keep")
    assert on_screen(school.teacher, path, "file:solution.py") == "# mine"
    assert "Differs in: solution.py" in words(school.teacher.get(path))


def test_a_zip_of_one_file_keeps_the_others_asks_about_them_and_can_be_undone(school):
    path = new_exercise(school)
    before = on_screen(school.teacher, path, "file:solution.py")
    upload = (io.BytesIO(archives.packed({"solution.py": b"# changed"}, "mine")), "mine.zip")
    asked = Tab(school.teacher, path).press("upload", files=upload)
    assert "so they were kept: starter.py" in words(asked)
    assert {"file:cases.py", "file:starter.py"} <= set(fields_of(asked, "#work"))
    page = school.teacher.post(path, **fields_of(asked, "#work"), action="drop_missing")
    assert "file:starter.py" not in fields_of(page, "#work") and "# changed" in html.unescape(page.text)
    oldest = page.text.rpartition('value="earlier:')[2].partition('"')[0]
    Tab(school.teacher, path).press(f"earlier:{oldest}")
    assert on_screen(school.teacher, path, "file:solution.py") == before


def test_a_teachers_save_after_the_login_ended_is_kept_even_with_no_script(school):
    path = new_exercise(school)
    tab = Tab(school.teacher, path)
    school.let_pass(13 * 60)
    assert "Your draft is saved" in words(tab.press("save", **{"file:solution.py": "# kept"}))
    school.teacher.log_in("odile.prof")
    assert on_screen(school.teacher, path, "file:solution.py") == "# kept"
