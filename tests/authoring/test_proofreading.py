import pytest

from grader.authoring import proofreading, scaffold
from grader.exercise.model import Exercise
from tests.support import bundled, make_exercise


def warned(exercise, *forerunners):
    return [(warning.file, warning.line, warning.what.en) for warning in proofreading.warnings(exercise, forerunners)]


@pytest.mark.parametrize(
    ("prompt", "line", "said"),
    [
        ("---\nbans: [for]\norder: 1\nbans: [while]\n---\n# T", 4, "`bans` is already set on line 2"),
        ("---\nlimits:\n  time: 2\n  time: 3\n---\n# T", 4, "`time` is already set on line 3"),
        ("---\nbans:\n- max\n- sortd\n---\n# T", 4, "Did you mean `sorted`?"),
        ("---\nbans: [fsum, insort, .most_common, While]\n---\n# T", 2, "Did you mean `while`?"),
        ("---\nbans: [for]\n\n# T", 2, "`bans` is shown to students, and does not apply"),
        ("# T\n\n---\nrequires: [for]\n---\n", 4, "`requires` is shown to students"),
        ("---\norder: 1\n---\n# T\n\n>>> f(3)\n6", 6, "will not see `>>> f`"),
        ("# T\n\nAppelez table[i](x).", 3, "will not see `table[i](x)`"),
        ("# T\n\nOn obtient\n{1, 2}", 4, "will not see `{1, 2}`"),
        ("# T\n\n<div>\nHello <name>\n</div>", 4, "will not see `<name>`"),
        ('# T\n\n<iframe src="https://a.example"></iframe>', 3, "will not see `<iframe`"),
        ("# T\n\nLa variable $HOME contient son prix$.", 3, "will not see `$HOME contient"),
    ],
)
def test_what_a_prompt_loses_is_a_warning_with_its_line(prompt, line, said):
    [(file, warned_line, sentence)] = warned(make_exercise(prompt_md=prompt))
    assert (file, warned_line) == ("prompt.md", line)
    assert said in sentence


def test_what_is_shown_as_typed_or_as_meant_gets_no_warning():
    prompt = "# T\n\nHello <name>, <b>2*x*y</b>, $a + b$, [voir](a)\n\n    >>> f(3)\n\n```\nbans: [a]\n>>> f(3)\n```\n"
    assert warned(make_exercise(prompt_md=prompt)) == []


def test_a_rule_in_a_translation_is_said_to_be_ignored():
    exercise = make_exercise(front="bans: [for]", **{"prompt.en_md": "---\nbans: [for]\nrequires: [if]\n---\n# T"})
    [(file, line, sentence)] = warned(exercise)
    assert (file, line, "`requires` is ignored" in sentence) == ("prompt.en.md", 3, True)


def test_what_is_left_from_the_template_is_a_warning():
    files = scaffold.files("Majorité", "fr") | {"solution.py": b"def majeur(age): ...", "cases.py": b""}
    assert [place for *place, _ in warned(Exercise("a", files))] == [["prompt.md", 3], ["starter.py", 1]]


def test_a_folder_adapted_from_a_bundled_exercise_is_told_of_its_old_translation():
    files = dict(bundled("doublons").files)
    assert warned(Exercise("mine", files)) == []
    files["prompt.md"] += "\nLa liste est triée.\n".encode()
    [(file, _line, sentence)] = warned(Exercise("mine", files))
    assert (file, "has not changed, while prompt.md has" in sentence) == ("prompt.en.md", True)
    files["prompt.en.md"] += b"\nThe list is sorted.\n"
    assert warned(Exercise("mine", files)) == []


def test_a_translation_stays_old_however_often_it_is_published():
    def revision(french):
        return make_exercise(prompt_md=french, **{"prompt.en_md": "# Twice\n\nDouble it."})

    first, second = revision("# Double\n\nDoublez."), revision("# Double\n\nTriplez.")
    assert warned(first, first) == []
    assert len(warned(second, first)) == len(warned(second, first, second)) == 1
    assert len(warned(revision("# Triple\n\nDoublez."), first)) == 1


def test_a_translation_that_asks_for_another_function_is_a_warning():
    exercise = make_exercise(prompt_md="# T\n\nÉcrivez `f(n)`.", **{"prompt.en_md": "# T\n\nWrite `triple(n)`."})
    [(file, line, sentence)] = warned(exercise)
    assert (file, line, "asks for `triple`" in sentence) == ("prompt.en.md", 3, True)
