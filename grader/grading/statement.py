"""Builds an exercise's statement: its prompt, with the reference's results as examples, and its illustrations."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from grader.exercise import markup
from grader.exercise.problems import ExerciseError, Place
from grader.grading import pictures, shown_tables
from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.feedback import expected_display
from grader.grading.questions import placing
from grader.grading.questions.model import Question
from grader.grading.report import Figure, Table
from grader.i18n import say
from grader.sandbox.values import DataTable

MAX_EXAMPLE = 600
MAX_PICTURED_EXAMPLES = 3
MAX_FIGURES_OF_EXAMPLE = 2

# The line `{{ examples }}` in the prompt's Markdown, and a paragraph `{{ name }}` in its HTML.
_EXAMPLES_PLACEHOLDER = re.compile(r"^(?P<indent>[ \t]*)\{\{\s*examples\s*\}\}[ \t]*$", re.MULTILINE)
_DATABASE_PLACEHOLDER = re.compile(r"^[ \t]*\{\{\s*database\s*\}\}[ \t]*$", re.MULTILINE)
_ILLUSTRATION_PLACEHOLDER = re.compile(r"<p>\{\{\s*(\w+)\s*\}\}</p>")
_SHORTEST_FENCE = "```"
# It starts the placeholder of an example's pictures. No illustration has such a name, since none starts with a digit.
_PICTURES_OF_EXAMPLE = "0example"


@dataclass(frozen=True)
class SchemaColumn:
    name: str
    # Its type and its constraints, other than keys.
    declaration: str
    is_in_primary_key: bool
    # The columns to which it refers, as in `livre.id`.
    references: tuple[str, ...]


@dataclass(frozen=True)
class SchemaTable:
    """One table of an SQL exercise's database."""

    name: str
    columns: tuple[SchemaColumn, ...]
    first_rows: Table


@dataclass(frozen=True)
class Block:
    """A part of a statement: safe HTML, then the figures that follow it. Several figures make an animation.

    A block may end inside a list or an admonition, which a later one closes. So a page must not wrap each block.
    """

    html: str
    figures: tuple[Figure, ...] = ()
    tables: tuple[Table, ...] = ()
    schema: tuple[SchemaTable, ...] = ()
    # The question that stands after the HTML.
    question: Question | None = None


def statement(key: AnswerKey, language: str) -> tuple[Block, ...]:
    """Return the statement in `language`, cut into blocks at its illustrations and its questions."""
    file = key.exercise.file_for("prompt", language)
    markdown, own_blocks = (_parts_for_sql if key.exercise.is_sql else _parts_for_python)(key, language)
    question_keys = key.teacher_code.questions
    questions = {question_key.question.name: question_key.question for question_key in question_keys}
    if questions:
        html = placing.render(key.exercise, file, markdown, question_keys)
    else:
        html = markup.render_file(key.exercise, file, markdown)
    # Splitting gives some HTML, a placeholder's name, more HTML, and so on.
    *pieces, last_html = _ILLUSTRATION_PLACEHOLDER.split(html)
    illustrations = key.teacher_code.illustrations() if set(pieces[1::2]) - {*own_blocks, *questions} else {}
    blocks = []
    for html_before, name in zip(pieces[::2], pieces[1::2], strict=True):
        if name in own_blocks:
            blocks += [Block(html_before), *own_blocks[name]]
        elif name in questions:
            blocks.append(Block(html_before, question=questions[name]))
        elif name in illustrations:
            blocks.append(Block(html_before, illustrations[name]))
        else:
            raise _no_illustration(name, file, key.exercise.read(file))
    return (*blocks, Block(last_html))


def _parts_for_python(key: AnswerKey, language: str) -> tuple[str, dict[str, list[Block]]]:
    """Return the prompt's Markdown with its examples, and the blocks for each placeholder that these add."""
    shown = [entry for entry in key.entries if entry.case.shown]
    pictured = [entry for entry in shown if pictures.has_pictures(entry) or _is_table(entry)][:MAX_PICTURED_EXAMPLES]
    prompt = key.exercise.prompt(language)
    if not _EXAMPLES_PLACEHOLDER.search(prompt):
        return prompt, {}
    if not key.entries:
        return _with_examples(prompt, []), {}
    own_blocks = {}
    for entry in pictured:
        figures = pictures.of_reference(key, entry)[:MAX_FIGURES_OF_EXAMPLE]
        blocks = [Block("", (figure,)) for figure in figures]
        if _is_table(entry):
            blocks.append(Block("", tables=(shown_tables.shown(entry.expected, say("Expected")),)))
        own_blocks[_name_of_pictures(entry)] = blocks
    return _with_examples(prompt, _examples(shown, own_blocks.keys(), language)), own_blocks


