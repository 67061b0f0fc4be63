"""An exercise's prompt, with the reference's real results as examples and the author's illustrations."""

import re
from dataclasses import dataclass

from grader.exercise import markup
from grader.exercise.model import ExerciseError
from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.feedback import expected_display
from grader.grading.report import Figure
from grader.i18n import say

MAX_EXAMPLE = 600

_EXAMPLES = re.compile(r"^([ \t]*)\{\{\s*examples\s*\}\}[ \t]*$", re.MULTILINE)
_PLACEHOLDER = re.compile(r"<p>\{\{\s*(\w+)\s*\}\}</p>")


@dataclass(frozen=True)
class Block:
    """Safe HTML, then figures; several figures are the steps of an animation."""

    html: str
    figures: tuple[Figure, ...] = ()


def _example(entry: KeyEntry, language: str) -> list[str]:
    if entry.ledger:
        return entry.case.label.split("\n")
    *setup, last = entry.case.label.split("\n")
    result = "" if entry.expected is None and entry.reference.printed else expected_display(entry, MAX_EXAMPLE)
    is_one_line = not last.startswith((" ", ")", "]", "}"))
    if isinstance(entry.expected, str) and "\n" in entry.expected and is_one_line:
        last, result = f"print({last})", entry.expected[:MAX_EXAMPLE].rstrip("\n")
    if entry.case.judged:
        last += "  # " + say("one of the right answers")[language]
    if entry.case.any_order:
        last += "  # " + say("in any order")[language]
    code = [("... " if line.startswith((" ", ")", "]", "}")) else ">>> ") + line for line in (*setup, last)]
    return [*code, *(entry.reference.printed[:MAX_EXAMPLE] + result).rstrip("\n").split("\n")]


def statement(key: AnswerKey, language: str) -> tuple[Block, ...]:
    examples = [_example(entry, language) for entry in key.entries if entry.case.shown]
    lines = [line for example in examples for line in example]
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", "\n".join(lines)))])
    text = _EXAMPLES.sub(
        lambda found: "\n".join(found[1] + line for line in ("", fence + "pycon", *lines, fence, "")),
        key.exercise.prompt(language),
    )
    *parts, end = _PLACEHOLDER.split(markup.render(text, key.exercise.files))
    illustrations = key.teacher.illustrations() if parts else {}
    blocks = []
    for html, name in zip(parts[::2], parts[1::2], strict=True):
        if name not in illustrations:
            raise ExerciseError(say("The prompt asks for `%(name)s`, which is no illustration.", name=name))
        blocks.append(Block(html, illustrations[name]))
    return (*blocks, Block(end))
