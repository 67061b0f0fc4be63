"""Writes the tests that were lifted out of a solution as files of their own."""

import ast
import re
from collections.abc import Iterable, Sequence

from grader.authoring import pycode
from grader.authoring.importing import statements
from grader.authoring.importing.material import Material
from grader.authoring.importing.own_tests import Split, asserts, checks, is_fixture
from grader.authoring.importing.statements import Statement, bound_by, read_by, with_needs

# The name under which unittest and pytest files import the student's program.
_MODULE = "solution"
_OWN_MODULE_IN_A_PATCH = re.compile(r"""(["'])(?:__main__|\{__name__\})\.""")
_WORDS_OF_CASES = ("hide", "hide_tests", "section", "show", "show_tests", "text")


def cases_file(lines: Iterable[str]) -> str:
    """Return the text of a `cases.py` with these lines, which imports what they use."""
    body = "\n".join(lines)
    called = {node.id for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)}
    return f"from grader.cases import {', '.join(word for word in _WORDS_OF_CASES if word in called)}\n\n{body}"


def literal(text: str) -> str:
    """Write a string as Python code, on several lines if it has several and that changes nothing in it."""
    if "\\" in text or not text.replace("\n", "").isprintable():
        return repr(text)
    if "\n" not in text:
        return repr(text) if '"' in text else f'"{text}"'
    return repr(text) if '"""' in text or text.endswith('"') else f'"""\\\n{text}"""'


def _called_with_arguments(tests: Sequence[Statement]) -> set[str]:
    names = set()
    for node in (node for test in tests for node in ast.walk(test.node)):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), arguments, named) if arguments or named:
                names.add(name)
    return names


def _is_collected(test: Statement, tests: Sequence[Statement]) -> bool:
    """Say whether pytest can run a definition by itself. It cannot if the file calls it by hand, with arguments."""
    node = test.node
    if isinstance(node, pycode.FUNCTIONS):
        return node.name.startswith("test") and node.name not in _called_with_arguments(tests)
    if not isinstance(node, ast.ClassDef):
        return False
    outside = [other for other in tests if not isinstance(other.node, ast.ClassDef)]
    methods = {member.name: member for member in node.body if isinstance(member, pycode.FUNCTIONS)}
    for driver in outside:
        called = {inner.attr for inner in ast.walk(driver.node) if isinstance(inner, ast.Attribute)} & methods.keys()
        has_other_entries = any(not name.startswith("test") and asserts(methods[name]) for name in called)
        if called and (has_other_entries or asserts(driver.node) or "__init__" in methods):
            return False
    return not any(name.startswith("test") for name in methods.keys() & _called_with_arguments(outside))


def _unfolded(step: Statement, script: Sequence[Statement], program_names: set[str]) -> list[Statement]:
    """Return the body of the function that a step such as `main()` calls, so that students read what is tested."""
    functions = [
        other for other in script if other.is_definition and [step.code] == [f"{name}()" for name in other.binds]
    ]
    if len(functions) != 1 or not isinstance(node := functions[0].node, ast.FunctionDef):
        return [step]
    body = statements.body_of(functions[0])
    if isinstance(body[-1].node, ast.Return) and isinstance(body[-1].node.value, ast.Constant):
        del body[-1]
    inner_nodes = (inner for line in body for inner in ast.walk(line.node))
    needs_a_function = any(isinstance(inner, ast.Return | ast.Nonlocal | ast.Global) for inner in inner_nodes)
    hides_a_name = bound_by(body) & (program_names | bound_by(script))
    return [step] if needs_a_function or hides_a_name or node.decorator_list or node.args.args else body


def _script(split: Split, collected: list[Statement], program_names: set[str]) -> str:
    """Return a script of the tests that pytest does not collect, or nothing if there is none."""
    usable = [statement for statement in split.test_side if statement not in collected]
    own_checks = [test for test in split.tests if test not in collected and checks(test.node) and not is_fixture(test)]
    steps = [test for test in split.tests if not test.is_definition]
    checking_steps = [step for step in steps if set(with_needs([step], usable)).intersection(own_checks)]
    called_names = read_by(split.tests)
    uncalled = [
        f"{test.node.name}()"
        for test in own_checks
        if isinstance(test.node, pycode.FUNCTIONS) and not test.node.args.args and test.node.name not in called_names
    ]
    last_steps = statements.of("\n".join(uncalled))
    if not checking_steps + last_steps:
        return ""
    preparations = [step for step in usable if step not in split.tests and not (step.is_definition or step.is_import)]
    wanted = [*checking_steps, *preparations, *last_steps]
    script = with_needs(wanted, [*split.test_side, *last_steps])
    script = [line for step in script for line in _unfolded(step, script, program_names)]
    # A function that was unfolded is no longer needed.
    return statements.joined(with_needs([step for step in script if not step.is_definition], script))


def _suite(split: Split, collected: list[Statement], program_names: set[str]) -> str:
    """Return a file for pytest, which imports from the student's program the names that it uses."""
    usable = [statement for statement in split.test_side if statement.is_definition or statement not in split.tests]
    found_by_name = [
        statement
        for statement in usable
        if is_fixture(statement) or re.fullmatch(r"(?i)pytestmark|(setup|teardown)_?\w+", "".join(statement.binds))
    ]
    kept = with_needs([*collected, *found_by_name], usable)
    futures = [statement for statement in kept if "__future__" in statement.code]
    imported = sorted((read_by(kept) & program_names) - bound_by(kept))
    own_import = statements.of(f"from {_MODULE} import {', '.join(imported)}" if imported else "")
    text = statements.joined([*futures, *own_import, *(statement for statement in kept if statement not in futures)])
    helpers = bound_by(statement for statement in kept if statement.is_definition and statement not in collected)
    for name in sorted(name for name in helpers if name.lower().startswith("test")):
        text += f"\n{name}.__test__ = False  # The tests call it themselves."
    return _OWN_MODULE_IN_A_PATCH.sub(rf"\1{_MODULE}.", text)


def add(material: Material, split: Split, program_names: set[str], *, are_shown: bool = True) -> list[str]:
    """Put the tests of `split` in `material`, and return the lines of `cases.py` that declare them."""
    declare, stem = ("show_tests", "public") if are_shown else ("hide_tests", "secret")
    collected = [test for test in split.tests if _is_collected(test, split.tests) and not is_fixture(test)]
    lines = []
    if script := _script(split, collected, program_names):
        material.texts[f"{stem}_tests.py"] = script
        lines.append(f'{declare}("{stem}_tests.py")')
    if collected:
        material.texts[f"test_{stem}.py"] = _suite(split, collected, program_names)
        lines.append(f'{declare}("test_{stem}.py", module="{_MODULE}")')
    return lines
