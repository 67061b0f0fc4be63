"""Jupyter notebooks: a statement with its solution, nbgrader's, or one that holds a solution and its tests."""

import ast
import contextlib
import copy
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from anyascii import anyascii

from grader.authoring import pycode
from grader.authoring.importing import (
    docstrings,
    lifted_tests,
    nbgrader,
    notebook_files,
    own_tests,
    prose,
    single_file,
    statements,
    untested,
)
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.authoring.importing.notebook_files import Notebook
from grader.authoring.importing.own_tests import Split
from grader.authoring.importing.statements import Statement, bound_by, read_by
from grader.exercise.archives import MAX_ZIPPED
from grader.exercise.model import ExerciseError
from grader.i18n import say
from grader.sandbox.protocol import Sandbox

_SOLUTION_WORD = re.compile(r"solutions?|sol|solved|answers?|corr|corrigee?s?|corrections?|prof|teacher")
_STATEMENT_WORD = re.compile(r"challenges?|enonces?|sujets?|statements?|questions?|eleves?|students?")
_LINK_INSIDE_THE_PAGE = re.compile(r"(?m)^[ \t]*[*-] \[[^]]*\]\(#[^)]*\)[ \t]*$\n?")
_EMPTY_HEADING = re.compile(r"(?m)^(#+) .*\n\s*(?=^(?!\1#)#+ |\Z)")


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z]+|\d+", anyascii(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)).lower())


def _is_solution(path: Path) -> bool:
    """Say whether a notebook's name, or else the name of its folder, calls it a solution."""
    is_in_solutions = all(map(_SOLUTION_WORD.fullmatch, _words(path.parent.name) or [""]))
    return is_in_solutions or any(map(_SOLUTION_WORD.fullmatch, _words(path.stem)))


def _subject(path: Path) -> tuple[Path, tuple[str, ...]]:
    """Return what a statement and its solution have in common: a folder, and a name without the word for either."""

    def own_words(name: str) -> tuple[str, ...]:
        return tuple(
            word for word in _words(name) if not (_SOLUTION_WORD.fullmatch(word) or _STATEMENT_WORD.fullmatch(word))
        )

    return (path.parent if own_words(path.parent.name) else path.parent.parent), own_words(path.stem)


def _partner(collection: Collection, path: Path) -> Path | None:
    """Return the solution of a statement, or the statement of a solution. A solution may be a Python file."""
    subject = _subject(path)
    nearby = [
        other
        for folder, paths in collection.folders.items()
        if subject[0] in (folder, folder.parent)
        for other in paths
    ]
    for suffix in (".ipynb",) if _is_solution(path) else (".ipynb", ".py"):
        for other in nearby:
            if (
                other.suffix.lower() == suffix
                and _subject(other) == subject
                and _is_solution(other) != _is_solution(path)
            ):
                return other
    return None


def _add_statement(material: Material, collection: Collection, notebook: Notebook, solution: Path | None) -> None:
    """Write the prompt. It loses its table of contents, and the paragraphs that link to the solution."""
    paragraphs = "\n\n".join(notebook.texts).split("\n\n")
    text = "\n\n".join(paragraph for paragraph in paragraphs if not solution or solution.name not in paragraph)
    text = prose.take_heading(material, _LINK_INSIDE_THE_PAGE.sub("", text))
    subheading = re.search(r"(?m)^## +(?:Probl[eè]me? *: *)?(.+)", text)
    if subheading and "notebook" in material.title.lower():
        material.title = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", subheading[1]).split(". ")[0].rstrip(". ")
        text = text.replace(subheading[0], subheading[1])
    for heading in reversed(list(_EMPTY_HEADING.finditer(text + "\n"))):
        if prose.blanked(text)[heading.start()] == "#":
            text = text[: heading.start()] + text[heading.end() :]
    if not text.strip():
        material.warnings.append(say("No statement was found: write one in prompt.md."))
    prose.add(material, "prompt.md", collection, notebook.path, text)


def _steps(material: Material, notebook: Notebook) -> list[Statement]:
    """Return a solution's code. A cell that is not Python is left out, unless it seems to define or to test."""
    steps = []
    for cell in notebook.code_cells:
        if pycode.parsed(cell.source) or re.search(r"(?m)^\s*(def|class|assert)\b", cell.source):
            steps += statements.of(cell.source, cell.place)
        else:
            material.warnings.append(say("A cell that is not Python was left out (%(place)s).", place=cell.place))
    return steps


