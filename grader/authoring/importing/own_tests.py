"""Tells a solution from its tests, where one file or one notebook holds both."""

import ast
import itertools
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from grader.authoring import pycode
from grader.authoring.importing.statements import Statement, bound_by, read_by, with_needs

_ASSERTING_CALL = re.compile(r"assert\w*|raises|fail")
_NAME_OF_A_TEST = re.compile(r"(?i)^_?(test|essai|check|v[eé]rif|contr[oô]le|assert)|_tests?$")
_USUAL_NAME_OF_A_TEST = re.compile(r"tests?(_\w*|\d*)")
_HIDDEN_HEADING = re.compile(r"(?im)^#\W*(?:tests? +(?:secret|cach[eé]|priv[eé])|(?:secret|hidden|private) +tests?\b)")
_TESTS_HEADING = re.compile(r"(?im)^#\W*(?:\w+\W+){0,2}tests?\b[^\n]{0,30}$")
_FRAMEWORKS = {"doctest", "nose", "pytest", "unittest"}
_RUNNER = re.compile(r"\b(testmod|run_docstring_examples|TextTestRunner|TestLoader|(unittest|pytest)\.main)\(")


@dataclass(frozen=True)
class Split:
    """The statements of one source, by role. An import may be in both `solution` and `test_side`."""

    solution: list[Statement]
    # The statements that assert or that call a test, and the definitions of tests.
    tests: list[Statement]
    # The same, with the imports, helpers and variables that they may need.
    test_side: list[Statement]
    # What only tries the solution out, such as `print(f(3))`.
    trials: list[Statement]


def is_assertion(node: ast.AST) -> bool:
    """Say whether a node is an `assert`, or a call such as `self.assertEqual(…)` or `pytest.raises(…)`."""
    match node:
        case ast.Assert() | ast.Raise(ast.Call(ast.Name("AssertionError"))):
            return True
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return bool(_ASSERTING_CALL.fullmatch(name))
    return False


def asserts(node: ast.AST) -> bool:
    return any(map(is_assertion, ast.walk(node)))


def checks(node: ast.AST) -> bool:
    """Say whether a test can fail by a statement of its own, which may be the `raise` of `if f(1) != 2: raise …`."""
    return asserts(node) or any(isinstance(inner, ast.Raise) for inner in ast.walk(node))


def is_fixture(statement: Statement) -> bool:
    return any("fixture" in ast.unparse(decorator) for decorator in getattr(statement.node, "decorator_list", ()))


def _computes_a_result(function: ast.stmt) -> bool:
    """A test may end with `return True` or `return "ok"`, but it returns nothing else."""
    inner_functions = [
        node for node in ast.walk(function) if isinstance(node, pycode.FUNCTIONS) and node is not function
    ]
    of_others = {node for inner in inner_functions for node in ast.walk(inner)}
    returns = [node for node in ast.walk(function) if isinstance(node, ast.Return) and node not in of_others]
    returned = [node.value for node in returns if node.value]
    return len(returned) > 1 or not all(isinstance(value, ast.Constant) for value in returned)


def _is_test_definition(statement: Statement, defined_names: set[str]) -> bool:
    """A solution may assert too, to check its arguments, and may have a name such as `test_prime`."""
    node = statement.node
    if isinstance(node, ast.ClassDef):
        has_test = any(isinstance(member, pycode.FUNCTIONS) and member.name.startswith("test") for member in node.body)
        is_test_case = any("TestCase" in ast.unparse(base) for base in node.bases)
        return is_test_case or (node.name.startswith("Test") and has_test and asserts(node))
    if not isinstance(node, pycode.FUNCTIONS):
        return False
    if is_fixture(statement) or node.name in ("setup_function", "teardown_function", "setup_module", "setUpModule"):
        return True
    if "input" in statement.reads or _computes_a_result(node):
        return False
    calls_the_solution = bool(statement.reads & defined_names - statement.binds)
    if not asserts(node):
        takes_nothing = not node.args.args
        has_its_name = _NAME_OF_A_TEST.search(node.name) if checks(node) else _USUAL_NAME_OF_A_TEST.fullmatch(node.name)
        return calls_the_solution and takes_nothing and bool(has_its_name)
    is_main = node.name == "main" and calls_the_solution
    return is_main or bool(_NAME_OF_A_TEST.search(node.name))


