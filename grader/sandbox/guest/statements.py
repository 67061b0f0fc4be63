"""Reads a program as a list of top-level statements, and finds which of them have a fault.

A fault is a syntax error or a breach of the policy. A statement that has one never runs.
"""

import __future__

import ast
import bisect
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from grader.sandbox.guest import joined_source, policy, splitting
from grader.sandbox.guest.policy import FILENAME, Forbidden
from grader.sandbox.guest.program_facts import imported_name
from grader.sandbox.guest.vocabulary import LEFT_OUT

# A source with more syntax errors than this is not a program with some slips, and is refused whole.
MAX_SYNTAX_ERRORS = 30

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
_INNER_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass
class Statement:
    """A top-level statement, or several that share a line. One that Python cannot parse has no `nodes`."""

    line: int
    last_line: int
    nodes: list[ast.stmt]
    # Whether it is a `def` or a `class`.
    is_definition: bool
    fault: SyntaxError | Forbidden | None = None
    # If it has no nodes, its text, and the names that it seems meant to bind.
    text: str = ""
    intended_names: set[str] = field(default_factory=set)

    @property
    def names(self) -> set[str]:
        """The global names that it binds."""
        return self.intended_names | _bound_names(self.nodes)


def of_nodes(nodes: Iterable[ast.stmt]) -> list[Statement]:
    """Return the statements that the top-level nodes of a tree make."""
    statements: list[Statement] = []
    for node in nodes:
        line = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        last_line = node.end_lineno or line
        if statements and line <= statements[-1].last_line:
            statements[-1].nodes.append(node)
            statements[-1].last_line = last_line
        else:
            statements.append(Statement(line, last_line, [node], isinstance(node, DEFINITIONS)))
    return statements


def index_at(statements: list[Statement], line: int) -> int:
    """Return the index of the statement to which a line belongs."""
    return max(0, bisect.bisect_right(statements, line, key=lambda statement: statement.line) - 1)


def readable_tree(source: str) -> ast.Module:
    """Return the tree of the statements of `source` that Python can parse, with their true line numbers."""
    return ast.Module([node for file in joined_source.split(source) for node in _readable_nodes(file.at_its_lines)], [])


def _readable_nodes(text: str) -> list[ast.stmt]:
    try:
        return ast.parse(text, FILENAME).body
    except SyntaxError:
        return [node for piece in splitting.pieces(text) for node in piece.nodes]


def with_faults(texts: Sequence[str], required_names: Collection[str]) -> list[list[Statement]]:
    """Return the statements of each file of a program that does not compile whole, with their faults.

    Raises a fault that is about the whole program. `required_names` are those that the program should define.
    """
    by_file = [_statements_of(text) for text in texts]
    everything = [statement for statements in by_file for statement in statements]
    if any(statement.fault for statement in everything):
        _find_missing_names(everything, required_names)
    for statements in by_file:
        _mark_what_does_not_compile(statements)
    by_file = [_with_unindented_bodies_joined(statements) for statements in by_file]
    _mark_breaches([statement for statements in by_file for statement in statements])
    return by_file


def _statements_of(text: str) -> list[Statement]:
    try:
        return of_nodes(ast.parse(text, FILENAME).body)
    except SyntaxError as error:
        return _around_syntax_errors(text, error)


def _around_syntax_errors(source: str, first_error: SyntaxError) -> list[Statement]:
    """Return the statements of a source on which Python's parser gave up with `first_error`."""
    statements: list[Statement] = []
    faulty: list[Statement] = []
    for piece in splitting.pieces(source):
        if not piece.error:
            statements += of_nodes(piece.nodes)
            continue
        if len(faulty) == MAX_SYNTAX_ERRORS:
            raise first_error
        name = piece.defined_name
        names = {name} if name else piece.assigned_names
        faulty.append(Statement(piece.line, piece.last_line, [], bool(name), piece.error, piece.text, names))
        statements.append(faulty[-1])
    if not faulty or first_error.lineno is None:
        raise first_error
    # Python's own report comes first, unless it is about a later fault. An open triple quote misleads it too.
    is_about_first = len(faulty) == 1 or first_error.lineno < faulty[1].line
    if is_about_first and "triple-quoted" not in first_error.msg:
        faulty[0].fault = first_error
    return statements


def _find_missing_names(statements: list[Statement], required_names: Collection[str]) -> None:
    """Give each required name that nothing binds to the first unreadable statement that mentions it."""
    missing_names = set(required_names).difference(*(statement.names for statement in statements))
    for statement in statements:
        mentioned = missing_names.intersection(re.findall(r"\w+", statement.text))
        statement.intended_names |= mentioned
        missing_names -= mentioned


def _mark_what_does_not_compile(statements: list[Statement]) -> None:
    """Mark the errors that only the compiler finds, such as a `return` outside a function."""
    errors: list[SyntaxError] = []
    while len(errors) <= MAX_SYNTAX_ERRORS:
        nodes = [node for statement in statements if not statement.fault for node in statement.nodes]
        try:
            compile(ast.Module(nodes, []), FILENAME, "exec", __future__.annotations.compiler_flag)
        except SyntaxError as error:
            statements[index_at(statements, error.lineno or 1)].fault = error
            errors.append(error)
        else:
            return
    raise errors[0]


def _with_unindented_bodies_joined(statements: list[Statement]) -> list[Statement]:
    """Take a faulty statement that follows another for the rest of it, such as a `return` that lost its indentation."""
    joined: list[Statement] = []
    for statement in statements:
        if joined and joined[-1].fault and statement.fault and not statement.is_definition:
            joined[-1].last_line = statement.last_line
            joined[-1].intended_names |= statement.names
        else:
            joined.append(statement)
    return joined


def _mark_breaches(statements: list[Statement]) -> None:
    """Mark each statement that breaks the policy. Raises a breach that concerns the whole program."""
    nodes = [node for statement in statements for node in statement.nodes or _stand_ins(statement)]
    syntax_errors = [statement.fault for statement in statements if statement.fault]
    for breach in policy.breaches(ast.Module(nodes, [])):
        statement = statements[index_at(statements, breach.line)] if breach.line else None
        if statement is None or _imports_banned_module(statement, breach):
            raise syntax_errors[0] if syntax_errors else breach
        statement.fault = statement.fault or breach


def _stand_ins(statement: Statement) -> list[ast.stmt]:
    """Return a function for each name of an unreadable statement, so that the policy takes it for the program's own."""
    functions = []
    for name in sorted(statement.intended_names):
        [function] = ast.parse("def name(): left_out()").body
        assert isinstance(function, ast.FunctionDef)
        function.name = name
        for node in ast.walk(function):
            if isinstance(node, ast.Name):
                node.id = LEFT_OUT
        functions.append(ast.increment_lineno(function, statement.line - 1))
    return list(functions)


def _imports_banned_module(statement: Statement, breach: Forbidden) -> bool:
    modules = {alias.name for node in statement.nodes if isinstance(node, ast.Import) for alias in node.names}
    modules |= {node.module or "" for node in statement.nodes if isinstance(node, ast.ImportFrom)}
    return breach.rule == "ban" and breach.name in modules


def _bound_names(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the names that these nodes assign, define or import in their own scope."""
    names = set()
    pending = list(nodes)
    while pending:
        node = pending.pop()
        if isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(imported_name(node))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif not isinstance(node, _INNER_SCOPES):
            pending += ast.iter_child_nodes(node)
    return names - {"*"}
