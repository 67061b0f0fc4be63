"""Reads the `>>>` examples of a statement, and makes each a case that stands by itself."""

import ast
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.authoring import pycode

_PROMPT = re.compile(r"([ \t]*)>>[> ] ?(.*)")
STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True)
class Example:
    node: ast.stmt
    code: str
    want: str = ""

    @property
    def raises(self) -> bool:
        return bool(re.match(r"Traceback \(|\w*(Error|Exception)(:|$)", self.want))


def _typed(lines: list[str], first: str, margin: int) -> str:
    """Takes from `lines` those that continue `first`, with or without their `...`."""
    straight = first.translate(STRAIGHT_QUOTES)  # A word processor may have curled them.
    code = straight if pycode.parsed(straight.strip()) and not pycode.parsed(first.strip()) else first
    while lines and not _PROMPT.match(lines[0]) and not lines[0].lstrip().startswith("```"):
        dotted = re.match(r"\s*\.\.\.(?: |$)(.*)", lines[0])
        is_block = code.split("\n")[0].rstrip().endswith(":")
        if pycode.parsed(code.strip()) and not (is_block and (dotted or lines[0][margin:].startswith("  "))):
            break
        line = lines.pop(0)
        code += "\n" + (dotted[1] if dotted else line[margin:])
    return code.strip()


def _asserted(node: ast.Assert) -> Example:
    test, want = node.test, "True"
    match test:
        case ast.Compare(left, [ast.Eq()], [right]) if not pycode.names(right):
            test, want = left, ast.unparse(right)
    return Example(ast.Expr(test), ast.unparse(test), want)


def from_code(code: str, want: str = "") -> list[Example]:
    found = pycode.statements(code)
    return [
        _asserted(node) if isinstance(node, ast.Assert) else Example(node, text, want * (node is found[-1][0]))
        for node, text in found
    ]


def examples(text: str) -> Iterator[Example]:
    """One that is not Python is passed over."""
    lines = text.replace("\u00a0", " ").split("\n")
    while lines:
        if prompt := _PROMPT.match(lines.pop(0)):
            code, want = _typed(lines, prompt[2], len(prompt[1])), []
            while lines and lines[0].strip() and not re.match(r"""\s*(>>[> ]|```|\"\"\"|'''\s*$)""", lines[0]):
                want.append(lines.pop(0).replace("<BLANKLINE>", ""))
            said = textwrap.dedent("\n".join(want)).strip()
            yield from from_code(code, "" if said.startswith("#") and "print" not in code and len(want) == 1 else said)


def setup(earlier: Sequence[Example], example: Example, variables: set[str]) -> list[str]:
    """The earlier lines that give its variables their state."""
    needed = pycode.names(example.node) & variables
    lines = []
    for each in reversed(earlier):
        used, bound = pycode.names(each.node), pycode.binds(each.node)
        may_change = not isinstance(each.node, ast.Expr) or any(isinstance(n, ast.Call) for n in ast.walk(each.node))
        if needed & (used | bound) and may_change and not each.raises and not each.code.startswith("print("):
            lines.append(each.code)
            reads = {n.id for n in ast.walk(each.node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
            is_new = isinstance(each.node, ast.Assign | ast.Import | ast.ImportFrom)
            needed = (needed - bound if is_new else needed) | (reads & variables)
    return lines[::-1]
