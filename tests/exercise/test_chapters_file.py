import pytest

from grader.authoring import proofreading
from grader.exercise import chapters, hints
from grader.i18n import GraderError, Text
from tests.support import make_exercise

FILE = """\
- name: été
  title: {fr: Été, en: Summer}
  exercises: [2048, no, fée, no]
- name: two
  title: "Two: more"
  summary: The same in both.
  exercises:
    - double
"""


def read(folder, content):
    (folder / "chapters.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return chapters.read(folder)


@pytest.mark.parametrize(
    "saved",
    [
        FILE,
        FILE.replace("\n", "\r\n"),
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.replace("fée", "fe\u0301e"),
    ],
)
def test_a_file_is_read_however_it_was_saved_and_every_name_stays_text(tmp_path, saved):
    first, second = read(tmp_path, saved)
    assert (first.key, first.title, first.slugs) == ("été", Text("Été", "Summer"), ("2048", "no", "fée"))
    assert (second.title.fr, second.summary.en) == ("Two: more", "The same in both.")


def test_no_file_and_an_empty_file_have_no_chapter(tmp_path):
    assert chapters.read(tmp_path) == read(tmp_path, "# Nothing yet.\n") == []


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (FILE.encode("cp1252"), "save it as UTF-8"),
        (FILE.replace('"Two: more"', "Two: more"), "Line 5 cannot be read"),
        (FILE.replace("  summary", "\tsummary"), "Line 6 cannot be read"),
        (FILE.replace("name: two", "name: été"), "Two chapters are named `été`"),
        (FILE.replace("name: two", "name: a/b"), "In chapter 2, `name` is missing or wrong"),
        (FILE.replace("summary", "resume"), "In chapter 2, `resume` is missing or wrong"),
        (FILE.replace(", en: Summer", ""), "In chapter 1, `title` is missing or wrong"),
        ("name: alone", "The file is a list of chapters"),
    ],
)
def test_a_mistake_is_named(tmp_path, content, said):
    with pytest.raises(GraderError, match=said):
        read(tmp_path, content)


def test_hints_are_parted_by_dashes_outside_code():
    typed = "---\r\nFirst.\r\n---\r\n\r\n```text\r\n---\r\n```\r\n -----  \r\nThird.\r\n---\r\n"
    assert hints.texts(make_exercise(hints_md=typed), "en") == ["First.", "```text\n---\n```", "Third."]
    assert hints.texts(make_exercise(), "fr") == []


def test_a_hint_that_does_not_render_is_shown_as_typed_and_warned_of():
    exercise = make_exercise(hints_md="One.\n---\n<b>See</b> ![it](gone.png)")
    assert "&lt;b&gt;See&lt;/b&gt; ![it](gone.png)" in hints.rendered(exercise, "en")[1]
    (warning,) = proofreading.warnings(exercise)
    assert (warning.place.file, warning.place.line) == ("hints.md", 3)
