"""Finds usual mistakes in a student's tests by reading them. Nothing is run, so nothing here tells of a program."""

import ast
from collections.abc import Collection, Mapping

from grader.i18n import Text, say
from grader.sandbox.guest.modules import SCHOOL
from grader.sandbox.guest.student_tests import plain_pytest
from grader.sandbox.runtimes import Runtime

_MAX_NAME = 60


def missing_pytest_tool(tree: ast.Module) -> Text | None:
    """Say what the tests need of the real pytest, which they do not get."""
    for node in ast.walk(tree):
        if tool := _missing_tool(node):
            return say(
                "`pytest.%(tool)s` is not available here. "
                "Tests may use `pytest.raises`, `pytest.approx`, `pytest.fail` and `pytest.mark.parametrize`.",
                tool=tool[:_MAX_NAME],
            )
    return None


def advice(tree: ast.Module, visible_names: Mapping[str, Collection[str]], modules: Collection[str]) -> Text | None:
    """Say what may keep tests from earning their points. `modules` are the exercise's own."""
    program_names = {name for names in visible_names.values() for name in names}
    return _unknown_import(tree, {*visible_names, *modules}) or _redefinition(tree, program_names) or _never_run(tree)


def _never_run(tree: ast.Module) -> Text | None:
    """Point out a test that expects a fixture of pytest's, such as `capsys`."""
    used_names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and _waits_for_fixtures(node) and node.name not in used_names:
            return say(
                "`%(name)s` never runs, since nothing gives it its parameters. Remove them, or call it yourself.",
                name=node.name[:_MAX_NAME],
            )
    return None


def _missing_tool(node: ast.AST) -> str | None:
    pytest = plain_pytest.module()
    match node:
        case ast.Attribute(ast.Name("pytest"), tool) if not hasattr(pytest, tool):
            return tool
        case ast.Attribute(ast.Attribute(ast.Name("pytest"), "mark"), mark) if not hasattr(pytest.mark, mark):
            return f"mark.{mark}"
        case ast.ImportFrom("pytest", aliases):
            missing = [alias.name for alias in aliases if alias.name != "*" and not hasattr(pytest, alias.name)]
            return missing[0] if missing else None
    return None


def _waits_for_fixtures(function: ast.FunctionDef) -> bool:
    has_required_parameter = len(function.args.args) > len(function.args.defaults)
    return function.name.lower().startswith("test") and has_required_parameter and not function.decorator_list


def _unknown_import(tree: ast.Module, own_modules: Collection[str]) -> Text | None:
    """Point out an import of the program under a name that it does not have, such as `solution`."""
    known = {*SCHOOL, *own_modules, *Runtime.SCIENCE_AND_TESTS.packages}
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            modules = [node.module or "main"]
        else:
            modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for module in modules:
            if module.partition(".")[0] not in known:
                return say(
                    "There is no module `%(name)s` here. Tests can call the program's functions with no import.",
                    name=module[:_MAX_NAME],
                )
    return None


def _redefinition(tree: ast.Module, program_names: Collection[str]) -> Text | None:
    """Point out a function or a class that was pasted with its tests, and so hides that of each program."""
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in program_names:
            return say(
                "Your tests define `%(name)s` themselves, so they do not test that of the program. "
                "Remove this definition.",
                name=node.name[:_MAX_NAME],
            )
    return None
