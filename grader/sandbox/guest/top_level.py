"""Runs the top level of a program's file so that one bad statement does not cost the others.

A program of one file with no fault is compiled and run in one go. Any other is taken statement by statement.
"""

import ast
import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from types import CodeType
from typing import Any, NoReturn

from grader.sandbox.guest import policy, statements, unwinding
from grader.sandbox.guest.joined_source import SourceFile
from grader.sandbox.guest.left_out import LeftOut
from grader.sandbox.guest.policy import FILENAME, Forbidden, SchoolPolicy
from grader.sandbox.guest.statements import DEFINITIONS, IMPORTS, Statement

# No more faults than this are reported, and no more skipped statements.
_MAX_REPORTED = 30
_ASSIGNMENTS = (ast.Assign, ast.AnnAssign)

Fault = SyntaxError | Forbidden


class Omissions:
    """Lists the statements that did not run to their end, with the fields of `protocol.Omission`.

    `describe` turns an exception into the fields of an outcome. Loading goes on only after one that `may_skip`.
    """

    def __init__(
        self, describe: Callable[[BaseException], dict[str, Any]], may_skip: Callable[[BaseException], bool]
    ) -> None:
        self._describe = describe
        self.may_skip = may_skip
        self.faults: list[dict[str, Any]] = []
        self.skipped: list[dict[str, Any]] = []

    def add_fault(self, statement: Statement, fault: Fault) -> None:
        if len(self.faults) < _MAX_REPORTED:
            self.faults.append(self._fields(statement, fault))

    def add_skipped(self, statement: Statement, error: BaseException | None = None) -> None:
        # A file that imports the main one runs it a second time.
        if len(self.skipped) < _MAX_REPORTED and all(known["line"] != statement.line for known in self.skipped):
            self.skipped.append(self._fields(statement, error))

    def _fields(self, statement: Statement, error: BaseException | None) -> dict[str, Any]:
        return {
            "line": statement.line,
            "last_line": statement.last_line,
            "names": sorted(statement.names),
            "failure": None if error is None else self._describe(error),
        }


@dataclass
class Reached:
    """Holds the first fault that running code has reached, in any file, since whoever reads it last cleared it."""

    fault: Fault | None = None


