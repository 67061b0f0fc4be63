"""A statement with `>>>` examples, beside its solution."""

import ast
import copy
import re
import textwrap
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from grader.authoring import pycode
from grader.authoring.importing import example_cases, file_names, places, prose, starters, transcript
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.authoring.importing.transcript import Example
from grader.exercise.model import ExerciseError
from grader.i18n import say
from grader.sandbox.protocol import Sandbox

_HOLE = re.compile(r"\.\.\.|…|\?\?\?|(?i:[àa] compl[ée]ter)")
_DEFINED_NAME = re.compile(r"^\s*(?:def|class) +(\w+)", re.MULTILINE)


def _code_blocks(markdown: str) -> list[str]:
    """Return the fenced blocks that are not transcripts of a console."""
    blocks = (textwrap.dedent(fence[4].replace("\u00a0", " ")) for fence in prose.FENCE.finditer(markdown + "\n"))
    return [block for block in blocks if not re.match(r"\s*>>>", block)]


def _without_trials(solution: str) -> str:
    """Return a correction without the calls that end it, to try it out."""
    statements, lines = pycode.statements(solution), solution.split("\n")
    while len(statements) > 1 and (isinstance(statements[-1][0], ast.Assert) or statements[-1][1].startswith("print(")):
        trial, _ = statements.pop()
        lines = lines[: trial.lineno - 1]
    return "\n".join(lines)


def _is_definition(example: Example) -> bool:
    return isinstance(example.node, pycode.DEFINITIONS)


def _names_used(examples: list[Example]) -> set[str]:
    return {name for example in examples for name in pycode.names(example.node)}


def _starter(statement: str, solution: str, examples: list[Example]) -> str:
    """Return the code that the statement gives to be filled in, and the signatures of what else the examples use."""
    functions = pycode.functions_and_classes(solution)
    to_fill = [block for block in _code_blocks(statement) if functions & set(_DEFINED_NAME.findall(block))]
    others = _names_used(examples) - set(_DEFINED_NAME.findall("\n".join(to_fill)))
    return "\n\n".join(filter(None, [*to_fill, starters.derived(solution, others)]))


def _preamble(solution: str, given: list[Example], examples: list[Example]) -> str:
    """Return the code that the statement gives and the solution takes for granted."""
    nodes = [node for node, _ in pycode.statements(solution)]
    functions, defined = pycode.functions_and_classes(solution), pycode.defined(solution)
    used = {name for node in nodes if isinstance(node, pycode.DEFINITIONS) for name in pycode.names(node)}
    local = {inner.arg for node in nodes for inner in ast.walk(node) if isinstance(inner, ast.arg)}
    local |= {name for node in nodes for inner in getattr(node, "body", ()) for name in pycode.binds(inner)}
    used_anywhere = used | _names_used(examples)
    code_by_name = {}
    for example in given + examples:
        if _is_definition(example):
            needed = used_anywhere
        elif pycode.names(example.node) & functions:
            continue
        else:
            needed = used - local
        for name in sorted(pycode.binds(example.node) & needed - defined):
            code_by_name[name] = example.code
    return "\n\n\n".join(dict.fromkeys(code_by_name.values()))


def add_cases(sandbox: Sandbox, collection: Collection, material: Material, page: Path, statement: str) -> None:
    """Give `material` the examples of `statement` as its cases. `statement` is `page`, or a part of it.

    If it has no preamble or no starter yet, they are made from the code that the statement gives.
    """
    solution = material.texts["solution.py"]
    sources = example_cases.Sources(
        in_statement=partial(places.source_of, collection, [page], statement),
        in_solution=partial(places.source_of, collection, material.origins.get("solution.py", [page]), solution),
    )
    console = transcript.read(statement)
    for line in console.unreadable_lines:
        material.warnings.append(
            sources.in_statement(line).problem(say("This example is not Python, and is left out."))
        )
    given = [step for block in _code_blocks(statement) for step in transcript.from_code(block)]
    given = [step for step in given if not _HOLE.search(step.code)]
    examples = console.examples
    if not examples:
        assertions = [step for line in re.findall(r"(?m)^assert .*", statement) for step in transcript.from_code(line)]
        examples = [step for step in given if not _is_definition(step) and not step.want] + assertions
    starter = material.texts.get("starter.py", "").strip() or _starter(statement, solution, examples)
    material.texts["starter.py"] = starter
    material.texts["preamble.py"] = material.texts.get("preamble.py") or _preamble(solution, given, examples)
    material.origins.setdefault("preamble.py", [page])
    material.origins["cases.py"] = [page]
    to_assign = {name for name, value in re.findall(r"(?m)^(\w+) *=(.*)", starter) if _HOLE.search(value)}
    around = [*(step for step in given if step not in examples), *transcript.from_code(solution)]
    context = [
        step
        for step in around
        if not _is_definition(step) and not step.want and not pycode.binds(step.node) & to_assign
    ]
    example_cases.write(sandbox, material, sources, context, examples)