def _test_definitions(statements: Sequence[Statement], known_names: Collection[str]) -> set[Statement]:
    """Return the definitions of tests, and those of the functions that only run them."""
    definitions = [statement for statement in statements if statement.is_definition]
    defined_names = bound_by(definitions) | set(known_names)
    tests = {definition for definition in definitions if _is_test_definition(definition, defined_names)}

    def is_driver(definition: Statement) -> bool:
        if isinstance(definition.node, ast.ClassDef):
            return any(pycode.names(base) & bound_by(tests) for base in definition.node.bases)
        has_name_of_a_test = any(name == "main" or _NAME_OF_A_TEST.search(name) for name in definition.binds)
        if _RUNNER.search(definition.code):
            return True
        is_procedure = "input" not in definition.reads and not _computes_a_result(definition.node)
        return has_name_of_a_test and is_procedure and bool(definition.reads & bound_by(tests))

    while drivers := {definition for definition in definitions if definition not in tests and is_driver(definition)}:
        tests |= drivers
    # A function such as `check_argument`, which the solution calls, belongs to the solution.
    used_by_solution = read_by(definition for definition in definitions if definition not in tests)
    return {test for test in tests if not test.binds & used_by_solution}


def _helpers(statements: Sequence[Statement], tests: set[Statement]) -> set[Statement]:
    """Return the definitions that serve the tests: those under the guard, or between `# Tests` and the first test."""
    helpers = {statement for statement in statements if statement.is_definition and statement.is_guarded}
    has_seen_solution = is_under_heading = False
    for statement in statements:
        if statement in tests:
            break
        if has_seen_solution and _TESTS_HEADING.search(statement.comments):
            is_under_heading = True
        if statement.is_definition and is_under_heading:
            helpers.add(statement)
        has_seen_solution = has_seen_solution or statement.is_definition
    others = [statement for statement in statements if statement.is_definition and statement not in helpers | tests]
    return {helper for helper in helpers if not helper.binds & read_by(others)}


def _is_framework_import(statement: Statement) -> bool:
    return statement.is_import and bool(_FRAMEWORKS & set(re.findall(r"\w+", statement.code)))


def _solution(
    statements: Sequence[Statement], tests: set[Statement], helpers: set[Statement], asked: Collection[str]
) -> list[Statement]:
    """Return the definitions, and the variables that they need. A value that a later test changes is the test's."""
    candidates: list[Statement] = []
    settled_names: set[str] = set()
    for statement in statements:
        if statement in tests:
            settled_names = bound_by(candidate for candidate in candidates if not candidate.is_import)
        elif statement in helpers or statement.is_guarded or _is_framework_import(statement):
            continue
        elif statement.is_definition or not statement.changes & settled_names:
            candidates.append(statement)
    wanted = [
        statement
        for statement in candidates
        if statement.is_definition or isinstance(statement.node, ast.Pass) or not statement.changes.isdisjoint(asked)
    ]
    if not wanted:  # The work is to compute variables.
        return [statement for statement in candidates if statement.changes]
    used_by_tests = read_by(statement for statement in statements if statement not in candidates)
    for statement in candidates:
        is_for_tests = bool(statement.binds & used_by_tests)
        if (statement.is_import and not is_for_tests) or statement.code.startswith("sys.setrecursionlimit("):
            wanted.append(statement)
    return with_needs(wanted, candidates)


