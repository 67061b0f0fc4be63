"""Builds an exercise's statement: its prompt, with the reference's results as examples, and its illustrations."""

import re
from dataclasses import dataclass

from grader.exercise import markup
from grader.exercise.problems import ExerciseError, Place
from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.feedback import expected_display
from grader.grading.report import Figure
from grader.i18n import say

MAX_EXAMPLE = 600

# The line `{{ examples }}` in the prompt's Markdown, and a paragraph `{{ name }}` in its HTML.
_EXAMPLES_PLACEHOLDER = re.compile(r"^(?P<indent>[ \t]*)\{\{\s*examples\s*\}\}[ \t]*$", re.MULTILINE)
_ILLUSTRATION_PLACEHOLDER = re.compile(r"<p>\{\{\s*(\w+)\s*\}\}</p>")
_SHORTEST_FENCE = "```"


@dataclass(frozen=True)
class Block:
    """A part of a statement: safe HTML, then the figures that follow it. Several figures make an animation."""

    html: str
    figures: tuple[Figure, ...] = ()


def statement(key: AnswerKey, language: str) -> tuple[Block, ...]:
    """Return the statement in `language`, cut into blocks at its illustrations."""
    file = key.exercise.file_for("prompt", language)
    html = markup.render_file(key.exercise, file, _prompt_with_examples(key, language))
    # Splitting gives some HTML, an illustration's name, more HTML, and so on.
    *pieces, last_html = _ILLUSTRATION_PLACEHOLDER.split(html)
    illustrations = key.teacher_code.illustrations() if pieces else {}
    blocks = []
    for html_before, name in zip(pieces[::2], pieces[1::2], strict=True):
        if name not in illustrations:
            raise _no_illustration(name, file, key.exercise.read(file))
        blocks.append(Block(html_before, illustrations[name]))
    return (*blocks, Block(last_html))


def _no_illustration(name: str, file: str, prompt: str) -> ExerciseError:
    placeholder = re.search(rf"\{{\{{\s*{name}\s*\}}\}}", prompt)
    place = Place.at_offset(file, prompt, placeholder.start()) if placeholder else Place(file)
    return place.error(
        say(
            "The prompt asks for `%(name)s`, which is no illustration of cases.py. "
            "For the shown cases, write `{{ examples }}`.",
            name=name,
        )
    )


def _prompt_with_examples(key: AnswerKey, language: str) -> str:
    """Return the prompt's Markdown, with the shown cases as a block of code in place of `{{ examples }}`."""
    lines = []
    for entry in key.entries:
        if entry.case.shown:
            lines += _example_lines(entry, language)
    fence = _SHORTEST_FENCE
    while any(fence in line for line in lines):
        fence += "`"
    code_block = ["", fence + "pycon", *lines, fence, ""]

    def indented_block(placeholder: re.Match[str]) -> str:
        return "\n".join(placeholder["indent"] + line for line in code_block)

    return _EXAMPLES_PLACEHOLDER.sub(indented_block, key.exercise.prompt(language))


def _example_lines(entry: KeyEntry, language: str) -> list[str]:
    """Write a case as it would look in Python's console. An imported test is shown as it is."""
    code = entry.case.label.split("\n")
    if entry.ledger:
        return code
    if isinstance(entry.expected, str) and "\n" in entry.expected and not _is_continuation(code[-1]):
        # A text of several lines reads better printed than quoted.
        code[-1] = f"print({code[-1]})"
        result = entry.expected[:MAX_EXAMPLE]
    elif entry.expected is None and entry.reference.printed:
        result = ""
    else:
        result = expected_display(entry, MAX_EXAMPLE)
    if entry.case.judged:
        code[-1] += "  # " + say("one of the right answers")[language]
    if entry.case.any_order:
        code[-1] += "  # " + say("in any order")[language]
    typed = [f"... {line}" if _is_continuation(line) else f">>> {line}" for line in code]
    output = entry.reference.printed[:MAX_EXAMPLE] + result
    return typed + output.rstrip("\n").split("\n")


def _is_continuation(line: str) -> bool:
    """Say whether a line of code belongs to a statement that started on an earlier line."""
    return line.startswith((" ", ")", "]", "}"))
