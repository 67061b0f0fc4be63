import pytest

from grader.exercise import folders, markup
from grader.exercise.model import Exercise, ExerciseError
from tests.support import exercise_files, make_exercise, write_exercise


def test_one_folder_or_two_give_the_same_revision(tmp_path):
    one, two = write_exercise(tmp_path / "one" / "double"), write_exercise(tmp_path / "two/exercises/double")
    (tmp_path / "two/reference/double").mkdir(parents=True)
    (two / "solution.py").rename(tmp_path / "two/reference/double/solution.py")
    assert folders.load(one).revision == folders.load(two).revision != make_exercise(front="order: 2").revision


def test_files_saved_on_windows_read_the_same():
    files = exercise_files(front="bans: [max]")
    saved = Exercise("double", {name: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") for name, text in files.items()})
    assert (saved.title.fr, saved.settings.bans, saved.solution) == ("Double", ("max",), files["solution.py"].decode())


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"solution.py": None}, "has no solution.py"),
        ({"prompt.md": "# Été".encode("cp1252")}, "prompt.md is not UTF-8"),
        ({"prompt.md": b"No heading"}, "needs a heading"),
        ({"prompt.md": b"---\nbanz: [a]\n---\n# T"}, "banz"),
        ({"prompt.md": b"---\nlimits: {time: 99}\n---\n# T"}, "limits.time"),
        ({"prompt.md": b"---\ntags: [\n---\n# T"}, "line 2: A bracket"),
    ],
)
def test_a_faulty_folder_is_refused_with_the_cause(change, said):
    with pytest.raises(ExerciseError, match=said):
        Exercise("double", {name: text for name, text in (exercise_files() | change).items() if text})


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "[a](javascript:alert(1))",
        '<p onclick="alert(1)">a</p>',
        r"$\text{<script>alert(1)</script>}$",
        "a\n{: onclick=alert(1) }",
    ],
)
def test_a_prompt_carries_no_script(text):
    page = markup.render(text, {})
    assert not any(mark in page for mark in ("<script", "javascript:", "onclick"))


def test_a_prompt_keeps_admonitions_and_formulas():
    page = markup.render("!!! tip\n    $n^2$", {})
    assert 'class="admonition tip"' in page
    assert "<msup>" in page


def test_a_drawing_keeps_its_shapes_and_loses_the_rest():
    dirty = '<svg onload="x()"><script>x()</script><image href="//a"/><rect class="bad x" fill="url(//a)"/></svg>'
    assert markup.clean_svg(dirty) == '<svg><rect class="bad"></rect></svg>'