def split(statements: Sequence[Statement], asked: Collection[str] = (), known_names: Collection[str] = ()) -> Split:
    """Deal out the statements of a solution that holds its tests.

    `asked` are the variables that the student must set, and `known_names` those that are defined in unreadable code.
    """
    statements = [statement for statement in statements if statement.is_definition or not _runs_tests(statement)]
    tests = _test_definitions(statements, known_names)
    test_names = bound_by(tests)
    for statement in statements:
        if not statement.is_definition and (checks(statement.node) or statement.reads & test_names):
            tests.add(statement)
            if statement.reads & test_names:
                test_names |= statement.binds  # As in `case = TestStack()`.
    asked = {*asked, *_variables_tested_alone(statements, tests, known_names)}
    solution = _solution(statements, tests, _helpers(statements, tests), asked)
    others = [statement for statement in statements if statement not in tests and statement not in solution]
    trials = _trials(others, statements, tests)
    test_side = [
        statement
        for statement in statements
        if statement in tests or statement.is_import or (statement in others and statement not in trials)
    ]
    return Split(solution, [statement for statement in statements if statement in tests], test_side, trials)


def _variables_tested_alone(
    statements: Sequence[Statement], tests: set[Statement], known_names: Collection[str]
) -> set[str]:
    """Return the variables, such as `square = lambda x: x * x`, that are asserted on and never meet a function.

    If they were given to the tests, those would hold whatever a student writes.
    """
    steps = [statement for statement in statements if not (statement.is_definition or statement.is_import)]
    functions = bound_by(statement for statement in statements if statement.is_definition) | set(known_names)
    meets_a_function = [statement for statement in statements if statement.reads & functions or statement.is_definition]
    test_data = read_by(with_needs(meets_a_function, statements)) | bound_by(meets_a_function)
    variables = bound_by(step for step in steps if step not in tests and not step.is_guarded)
    closed_tests = [
        step for step in steps if step in tests and step.reads.isdisjoint(test_data & (variables | functions))
    ]
    return read_by(closed_tests) & variables


def by_visibility(whole: Split, statements: Sequence[Statement]) -> tuple[Split, Split]:
    """Return the tests before a comment such as `# Hidden tests`, and those after it."""
    headings = [index for index, statement in enumerate(statements) if _HIDDEN_HEADING.search(statement.comments)]
    hidden: set[Statement] = set()
    for start in headings:  # Each heading holds until the solution goes on.
        hidden.update(
            itertools.takewhile(lambda step: step.is_import or step not in whole.solution, statements[start:])
        )
    shown = replace(
        whole,
        tests=[test for test in whole.tests if test not in hidden],
        test_side=[statement for statement in whole.test_side if statement not in hidden or statement.is_import],
    )
    # Hidden tests may build on the fixtures, helpers and variables of the shown ones.
    hidden_side = [statement for statement in whole.test_side if statement in hidden or statement.changes]
    needed = with_needs([test for test in whole.tests if test in hidden], hidden_side)
    tests = [test for test in whole.tests if test in needed or (hidden and is_fixture(test))]
    return shown, replace(whole, tests=tests, test_side=hidden_side)


def _runs_tests(statement: Statement) -> bool:
    return bool(_RUNNER.search(statement.code)) and not asserts(statement.node)


def _trials(others: list[Statement], statements: Sequence[Statement], tests: set[Statement]) -> list[Statement]:
    """Return those of `others` that no test builds on."""
    needed = set(
        with_needs(tests, [statement for statement in statements if statement in tests or statement in others])
    )
    variables = bound_by(statement for statement in needed if not statement.is_definition)
    interactive_names = {"input"} | bound_by(statement for statement in statements if "input" in statement.reads)
    last_test = max((statements.index(test) for test in tests if not test.is_definition), default=-1)
    trials = []
    for statement in others:
        # A call such as `sort(t)` or `reset()` may prepare the next assertion.
        may_prepare = bool(statement.reads & variables) or not statement.code.startswith("print(")
        is_before_a_test = statements.index(statement) < last_test
        if statement.is_definition or statement.is_import or "pytestmark" in statement.binds:
            continue
        if statement.reads & interactive_names or not (statement in needed or (may_prepare and is_before_a_test)):
            trials.append(statement)
    return trials