def _steps_with_holes(notebook: Notebook) -> list[Statement]:
    """Return a statement's code. A cell that is still to be filled may not be Python yet, up to its tests."""
    steps = []
    for cell in notebook.code_cells:
        starts = [line.start() for line in re.finditer(r"(?m)^\S|\A|\Z", cell.source)]
        start = next(start for start in starts if pycode.parsed(cell.source[start:]))
        own_steps = statements.of(cell.source[start:])
        if start and not any(own_tests.asserts(step.node) for step in own_steps):
            own_steps = []
        unreadable = (cell.source[:start] if own_steps else cell.source).strip("\n")
        steps += [Statement(ast.Pass(), unreadable)] if unreadable else []
        steps += own_steps
    return steps


def _asked_variables(statement_steps: Sequence[Statement], solution_steps: Sequence[Statement]) -> set[str]:
    """Return the variables that the statement leaves open and that the solution sets. They are part of the work."""
    in_statement = {ast.dump(step.node) for step in statement_steps}
    in_solution = {ast.dump(step.node) for step in solution_steps}
    open_names = read_by(statement_steps) - bound_by(statement_steps)
    for step in statement_steps:
        if isinstance(step.node, ast.Pass):  # This is a cell that is not Python yet.
            open_names.update(re.findall(r"(?m)^(\w+) *=", step.code))
        elif not step.is_definition and ast.dump(step.node) not in in_solution:
            open_names |= step.binds
    answers = [step for step in solution_steps if ast.dump(step.node) not in in_statement]
    return open_names & bound_by(step for step in answers if not (step.is_import or step.is_guarded))


def _optional_names(tests: Sequence[Statement]) -> set[str]:
    """Return the names that the tests can do without, since they catch the NameError."""
    attempts = [node for test in tests for node in ast.walk(test.node) if isinstance(node, ast.Try)]
    forgiven = [node for node in attempts if any("NameError" in pycode.names(handler) for handler in node.handlers)]
    return {name for node in forgiven for name in pycode.names(node)}


def _reference(answered: Split, starter: str) -> list[Statement]:
    """Return the solution, less the other ways to solve it that the statement does not ask for."""
    unasked = _optional_names(answered.tests) - set(re.findall(r"\w+", starter))
    wanted = [step for step in answered.solution if not (step.is_definition and step.binds <= unasked)]
    return statements.with_needs(wanted, answered.solution)


def _assertions(split: Split) -> set[str]:
    return {ast.dump(node) for test in split.tests for node in ast.walk(test.node) if own_tests.is_assertion(node)}


def _choices_of_tests(stated: Split, answered: Split) -> list[tuple[Split | None, Split | None]]:
    """Return the tests to show and those to hide, the most faithful choice first."""
    public, private = _assertions(stated), _assertions(answered)
    if not public:
        return [(None, answered)] if private else [(None, None)]
    if not private:
        return [(stated, None)]
    if private - public:
        return [(stated, answered), (answered, None)]
    return [(stated, None), (answered, None)] if public - private else [(answered, None), (stated, None)]


def _example_lines(sandbox: Sandbox, base: Material, stated_notebook: Notebook, steps: list[Statement]) -> list[str]:
    """Return cases for the examples in the docstrings of a solution or of its statement."""
    starter_tree = pycode.tree_of(base.texts["starter.py"])
    solution_tree = ast.Module([step.node for step in steps], [])
    examples = docstrings.with_examples(starter_tree) or docstrings.with_examples(solution_tree)
    examples += [
        re.sub(r"(?m)^\s*```.*", "", text) for text in stated_notebook.texts if re.search(r"(?m)^\s*>>> ", text)
    ]
    if not examples:
        return []
    docstrings.require_agreement(sandbox, base, examples, statements.joined(steps))
    return docstrings.cases(sandbox, base, examples, [step for step in steps if step.is_import])


