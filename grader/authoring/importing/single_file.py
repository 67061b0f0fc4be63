"""A single Python file that holds a solution and its own tests: assertions, doctest, unittest or pytest."""

import ast
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.authoring.importing import docstrings, lifted_tests, own_tests, prose, statements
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


def _words_of_comments(comments: str) -> str:
    lines = ["" if _NO_WORDS.match(line) else line.strip("#").rstrip() for line in comments.split("\n")]
    return textwrap.dedent("\n".join(lines)).strip()


def _take_introduction(steps: list[Statement]) -> tuple[str, list[Statement]]:
    """Return the words of the comments and of the docstring that open a file, and the rest of the file."""
    if not steps:
        return "", []
    introduction = _words_of_comments(steps[0].comments)
    match steps[0].node:
        case ast.Expr(ast.Constant(str())):
            docstring = ast.get_docstring(ast.Module([steps[0].node], [])) or ""
            return f"{introduction}\n\n{docstrings.words_of(docstring)}".strip(), steps[1:]
    return introduction, [replace(steps[0], comments=""), *steps[1:]]


def _take_title(material: Material, introduction: str) -> str:
    """A short first paragraph that others follow is the title. Return the rest."""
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
    variables = bound_by(statement for statement in solution if not (statement.is_definition or statement.is_import))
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
    test_lines = lifted_tests.add(material, split, bound_by([*split.solution, *statements.of(preamble[0])]))
    material.take_neighbours(collection, path.parent, path.stem, "solution")
    example_lines = []
    if examples:
        docstrings.require_agreement(sandbox, material, examples, statements.joined(steps))
        # An example may use the file's imports, and the variables that were left out of the solution.
        context = [step for step in steps if step.is_import or (step.binds and step in split.trials)]
        example_lines = docstrings.cases(sandbox, material, examples, context)
    if not example_lines + test_lines:
        raise ExerciseError(say("It has no tests."))
    material.texts["cases.py"] = lifted_tests.cases_file([*example_lines, *test_lines])
    if split.trials:
        code = split.trials[0].code.split("\n")[0][:100]
        text = say("The lines that only try the solution out were left out, such as `%(what)s`.", what=code)
        material.warnings.append(text)


def _readings(sandbox: Sandbox, collection: Collection, path: Path) -> Iterator[Material]:
    source = collection.text(path)
    examples = docstrings.with_examples(statements.parse(source, collection.place(path)))
    introduction, steps = _take_introduction(statements.of(source))
    material = Material()
    add_code(sandbox, material, collection, path, steps, examples)
    solution = material.texts["solution.py"]
    # The comments above a function say what it must do.
    comments = [_words_of_comments(step.comments) for step in statements.of(solution) if step.is_definition]
    paragraphs = [_take_title(material, introduction), *comments, docstrings.of_definitions(solution)]
    statement = "\n\n".join(filter(None, paragraphs))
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
