"""Compiles what a session runs: the program, then each entry typed at `>>>`, all under the exercise's rules.

They share one file name, and each is numbered from the line after the last one's end. So whatever explains an error
reads a session as one program.
"""

import ast
from types import CodeType

from grader.sandbox.guest import joined_source, policy, statements, unwinding
from grader.sandbox.guest.joined_source import SourceFile
from grader.sandbox.guest.own_modules import FaultOfImportedFile
from grader.sandbox.guest.policy import FILENAME, Forbidden, SchoolPolicy
from grader.sandbox.guest.program_facts import ProgramFacts
from grader.sandbox.guest.tree_walk import all_nodes

# The name of the builtin that shows a value. It is not an identifier, so no program can use it.
DISPLAY = "<display>"


class _DisplayValues(ast.NodeTransformer):
    """Has the value of each expression shown, unless it is in a function or a class. Python's own prompt does so."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        display = ast.copy_location(ast.Name(DISPLAY, ast.Load()), node)
        node.value = ast.copy_location(ast.Call(display, [node.value], []), node)
        return node

    def visit_FunctionDef(self, node: ast.AST) -> ast.AST:
        return node

    visit_AsyncFunctionDef = visit_ClassDef = visit_FunctionDef


class EntryCompiler:
    """Compiles the entries of one session, in order. The first is the program."""

    def __init__(self) -> None:
        self._lines_so_far = 0
        self._nodes_so_far: list[ast.AST] = []
        self._files: list[SourceFile] = []

    def compile(self, code: str, stops_before: int | None) -> CodeType:
        """Compile the next entry, up to the statement that holds the line `stops_before`.

        Raises SyntaxError, or Forbidden for a breach of the policy.
        """
        lines_before = self._lines_so_far
        self._lines_so_far += code.count("\n") + 1
        if not lines_before:
            code = self._main_file_of(code)
        tree = ast.parse("\n" * lines_before + code, FILENAME)
        if stops_before:
            tree.body = [node for node in tree.body if (node.end_lineno or node.lineno) < stops_before]
        self._check(tree)
        unwinding.let_through(tree.body, code)
        if lines_before:
            _DisplayValues().visit(tree)
        return policy.compile_checked(tree)

    def compile_module(self, name: str) -> CodeType:
        """Compile one of the program's files. As in Python, its faults show only when it is imported."""
        file = next(file for file in self._files if file.module == name)
        try:
            tree = ast.parse(file.at_its_lines, FILENAME)
            self._check(tree)
            unwinding.let_through(tree.body, file.text)
            return policy.compile_checked(tree)
        except (SyntaxError, Forbidden) as fault:
            raise FaultOfImportedFile(fault) from None

    def _main_file_of(self, program: str) -> str:
        """Return the text of the program's main file. What the others define counts as its own from the start."""
        main, *others = self._files = joined_source.split(program)
        if others:
            self._nodes_so_far += all_nodes(statements.readable_tree(program))
        return main.text

    def _check(self, tree: ast.Module) -> None:
        """Raise the first breach in an entry. The names that earlier entries defined count as its own."""
        nodes = all_nodes(tree)
        SchoolPolicy.program = ProgramFacts(self._nodes_so_far + nodes)
        if breaches := SchoolPolicy().check(ProgramFacts(nodes)):
            raise min(breaches, key=lambda breach: breach.line or 0)
        self._nodes_so_far += nodes
