import re

import pytest

from grader.exercise.model import ExerciseError
from tests.support import make_exercise

# The front matter starts on line 2. Each mistake has its line, and a part of what is said of it.
MISTAKES = [
    ("ban: [for]", 2, "Did you mean `bans`?"),
    ("order: 1\nauteur: Odile", 3, "Did you mean `author`?"),
    ("title: Double", 2, "the settings are: order, tags"),
    ("time: 2", 2, "goes inside `limits`"),
    ("bans: [sorted()]", 2, "Write `sorted`."),
    ("bans:\n  - for\n  - t.sort()", 4, "Write `.sort`."),
    ("bans: for while", 2, "Put commas between bans"),
    ("bans: [**]", 2, 'write `"**"`'),
    ("order: 1\nbans: [for, %]", 3, 'write `"%"`'),
    ("bans: [!=, for]", 2, 'write `"!="`'),
    ("bans:\n  - for\n  - >", 4, 'write `">"`'),
    ("bans: [True]", 2, 'Write `"True"`'),
    ("bans:", 2, "has no value"),
    ("bans:[for]\norder: 1", 2, "a colon, a space and a value"),
    ("order: 1\nbans:[for]\ntags: a", 3, "a colon, a space and a value"),
    ("bans\u00a0: [for]", 2, "non-breaking space"),
    ("bans: [for\norder: 1", 2, "has no partner"),
    ("order: 1\nsource: 2024-13-03", 3, "`2024-13-03` is no date"),
    ("tags: [a, 2023-02-29]", 2, "`2023-02-29` is no date"),
    ("limits:\n\ttime: 2", 3, "has a tab"),
    ("limits:\n  memory: 64\n  time: 99", 4, "`limits.time` must be 10 at most, and not `99`"),
    ("limits: {time: 2s}", 2, "a number with no unit"),
    ("limits: {time: 1,5}", 2, "written with a point"),
    ("limits: {time:2}", 2, "A space must follow"),
    ("limits: 3", 2, "a list of limits"),
    ("attempts: 0", 2, "1 or more"),
    ("order: premier", 2, "a whole number"),
    ("hide_preamble: oui", 2, "`true` or `false`"),
    ("author: Odile: NSI", 2, "between quotes"),
    ('author: "Odile\norder: 1', 2, "between quotes"),
    ("order: 1\n  tags: a", 3, "lines up"),
    ('order: 1\nauthor: "\\ud800"', 3, "between quotes"),
    ("order: !!int x", 2, "cannot be read"),
    ("order: 1\nauthor: \0", 3, "cannot be read"),
    ("tags: " + "[" * 600, 2, "has no partner"),
    ("order: 1\nmodules: [pile.py]", 3, "without its `.py`"),
    ("order: 1\nmodules: [pile]", 3, "has no pile.py"),
]


@pytest.mark.parametrize(("front", "line", "said"), MISTAKES, ids=[front[:30] for front, _, _ in MISTAKES])
def test_a_mistake_is_told_by_its_line_in_both_languages(front, line, said):
    with pytest.raises(ExerciseError) as refusal:
        make_exercise(front=front)
    problem = refusal.value.text
    assert (problem.file, problem.line) == ("prompt.md", line)
    assert said in problem.en
    assert problem.fr.startswith(f"prompt.md, ligne {line}")
    assert not re.search(r"\b(should|while|found|not|the)\b", re.sub("`[^`]*`", "", problem.fr))


def test_a_date_is_kept_as_it_was_typed():
    assert make_exercise(front="source: 2024-03-13").settings.source == "2024-03-13"


def test_a_number_that_stands_for_a_text_is_kept_as_it_was_typed():
    settings = make_exercise(front="source: 12:30\nlicense: 3.10\ntags: [010, 1_000]\norder: 10").settings
    assert (settings.source, settings.license, settings.tags, settings.order) == ("12:30", "3.10", ("010", "1_000"), 10)
