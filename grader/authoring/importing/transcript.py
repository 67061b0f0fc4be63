"""Reads the `>>>` examples of a statement, and finds the earlier lines that each one needs."""

import ast
import re
import textwrap
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.authoring import pycode

STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_PROMPT = re.compile(r"([ \t]*)>>[> ] ?(.*)")
_DOTS = re.compile(r"\s*(?:\.\.\.|…)(?: |(?=\t)|$)(.*)")
_FENCE = re.compile(r"\s*(```|~~~)")
_END_OF_OUTPUT = re.compile(r"""\s*(>>[> ]|```|~~~|\"\"\"|'''\s*$)""")


@dataclass(frozen=True)
class Example:
    """One statement of Python, and what the page shows after it."""

    node: ast.stmt
    code: str
    want: str = ""
    # Its line in the text that was read.
    line: int | None = None

    @property
    def raises(self) -> bool:
        return bool(re.match(r"Traceback \(|\w*(Error|Exception)( ?:|$)", self.want))


@dataclass
class Transcript:
    examples: list[Example] = field(default_factory=list)
    # The lines on which `>>>` is followed by something that is not Python.
    unreadable_lines: list[int] = field(default_factory=list)


def _is_block(code: str) -> bool:
    """Say whether the console would ask for more lines after `code`, though it is whole."""
    statements = pycode.statements(code.strip())
    return bool(statements) and isinstance(statements[-1][0], pycode.BLOCKS)


def _take_code(lines: deque[str], first: str, margin: int) -> str:
    """Take from `lines` those that continue `first`, with or without their `...`."""
    straight = first.translate(STRAIGHT_QUOTES)  # A word processor may have curled the quotes.
    code = straight if pycode.parsed(straight.strip()) and not pycode.parsed(first.strip()) else first
    has_dots = False
    while lines and not _PROMPT.match(lines[0]) and not _FENCE.match(lines[0]):
        dotted = _DOTS.match(lines[0])
        # After lines with dots, an indented line without them is output, such as the top of a pyramid.
        is_in_block = dotted or (not has_dots and re.match(r"  |\t|(else|elif|except|finally)\b.*:", lines[0][margin:]))
        if pycode.parsed(code.strip()) and not (is_in_block and _is_block(code)):
            break
        line = lines.popleft()
        code += "\n" + (dotted[1] if dotted else line[margin:])
        has_dots = has_dots or bool(dotted)
    return code.strip()


def _take_output(lines: deque[str], code: str) -> str:
    """Take from `lines` what is shown after `code`."""
    output = []
    while lines and lines[0].strip() and not _END_OF_OUTPUT.match(lines[0]):
        output.append(lines.popleft().replace("<BLANKLINE>", ""))
    shown = textwrap.dedent("\n".join(output)).strip()
    is_a_comment = shown.startswith("#") and "print" not in code and len(output) == 1
    return "" if is_a_comment else shown


def _asserted(node: ast.Assert, line: int | None) -> Example:
    """Return `assert f(1) == 2` as the example `f(1)`, which shows `2`."""
    test, want = node.test, "True"
    match test:
        case ast.Compare(left, [ast.Eq()], [right]) if not pycode.names(right):
            test, want = left, ast.unparse(right)
    return Example(ast.Expr(test), ast.unparse(test), want, line)


def from_code(code: str, want: str = "", line: int | None = None) -> list[Example]:
    """Return each statement of `code` as an example. The last one shows `want`."""
    statements = pycode.statements(code)
    examples = []
    for node, text in statements:
        if isinstance(node, ast.Assert):
            examples.append(_asserted(node, line))
        else:
            examples.append(Example(node, text, want if node is statements[-1][0] else "", line))
    return examples


def read(text: str) -> Transcript:
    transcript = Transcript()
    all_lines = text.replace("\u00a0", " ").split("\n")
    lines = deque(all_lines)
    is_in_fence = False
    while lines:
        line = lines.popleft()
        number = len(all_lines) - len(lines)
        if _FENCE.match(line):
            is_in_fence = not is_in_fence
        prompt = _PROMPT.match(line)
        if not prompt:
            continue
        code = _take_code(lines, prompt[2], len(prompt[1]))
        if is_in_fence and _is_block(code) and lines and not lines[0].strip():
            lines.popleft()  # It is the empty line that ends a block in a console.
        transcript.examples += from_code(code, _take_output(lines, code), number)
        if not pycode.parsed(code):
            transcript.unreadable_lines.append(number)
    return transcript


def setup(earlier: Sequence[Example], example: Example, variables: set[str]) -> list[Example]:
    """Return those of `earlier` that give its state to one of the `variables` that `example` uses."""
    needed = pycode.names(example.node) & variables
    steps = []
    for step in reversed(earlier):
        used, bound = pycode.names(step.node), pycode.binds(step.node)
        has_a_call = any(isinstance(node, ast.Call) for node in ast.walk(step.node))
        may_change_state = has_a_call or not isinstance(step.node, ast.Expr)
        if needed & (used | bound) and may_change_state and not step.raises and not step.code.startswith("print("):
            steps.append(step)
            if isinstance(step.node, ast.Assign | ast.Import | ast.ImportFrom):
                needed -= bound
            needed |= pycode.reads(step.node) & variables
    return steps[::-1]


class _Echo(ast.NodeTransformer):
    """Makes each bare expression print its value, unless that is None."""

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Expr) and not ast.unparse(node).startswith("print("):
            return ast.parse(f"if (shown := ({ast.unparse(node)})) is not None: print(repr(shown))").body[0]
        return node if isinstance(node, pycode.DEFINITIONS) else self.generic_visit(node)


def echoing(block: str) -> str:
    """Return a block as a console runs it: there, an expression inside a loop shows its value too."""
    return ast.unparse(_Echo().visit(ast.parse(block)))