def _of_pair(sandbox: Sandbox, collection: Collection, statement: Notebook, solution: Notebook) -> Iterator[Material]:
    base = notebook_files.material_of(statement, solution)
    _add_statement(base, collection, statement, solution.path)
    explanations = [text for text in solution.texts if text not in statement.texts and not re.fullmatch("# .*", text)]
    prose.add(base, "remarks.md", collection, solution.path, _LINK_INSIDE_THE_PAGE.sub("", "\n\n".join(explanations)))
    statement_steps, solution_steps = _steps_with_holes(statement), _steps(base, solution)
    asked = _asked_variables(statement_steps, solution_steps)
    answered = own_tests.split(solution_steps, asked)
    stated = own_tests.split(statement_steps, asked | bound_by(answered.solution), bound_by(answered.solution))
    starter = statements.joined(stated.solution)
    reference = _reference(answered, starter)
    if all(step.is_import for step in reference):
        raise ExerciseError(say("It has no solution."))
    base.texts["starter.py"] = starter if any(step.binds or "def " in step.code for step in stated.solution) else ""
    base.texts["solution.py"] = statements.joined(reference)
    base.take_neighbours(collection, solution.path.parent, "solution")
    program_names = bound_by([*reference, *statements.of(base.texts["preamble.py"], "%run")])
    example_lines = _example_lines(sandbox, base, statement, solution_steps)
    for shown, hidden in _choices_of_tests(stated, answered):
        material = copy.deepcopy(base)
        lines = list(example_lines)
        if shown:
            lines += lifted_tests.add(material, shown, program_names)
        if hidden:
            lines += lifted_tests.add(material, hidden, program_names, are_shown=False)
        if shown is answered and _assertions(stated) - _assertions(answered):
            material.warnings.append(say("The solution fails the statement's tests, so its own tests were taken."))
        lines += untested.tried_calls(material, lines, answered, solution_steps).values()
        if not lines:
            raise ExerciseError(say("It has no tests."))
        untested.warn(material, lines)
        material.texts["cases.py"] = lifted_tests.cases_file(lines)
        material.take_neighbours(collection, solution.path.parent, "solution")
        yield material


def _alone(sandbox: Sandbox, collection: Collection, notebook: Notebook) -> Iterator[Material]:
    """Read a notebook that has no partner. It must hold a solution and its tests."""
    code = "\n".join(cell.source for cell in notebook.code_cells)
    has_only_stubs = bool(pycode.functions_and_classes(code)) and "def " in code and not pycode.hollow(code)
    if has_only_stubs or any(map(_STATEMENT_WORD.fullmatch, _words(notebook.path.stem))):
        raise ExerciseError(say("Its solution notebook is missing. Import both, in one folder or one zip."))
    material = notebook_files.material_of(notebook)
    _add_statement(material, collection, notebook, None)
    steps = _steps(material, notebook)
    examples = docstrings.with_examples(ast.Module([step.node for step in steps], []))
    single_file.add_code(sandbox, material, collection, notebook.path, steps, examples)
    yield material


def _readings(sandbox: Sandbox, collection: Collection, path: Path, solution_path: Path | None) -> Iterator[Material]:
    solution = notebook_files.read(collection, solution_path or path)
    if nbgrader.is_assignment(solution):
        return nbgrader.readings(collection, solution)
    if solution_path:
        return _of_pair(sandbox, collection, notebook_files.read(collection, path), solution)
    return _alone(sandbox, collection, solution)


def _named_files(collection: Collection, path: Path) -> list[Path]:
    """Return the Python files that a notebook writes, runs or loads."""
    with contextlib.suppress(ExerciseError, OSError):
        text = collection.content(path, MAX_ZIPPED).decode(errors="replace")
        names = re.findall(r"%(?:writefile|run|load) (?:-\w+ )*([\w./-]+\.py)", text)
        return [file.resolve() for name in names if collection.has(file := path.parent / name)]
    return []


def find(sandbox: Sandbox, collection: Collection, folder: Path) -> Iterator[Found]:
    for path in (path for path in collection.folders[folder] if path.suffix.lower() == ".ipynb"):
        partner = _partner(collection, path)
        if partner and _is_solution(path):
            continue  # It is found with its statement.
        # Several notebooks may share these: one solution for two statements, or a file that they all write or run.
        shared = [partner] if partner else []
        shared += [file for own in (path, *shared) for file in _named_files(collection, own)]
        yield Found(path, partial(_readings, sandbox, collection, path, partner), (path,), tuple(shared))