def _solutions(material: Material, collection: Collection, answer: Path) -> list[str]:
    """Return the programs that a correction may mean. A page with words or several programs becomes the remarks."""
    correction = collection.text(answer)
    if answer.suffix != ".md":
        return [correction] if correction.strip() else []
    blocks = [block for block in _code_blocks(correction) if pycode.defined(block) or "def " in block]
    if prose.blanked(correction + "\n").strip() or len(blocks) > 1:
        prose.add(material, "remarks.md", collection, answer, correction)
    return [blocks[0], "\n\n".join(blocks), *blocks[1:]] if blocks else []


def _readings(
    sandbox: Sandbox, collection: Collection, page: Path, answer: Path, starter: Path | None
) -> Iterator[Material]:
    base, statement = Material(origins={"solution.py": [answer]}), collection.text(page)
    prose.add(base, "prompt.md", collection, page, prose.take_heading(base, statement))
    if starter:
        base.take("starter.py", collection, starter)
    solutions = _solutions(base, collection, answer)
    if not solutions:
        raise collection.place(answer).error(say("It has no solution."))
    failures = []
    for solution in dict.fromkeys(map(_without_trials, solutions)):
        material = copy.deepcopy(base)
        material.texts["solution.py"] = solution
        material.take_neighbours(collection, answer.parent, answer.stem)
        try:
            add_cases(sandbox, collection, material, page, statement)
        except ExerciseError as error:
            failures.append(error)
            continue
        called = sorted(pycode.defined(solution) & set(re.findall(r"(\w+)\(", material.texts["cases.py"])))
        material.title = material.title or ", ".join(called[:3])
        yield material
    if failures:
        raise failures[0]


def _answers_for(collection: Collection, page: Path) -> list[Path]:
    """Return the files that are named as the solution of `page`, the likeliest first."""
    folder, label = page.parent, file_names.label(page)
    namesakes = [path for path in collection.folders[folder] if file_names.label(path) == label]
    answers = sorted(filter(file_names.is_solution, namesakes), key=lambda path: path.suffix != ".py")
    # A series may keep its solutions in a folder of their own.
    for other, paths in collection.folders.items():
        if other != folder and other.parent in (folder, folder.parent) and file_names.says_solution(other.name):
            answers += [path for path in paths if path.suffix in (".py", ".md") and file_names.label(path) == label]
    return answers


def _namesake_script(collection: Collection, page: Path) -> Path | None:
    """Return the script that has a page's name, and does not say that it is a solution."""
    label = file_names.label(page)
    scripts = [path for path in collection.folders[page.parent] if path.suffix == ".py"]
    namesakes = [path for path in scripts if label and file_names.label(path) == label]
    plain = [path for path in namesakes if not file_names.is_solution(path) and not file_names.is_test(path)]
    return collection.first(page.with_suffix(".py"), *plain)


def _only_answer(paths: list[Path], page: Path) -> Path | None:
    """Return the solution of a folder's only statement, where their names do not match."""
    label = file_names.label(page)
    other_labels = {file_names.label(path) for path in paths if file_names.is_page(path)} - {label, ""}
    other_labels -= {file_names.label(path) for path in paths if path.suffix == ".md" and file_names.is_solution(path)}
    free = [path for path in paths if file_names.label(path) not in other_labels]
    if file_names.is_numbered(page.stem):
        free = [path for path in free if not file_names.is_numbered(path.stem)]
    answers = sorted(filter(file_names.is_solution, free), key=lambda path: path.suffix != ".py")
    scripts = [path for path in free if path.suffix == ".py"]
    if not answers and len(scripts) == 1 and file_names.is_statement(page):
        return scripts[0]
    return next(iter(answers), None)


def find(sandbox: Sandbox, collection: Collection, folder: Path) -> Iterator[Found]:
    paths = collection.folders[folder]
    pages = [path for path in paths if file_names.is_page(path) and not file_names.is_solution(path)]
    statements = [page for page in pages if ">>>" in collection.glance(page)]
    if not statements and any(map(file_names.is_solution, paths)):
        statements = list(filter(file_names.is_statement, pages))[:1]  # Its examples may be assertions.
    for page in statements:
        script = _namesake_script(collection, page)
        answer = collection.first(*_answers_for(collection, page)) or script
        if not answer and len(statements) == 1:
            answer = _only_answer(paths, page)
        if answer:
            # Beside a solution, the script that has the statement's name is the starter.
            starter = script if script != answer else None
            readings = partial(_readings, sandbox, collection, page, answer, starter)
            yield Found(page if len(statements) > 1 else folder, readings, (page, answer, *filter(None, [starter])))
