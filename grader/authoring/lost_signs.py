"""Warns of a part of a prompt that students will not see as it was typed.

`exercise/as_typed.py` keeps the signs whose meaning is clear. What is left could be meant as Markdown, so each suspect
is looked for in the rendered text, and reported only if it is not there.
"""

import html
import re
from collections.abc import Iterator

import nh3

from grader.exercise import markup
from grader.exercise.as_typed import MAY_STAY_OPEN, NEVER_CLOSED, UNSHOWN_ELEMENTS
from grader.exercise.model import FRONT_MATTER, Exercise, without_code_blocks
from grader.exercise.problems import ExerciseError, Place, Problem
from grader.i18n import LANGUAGES, say

MAX_WARNINGS_A_FILE = 5

_SUSPECT = re.compile(
    r"""
      ^[ \t]*(?P<console>>>>[ ]\w+)              # A line of Python's console becomes a quotation.
    | (?P<link>\w+\[\w+\]\([\w, ]*\))            # `table[i](x)` becomes a link.
    | ^[ \t]*(?P<braces>\{['"\d(][^{}\n]*\})$    # A set or a dictionary becomes the attributes of the text above.
    | (?P<tag><(?P<element>[a-zA-Z]\w*)(?:[ ][^<>\n=/]*)?>)
    | (?P<unshown><(?:UNSHOWN))\b
    """.replace("UNSHOWN", "|".join(sorted(UNSHOWN_ELEMENTS))),
    re.MULTILINE | re.VERBOSE,
)
_NOT_PROSE = re.compile(r"`[^`\n]+`|<!--.*?-->|(?<=<svg).*?</svg>|(?<=<math).*?</math>|\$\$.*?\$\$", re.DOTALL)
_INLINE_FORMULA = re.compile(r"(?<!\\)\$(?![\s$])([^$\n]+?)(?<!\s)\$")
_WORDS_IN_A_ROW = re.compile(r"[^\W\d_]{2,} [^\W\d_]{3,}")


def warnings(exercise: Exercise) -> Iterator[Problem]:
    files = {exercise.file_for(stem, language) for stem in ("prompt", "hints", "remarks") for language in LANGUAGES}
    for file in sorted(files):
        yield from list(_in_file(exercise, file))[:MAX_WARNINGS_A_FILE]


def _blanked(part: re.Match[str]) -> str:
    return re.sub(r".", " ", part[0])


def _in_file(exercise: Exercise, file: str) -> Iterator[Problem]:
    text = exercise.read(file)
    prose = _NOT_PROSE.sub(_blanked, without_code_blocks(FRONT_MATTER.sub(_blanked, text)))
    suspects = [(formula.start(), formula[0]) for formula in _INLINE_FORMULA.finditer(prose) if _is_prose(formula[1])]
    for suspect in _SUSPECT.finditer(_INLINE_FORMULA.sub(_blanked, prose)):
        element = (suspect["element"] or "").lower()
        is_html = element in NEVER_CLOSED | MAY_STAY_OPEN or f"</{element}>" in text.lower()
        if not is_html or element in UNSHOWN_ELEMENTS:
            suspects.append((suspect.start(), suspect[0].strip()))
    if not suspects:
        return
    try:
        page = markup.render(FRONT_MATTER.sub("", text), exercise.files)
    except ExerciseError:  # That is a problem, which the checks report.
        return
    shown = html.unescape(nh3.clean(page, tags=set()))
    for offset, snippet in sorted(suspects):
        if snippet not in shown:
            advice = say(
                "Students will not see `%(text)s` as it is typed. If they should, put it between backticks.",
                text=snippet[:80],
            )
            yield Place.at_offset(file, text, offset).problem(advice)


def _is_prose(formula: str) -> bool:
    """Say whether what stands between two dollars is a sentence rather than mathematics."""
    return "\\" not in formula and _WORDS_IN_A_ROW.search(formula) is not None