def _parts_for_sql(key: AnswerKey, language: str) -> tuple[str, dict[str, list[Block]]]:
    """The database stands where the prompt has `{{ database }}`, or else before the examples, or else at the end."""
    from grader.grading.sql import statement

    prompt = key.exercise.prompt(language)
    database = [] if _DATABASE_PLACEHOLDER.search(prompt) else ["", "{{ database }}"]
    if _EXAMPLES_PLACEHOLDER.search(prompt):
        prompt = _with_examples(prompt, [*database, "", "{{ examples }}", ""])
    else:
        prompt = "\n".join([prompt, *database])
    prompt = _DATABASE_PLACEHOLDER.sub(r"\n\g<0>\n", prompt)
    return prompt, {"database": statement.database(key), "examples": statement.examples(key, language)}


def _no_illustration(name: str, file: str, prompt: str) -> ExerciseError:
    placeholder = re.search(rf"\{{\{{\s*{name}\s*\}}\}}", prompt)
    place = Place.at_offset(file, prompt, placeholder.start()) if placeholder else Place(file)
    return place.error(
        say(
            "The prompt asks for `%(name)s`, which is no question and no illustration of cases.py. "
            "For the shown cases, write `{{ examples }}`.",
            name=name,
        )
    )


def _is_table(entry: KeyEntry) -> bool:
    return isinstance(entry.expected, DataTable)


def _name_of_pictures(entry: KeyEntry) -> str:
    return f"{_PICTURES_OF_EXAMPLE}{entry.case.number}"


def _examples(shown: list[KeyEntry], pictured: Collection[str], language: str) -> list[str]:
    """Return the shown cases as lines of Markdown: a block of code, cut after each case that has its pictures."""
    markdown: list[str] = []
    code: list[str] = []
    for entry in shown:
        name = _name_of_pictures(entry)
        code += _example_lines(entry, language, has_table=name in pictured and _is_table(entry))
        if name in pictured:
            markdown += [*code_block(code), "{{ " + name + " }}", ""]
            code = []
    if code or not markdown:
        markdown += code_block(code)
    return markdown


def code_block(lines: list[str], language: str = "pycon") -> list[str]:
    fence = _SHORTEST_FENCE
    while any(fence in line for line in lines):
        fence += "`"
    return ["", fence + language, *lines, fence, ""]


def _with_examples(prompt: str, examples: list[str]) -> str:
    """Return a prompt's Markdown, with these lines in place of `{{ examples }}`."""

    def indented(placeholder: re.Match[str]) -> str:
        return "\n".join(placeholder["indent"] + line for line in examples)

    return _EXAMPLES_PLACEHOLDER.sub(indented, prompt)


def _example_lines(entry: KeyEntry, language: str, *, has_table: bool) -> list[str]:
    """Write a case as it would look in Python's console. An imported test is shown as it is."""
    code = entry.case.label.split("\n")
    if entry.ledger:
        return code
    if isinstance(entry.expected, str) and "\n" in entry.expected and not _is_continuation(code[-1]):
        # A text of several lines reads better printed than quoted.
        code[-1] = f"print({code[-1]})"
        result = entry.expected[:MAX_EXAMPLE]
    elif has_table or (entry.expected is None and (entry.reference.printed or pictures.has_pictures(entry))):
        result = ""
    else:
        result = expected_display(entry, MAX_EXAMPLE)
    if entry.case.judged:
        code[-1] += "  # " + say("one of the right answers")[language]
    if entry.case.any_order:
        code[-1] += "  # " + say("in any order")[language]
    typed = [f"... {line}" if _is_continuation(line) else f">>> {line}" for line in code]
    output = entry.reference.printed[:MAX_EXAMPLE] + result
    return typed + (output.rstrip("\n").split("\n") if output else [])


def _is_continuation(line: str) -> bool:
    """Say whether a line of code belongs to a statement that started on an earlier line."""
    return line.startswith((" ", ")", "]", "}"))