class TopLevel:
    """One file of a program, which has the fields of `protocol.Program`. `program_code.py` has it compiled."""

    def __init__(self, file: SourceFile, program: dict[str, Any], reached: Reached, *, is_alone: bool) -> None:
        self._text = file.text
        self._is_alone = is_alone
        self._stopped_lines = [line for line in program.get("stopped_lines", ()) if is_alone or line in file.lines]
        self._has_policy = program["rules"] is not None
        self._reached = reached
        self._codes: dict[int, CodeType] = {}
        self._whole_code: CodeType | None = None

    def compile_whole(self, nodes: list[ast.stmt]) -> None:
        """Compile the file in one go. The policy has found nothing in `nodes`. Raises SyntaxError."""
        self._nodes = nodes
        unwinding.let_through(nodes, self._text)
        self._whole_code = self._compile(nodes)

    def take_in_parts(self, parts: list[Statement]) -> None:
        """Take the file as these statements, since the program has a fault. Each is compiled when it first runs."""
        self._whole_code = None
        self._statements = parts
        unwinding.let_through([node for statement in parts for node in statement.nodes], self._text)

    @functools.cached_property
    def _statements(self) -> list[Statement]:
        return statements.of_nodes(self._nodes)

    @property
    def faults(self) -> list[tuple[Statement, Fault]]:
        """The statements that are left out, each with its fault."""
        if self._whole_code:
            return []
        return [(statement, statement.fault) for statement in self._statements if statement.fault]

    def run_as_python(self, namespace: dict[str, Any]) -> None:
        """Run the program up to its first exception. A faulty definition stops it only when it is used."""
        if self._whole_code:
            exec(self._whole_code, namespace)
            return
        for statement in self._statements:
            if not statement.fault:
                exec(self._code_of(statement), namespace)
            elif statement.is_definition:
                self._leave_out(statement, statement.fault, namespace)
            else:
                self._reach(statement.fault)

    def run_forgivingly(self, namespace: dict[str, Any], omissions: Omissions) -> None:
        """Run the program, and go on after each statement that fails. Those are added to `omissions`."""
        start = 0
        if self._whole_code and self._is_alone and not self._stopped_lines:
            try:
                exec(self._whole_code, namespace)
                return
            except BaseException as error:
                program_frame = error.__traceback__.tb_next if error.__traceback__ else None
                if not program_frame or not program_frame.tb_lineno:
                    raise
                index = statements.index_at(self._statements, program_frame.tb_lineno)
                self._forgive(self._statements[index], error, namespace, omissions)
                start = index + 1
        for statement in self.statements_to_try(omissions, start):
            self.try_statement(statement, namespace, omissions)

    def statements_to_try(self, omissions: Omissions, start: int = 0) -> Iterator[Statement]:
        """Yield the statements from the index `start`, but those that met a limit before or are likely to."""
        stopped_indexes = {statements.index_at(self._statements, line) for line in self._stopped_lines}
        stopped: list[Statement] = []
        for index, statement in enumerate(self._statements[start:], start):
            if index in stopped_indexes:
                stopped.append(statement)
                omissions.add_skipped(statement)
            elif stopped and not statement.fault and not self._is_worth_trying(statement, stopped):
                omissions.add_skipped(statement)
            else:
                yield statement

    def try_statement(self, statement: Statement, namespace: dict[str, Any], omissions: Omissions) -> None:
        """Run one statement. If it reaches a fault, the names that it binds are left out as well."""
        if statement.fault:
            self._leave_out(statement, statement.fault, namespace)
            return
        reached_before, self._reached.fault = self._reached.fault, None
        try:
            exec(self._code_of(statement), namespace)
        except BaseException as error:
            if not self._reached.fault:
                self._forgive(statement, error, namespace, omissions)
        if self._reached.fault:
            self._leave_out(statement, self._reached.fault, namespace)
        self._reached.fault = reached_before

    def _forgive(
        self, statement: Statement, error: BaseException, namespace: dict[str, Any], omissions: Omissions
    ) -> None:
        """Note that a statement raised `error`, or raise it again if loading cannot go on."""
        if isinstance(error, MemoryError) or not omissions.may_skip(error):
            raise error
        if isinstance(error, Forbidden):  # Some breaches show only when the code runs.
            self._leave_out(statement, error, namespace)
            omissions.add_fault(statement, error)
        else:
            omissions.add_skipped(self._after_other_imports(statement, error, namespace), error)

    def _after_other_imports(self, statement: Statement, error: BaseException, namespace: dict[str, Any]) -> Statement:
        """Where `from tools import f, g` has failed on `f`, import `g`. Return what is left of the statement."""
        node, *others = statement.nodes
        is_own_import = isinstance(node, ast.ImportFrom) and node.module in SchoolPolicy.own_modules
        if others or not is_own_import or not isinstance(error, ImportError):
            return statement
        assert isinstance(node, ast.ImportFrom)
        missing = []
        for alias in node.names:
            try:
                exec(self._compile([ast.copy_location(ast.ImportFrom(node.module, [alias], 0), node)]), namespace)
            except ImportError:
                missing.append(alias)
        return replace(statement, nodes=[ast.ImportFrom(node.module, missing, 0)])

    def _is_worth_trying(self, statement: Statement, stopped: list[Statement]) -> bool:
        """Say whether to run a statement that comes after the `stopped` ones, each of which cost a whole limit."""
        if all(isinstance(node, DEFINITIONS + IMPORTS) for node in statement.nodes):
            return True
        if all(isinstance(node, _ASSIGNMENTS) for node in statement.nodes):
            return len(stopped) < 3 or not _calls_in(statement)
        if len(stopped) > 1:
            return False
        # A student often tries one function several times, and an endless one would cost a limit each time.
        called_by_both = _called_names(statement) & _called_names(stopped[0])
        return bool(statement.names) or called_by_both.isdisjoint(self._defined_names)

    @functools.cached_property
    def _defined_names(self) -> set[str]:
        return {name for statement in self._statements if statement.is_definition for name in statement.names}

    def _leave_out(self, statement: Statement, fault: Fault, namespace: dict[str, Any]) -> None:
        namespace.update(dict.fromkeys(statement.names, LeftOut(lambda: self._reach(fault))))

    def _reach(self, fault: Fault) -> NoReturn:
        self._reached.fault = self._reached.fault or fault
        raise unwinding.Unwinding

    def _code_of(self, statement: Statement) -> CodeType:
        if statement.line not in self._codes:
            nodes = statement.nodes
            if statement is not self._statements[0] and isinstance(nodes[0], ast.Expr):
                nodes = [ast.copy_location(ast.Pass(), nodes[0]), *nodes]  # A string must not become the docstring.
            self._codes[statement.line] = self._compile(nodes)
        return self._codes[statement.line]

    def _compile(self, nodes: list[ast.stmt]) -> CodeType:
        tree = ast.Module(nodes, [])
        return policy.compile_checked(tree) if self._has_policy else compile(tree, FILENAME, "exec")


def _calls_in(statement: Statement) -> list[ast.Call]:
    return [inner for node in statement.nodes for inner in ast.walk(node) if isinstance(inner, ast.Call)]


def _called_names(statement: Statement) -> set[str]:
    return {call.func.id for call in _calls_in(statement) if isinstance(call.func, ast.Name)}
