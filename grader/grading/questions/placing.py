"""Finds where each question stands in a prompt, which may be inside a list, an admonition or a paragraph.

Markdown would take `{{ name }}` for attributes on the line under a paragraph. So each placeholder goes through it as a
plain word, and becomes a paragraph of its own in the HTML.
"""

import re
from collections import Counter
from collections.abc import Sequence

from grader.exercise import markup
from grader.exercise.as_typed import NEVER_CLOSED
from grader.exercise.model import Exercise, without_code_blocks
from grader.exercise.problems import Place
from grader.grading.questions.keys import QuestionKey
from grader.i18n import say

# Double braces after one of these signs belong to a formula, as in `x^{{n}}`.
_PLACEHOLDER = re.compile(r"(?<![\w^}])\{\{[^\S\n]*(\w+)[^\S\n]*\}\}")
_WORD = re.compile(r"placeholder(\d+)ofaquestion")
_TAG = re.compile(r"""(</?[a-z][^\s/>]*(?:"[^"]*"|[^">])*>)""")
_TAG_NAME = re.compile(r"</?([^\s/>]+)")
# A question's fields may stand in these elements. Any other is closed before the question, and opened again after it.
_CONTAINERS = {"blockquote", "dd", "details", "div", "li", "td", "th"}
_BLANK = r"(?:\s|<br>)*"


def render(exercise: Exercise, file: str, markdown: str, question_keys: Sequence[QuestionKey]) -> str:
    """Return a prompt's HTML, with `<p>{{ name }}</p>` where each question stands. Each must stand once."""
    names = {question_key.question.name for question_key in question_keys}
    placeholders: list[re.Match[str]] = []

    def as_word(placeholder: re.Match[str]) -> str:
        if placeholder[1] not in names and not _is_alone_on_its_line(placeholder):
            return placeholder[0]
        placeholders.append(placeholder)
        return f"placeholder{len(placeholders) - 1}ofaquestion"

    html = markup.render_file(exercise, file, _PLACEHOLDER.sub(as_word, markdown))
    page = _Page(placeholders)
    for index, piece in enumerate(_TAG.split(html)):
        if index % 2:
            page.add_tag(piece)
        else:
            page.add_text(piece)
    for question_key in question_keys:
        _require_placed_once(exercise, file, question_key, page.placed[question_key.question.name])
    return page.html


def _is_alone_on_its_line(placeholder: re.Match[str]) -> bool:
    """Such a one may be a misspelt question, which must be reported rather than vanish."""
    before, after = placeholder.string[: placeholder.start()], placeholder.string[placeholder.end() :]
    return not before.rpartition("\n")[2].strip() and not after.partition("\n")[0].strip()


class _Page:
    """Copies HTML piece by piece, and puts the placeholders back."""

    def __init__(self, placeholders: list[re.Match[str]]) -> None:
        self._placeholders = placeholders
        self._pieces: list[str] = []
        self._open_tags: list[str] = []
        self.placed: Counter[str] = Counter()

    @property
    def html(self) -> str:
        return re.sub(rf"<p>{_BLANK}</p>", "", "".join(self._pieces))

    def add_tag(self, tag: str) -> None:
        self._pieces.append(_WORD.sub(self._as_typed, tag))
        if tag.startswith("</"):
            del self._open_tags[-1:]
        elif _name_of(tag) not in NEVER_CLOSED | {"input"}:
            self._open_tags.append(tag)

    def add_text(self, text: str) -> None:
        is_code = any(_name_of(tag) in ("code", "pre") for tag in self._open_tags)
        self._pieces.append(_WORD.sub(self._as_typed if is_code else self._as_paragraph, text))

    def _placeholder(self, word: re.Match[str]) -> re.Match[str] | None:
        number = int(word[1])
        return self._placeholders[number] if number < len(self._placeholders) else None

    def _as_typed(self, word: re.Match[str]) -> str:
        return (self._placeholder(word) or word)[0]

    def _as_paragraph(self, word: re.Match[str]) -> str:
        placeholder = self._placeholder(word)
        if not placeholder:
            return word[0]
        self.placed[placeholder[1]] += 1
        interrupted: list[str] = []
        for tag in self._open_tags:
            interrupted = [] if _name_of(tag) in _CONTAINERS else [*interrupted, tag]
        closing = "".join(f"</{_name_of(tag)}>" for tag in reversed(interrupted))
        return closing + "<p>{{ " + placeholder[1] + " }}</p>" + "".join(interrupted)


def _name_of(tag: str) -> str:
    name = _TAG_NAME.match(tag)
    return name[1] if name else ""


def _require_placed_once(exercise: Exercise, file: str, question_key: QuestionKey, count: int) -> None:
    name = question_key.question.name
    if count == 0:
        advice = say(
            "The question `%(name)s` (%(declared)s) stands nowhere in this prompt. "
            "Write `{{ %(name)s }}` under its wording, outside any code.",
            name=name,
            declared=question_key.declaration.place.name,
        )
        raise Place(file).error(advice)
    if count > 1:
        prompt = without_code_blocks(exercise.read(file))
        offsets = [placeholder.start() for placeholder in _PLACEHOLDER.finditer(prompt) if placeholder[1] == name]
        place = Place.at_offset(file, prompt, offsets[-1]) if offsets else Place(file)
        raise place.error(say("The question `%(name)s` stands more than once in this prompt.", name=name))
