"""A single Python file that holds a solution and its own tests: assertions, doctest, unittest or pytest."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.authoring import pycode
from grader.authoring.importing import docstrings, lifted_tests, own_tests, prose, statements, untested
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.authoring.importing.statements import Statement, bound_by, read_by
from grader.exercise.model import ExerciseError, imported_names
from grader.i18n import say
from grader.sandbox.protocol import Sandbox

_LOOKS_TESTED = re.compile(r"(?m)^\s*(?:\"\"\"|''')?>>>|\bassert|\bpytest\.raises\b")
# A shebang, a declared encoding, an editor's mark, or a line of dashes.
_NO_WORDS = re.compile(r"#!|#.*coding[:=]|#\s*%%|#\W*$|#\s*(?:type|pylint|noqa|ruff)\b")
_LONGEST_TITLE = 70
# Spyder starts each new file with these lines.
_DATE_OF_CREATION = re.compile(r"(?m)^Created on \w+ \w+ +\d+ [\d:]+ \d+ *$")
_AUTHOR = re.compile(r"(?m)^@author *: *(.*)$")


def _words_of_comments(comments: str) -> str:
    lines = ["" if _NO_WORDS.match(line) else line.strip("#").rstrip() for line in comments.split("\n")]
    return textwrap.dedent("\n".join(lines)).strip()


def _words_of(step: Statement) -> str:
    """Return what a definition or a lone text says, with the comments above it."""
    text = docstrings.lone_text(step.node)
    words = docstrings.words_of(inspect.cleandoc(str(text.value))) if text else docstrings.of_definition(step.node)
    return f"{_words_of_comments(step.comments)}\n\n{words}".strip()


def _take_introduction(steps: list[Statement]) -> tuple[str, list[Statement]]:
    """Return the words of the comments and of the docstring that open a file, and the rest of the file."""
    if not steps:
        return "", []
    introduction = _words_of_comments(steps[0].comments)
    if docstrings.lone_text(steps[0].node):
        return _words_of(steps[0]), steps[1:]
    return introduction, [replace(steps[0], comments=""), *steps[1:]]


def _take_title(material: Material, introduction: str) -> str:
    """A short first paragraph that others follow is the title. Return the rest."""
    introduction = _AUTHOR.sub("", _DATE_OF_CREATION.sub("", introduction)).strip()
    heading = re.match(rf"([^\n#]{{1,{_LONGEST_TITLE}}})\n(?:[=-]{{3,}}\n|\n)", introduction)
    if not heading:
        return prose.take_heading(material, introduction)
    material.title = heading[1].rstrip(" .:")
    return introduction[heading.end() :]


def _given(solution: Sequence[Statement], tested_names: set[str]) -> list[Statement]:
    """Return the constants that both the solution and the tests read. The student must be given them."""
    definitions = [statement for statement in solution if statement.is_definition]
    if not definitions:
        return []
    nodes = (node for definition in definitions for node in ast.walk(definition.node))
    rebound_names = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    needed = statements.with_needs(definitions, solution)
    variables = bound_by(statement for statement in needed if not (statement.is_definition or statement.is_import))
    given: set[Statement] = set()
    for name in (variables & tested_names) - rebound_names:
        needs = statements.with_needs([statement for statement in solution if name in statement.changes], solution)
        if not any(statement.is_definition for statement in needs):
            given.update(needs)
    return [statement for statement in solution if statement in given]


def add_code(
    sandbox: Sandbox,
    material: Material,
    collection: Collection,
    path: Path,
    steps: list[Statement],
    examples: list[str],
) -> None:
    """Fill `material` with the solution and the tests that are in `steps`, and with the docstrings' `examples`."""
    split = own_tests.split(steps)
    if not any(not statement.is_import for statement in split.solution):
        raise ExerciseError(say("It has no solution."))
    given = _given(split.solution, read_by(split.test_side) | docstrings.names_read(examples))
    solution = [statement for statement in split.solution if statement.is_import or statement not in given]
    preamble = [material.texts.get("preamble.py", ""), statements.joined(given)]
    material.texts["preamble.py"] = "\n\n\n".join(filter(None, preamble))
    material.texts["solution.py"] = docstrings.without_examples(statements.joined(solution))
    program_names = bound_by([*split.solution, *statements.of(preamble[0])])
    shown, hidden = own_tests.by_visibility(split, steps)
    test_lines = lifted_tests.add(material, shown, program_names)
    test_lines += lifted_tests.add(material, hidden, program_names, are_shown=False)
    material.take_neighbours(collection, path.parent, path.stem, "solution")
    example_lines = []
    if examples:
        docstrings.require_agreement(sandbox, material, examples, statements.joined(steps))
        # An example may use the file's imports, and the variables that were left out of the solution.
        context = [step for step in steps if step.is_import or (step.binds and step in split.trials)]
        example_lines = docstrings.cases(sandbox, material, examples, context)
    tried_calls = untested.tried_calls(material, example_lines, split, steps)
    lines = [*example_lines, *tried_calls.values(), *test_lines]
    if not lines:
        raise ExerciseError(say("It has no tests."))
    untested.warn(material, lines)
    material.texts["cases.py"] = lifted_tests.cases_file(lines)
    if left_out := [step for step in split.trials if step not in tried_calls]:
        code = left_out[0].code.split("\n")[0][:100]
        text = say("The lines that only try the solution out were left out, such as `%(what)s`.", what=code)
        material.warnings.append(text)


def _readings(sandbox: Sandbox, collection: Collection, path: Path) -> Iterator[Material]:
    source = collection.text(path)
    examples = docstrings.with_examples(statements.parse(source, collection.place(path)))
    introduction, steps = _take_introduction(statements.of(source))
    material = Material()
    texts = [step for step in steps if docstrings.lone_text(step.node)]
    add_code(sandbox, material, collection, path, [step for step in steps if step not in texts], examples)
    # The comments above a function say what it must do.
    solution_names = pycode.functions_and_classes(material.texts["solution.py"])
    described = [step for step in steps if step in texts or (step.is_definition and step.binds & solution_names)]
    paragraphs = [_take_title(material, introduction), *map(_words_of, described)]
    statement = "\n\n".join(filter(None, paragraphs))
    if author := _AUTHOR.search(introduction):
        material.settings["author"] = author[1].strip()
    if not statement:
        material.warnings.append(say("No statement was found: write one in prompt.md."))
    prose.add(material, "prompt.md", collection, path, statement)
    if "\nshow(" in material.texts["cases.py"] or "public_tests.py" in material.texts:
        material.texts["prompt.md"] += "\n\n{{ examples }}"
    yield material


def _holds_both(source: str) -> bool:
    """Say whether a file has a solution and tests. One that Python cannot read is judged by its looks."""
    if not _LOOKS_TESTED.search(source):
        return False
    try:
        steps = statements.of(source)
        split = own_tests.split(steps)
        has_examples = bool(docstrings.with_examples(statements.parse(source, "")))
    except (ExerciseError, RecursionError, ValueError):
        return bool(re.search(r"(?m)^(?:def|class) (?!test|Test)", source))
    is_written_here = bool(bound_by(step for step in split.solution if not step.is_import) & read_by(split.test_side))
    return has_examples or is_written_here


def find(sandbox: Sandbox, collection: Collection, folder: Path) -> Iterator[Found]:
    sources = {path: collection.glance(path) for path in collection.folders[folder] if path.suffix.lower() == ".py"}
    for path, source in sources.items():
        if _holds_both(source) and not _tests_a_neighbour(path, source, sources):
            yield Found(path, partial(_readings, sandbox, collection, path), (path,))


def _tests_a_neighbour(path: Path, source: str, sources: dict[Path, str]) -> bool:
    """Say whether this is the test file of another module. Its functions are then helpers, and no solution."""
    imports_a_neighbour = any(other.stem in imported_names(source) for other in sources)
    return imports_a_neighbour and bool(re.search(r"^tests?(_|$)|_tests?$", path.stem))
