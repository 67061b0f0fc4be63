"""Notes what a test asserts and compares. A site is a place in a test's source."""

import ast
import contextlib
import datetime
import sys
from collections import Counter, OrderedDict, deque
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from types import CodeType, FrameType
from typing import Any, NoReturn

from grader.sandbox import values

# What a compared value is, or holds: data; an object that equals only itself; one that has its own way to compare; one
# that even equals a stranger.
DATA, OBJECT, OWN_RULE, EQUALS_ANYTHING = range(4)
MAX_SENT, MAX_VALUE = 200_000, 50_000
_MAX_MESSAGE, _MAX_VARIABLE, _PAIR_OVERHEAD = 500, 2000, 40
_MAX_FAILURES = 1000
# Compiled tests use these two names, which are not identifiers: that of the ledger, and that of a builtin.
NAME = "<ledger>"
RESTORE_MODULES = "<restore modules>"

_ATOMS = frozenset(map(id, (type(None), bool, int, float, complex, str, bytes)))
_HOLDERS: tuple[Any, ...] = (list, tuple, set, frozenset, deque, type({}.keys()), type({}.values()), type({}.items()))
_DATA = (
    *(*_HOLDERS, dict, Counter, OrderedDict, int, float, complex, str, bytes, bytearray, range, type),
    *(Decimal, Fraction, datetime.date, datetime.datetime, datetime.time, datetime.timedelta),
)
_TRUSTED = frozenset(id(base) for kind in _DATA for base in kind.__mro__)
_RULES = frozenset(f"__{name}__" for name in "eq ne lt le gt ge contains sub rsub".split())
_ancestors = vars(type)["__mro__"].__get__
_members = vars(type)["__dict__"].__get__


def _equal(first: object, second: object) -> bool:
    try:
        return bool(first == second)
    except Exception:
        return False


def kind_of(value: object, *, deep: bool = True) -> int:
    """Return the least trustworthy kind in `value`, from DATA to EQUALS_ANYTHING. With `deep`, its members count."""
    found, waiting, visited = DATA, [value], set()
    while waiting:
        each: Any = waiting.pop()
        kind = type(each)
        if id(kind) in _ATOMS or id(each) in visited:
            continue
        visited.add(id(each))
        if any(id(base) not in _TRUSTED and _RULES & _members(base).keys() for base in _ancestors(kind)):
            found = max(found, EQUALS_ANYTHING if _equal(each, object()) else OWN_RULE)
        elif not issubclass(kind, _DATA):
            found = max(found, OBJECT)
        elif deep and issubclass(kind, dict):
            waiting += [*dict.keys(each), *dict.values(each)]
        elif deep and issubclass(kind, _HOLDERS):
            waiting += next(base for base in _HOLDERS if issubclass(kind, base)).__iter__(each)
    return found


def _encoded(value: object, *, data_only: bool = False) -> str | None:
    with contextlib.suppress(values.TooLargeError, TypeError, RecursionError):
        return values.encode(value, MAX_VALUE, data_only=data_only)
    return None


def is_test_code(frame: FrameType) -> bool:
    """Say whether a frame runs a file of tests, or one of its helpers."""
    return frame.f_code.co_filename in _test_filenames


def site_of(frame: FrameType, line: int | None = None) -> str:
    """Return the site of the line that a frame of a test is on."""
    return f"{frame.f_code.co_filename}:{line or frame.f_lineno}:"


def _without_approx(value: Any) -> object:
    """Return the number in a `pytest.approx(…)`, which is what a student should read, or any other value as it is."""
    return value.expected if type(value).__module__ == "_pytest.approx" else value


class Ledger:
    """What the running case has asserted and compared. `facts` has the fields of `assertions.Ledger`."""

    def __init__(self) -> None:
        self._last_object: tuple[str, object] | None = None
        self._operands: tuple[object, ...] = ()
        self._failures: list[tuple[BaseException, dict[str, Any]]] = []
        self.start()

    def start(self) -> None:
        """Begin a case."""
        self.facts: dict[str, Any] = {"held": {}, "kinds": {}, "pairs": [], "confused": {}}
        self._room = MAX_SENT

    def seen(self, site: str, value: Any, deep: bool = True) -> Any:
        """Note the kind of a value that is about to be compared, and return the value."""
        kinds = self.facts["kinds"]
        kinds[site] = max(kinds.get(site, DATA), kind_of(value, deep=deep))
        return value

    def equal(self, site: str, left: Any, right: Any) -> bool:
        """Do the work of `left == right` in an `assert`."""
        holds = bool(self.seen(site + "<", left) == self.seen(site + ">", right))
        self._operands = () if holds else (left, right)
        if holds:
            self.note_equality(site, left, right)
        return holds

    def note_equality(self, site: str, left: Any, right: Any) -> None:
        """Note the two sides of an equality that held, for the server to check again."""
        if self.facts["kinds"].get(site + "<", DATA) >= OWN_RULE:
            # Whether it also equals what another assertion expected: the reference's answer tells if it should.
            if self._last_object and self._last_object[0] != site:
                other_site, other = self._last_object
                self.facts["confused"].setdefault(f"{site} {other_site}", _equal(left, other))
            self._last_object = site, right
        elif self._room > 0:
            encoded_left, encoded_right = (_encoded(side, data_only=True) for side in (left, right))
            if encoded_left and encoded_right:
                self._room -= len(encoded_left) + len(encoded_right) + _PAIR_OVERHEAD
                self.facts["pairs"].append((site, encoded_left, encoded_right))
            else:
                self._room = 0

    def held(self, site: str) -> None:
        """Note that the assertion at `site` holds."""
        self.facts["held"][site] = self.facts["held"].get(site, 0) + 1
        self._operands = ()

    def fail(self, site: str, message: object = None, names: tuple[str, ...] = ()) -> NoReturn:
        """Raise as a failed `assert` does. `names` are those that it uses, whose values will be shown."""
        scope = sys._getframe(1).f_locals
        error = AssertionError() if message is None else AssertionError(message)
        self.note_failure(
            error, site, message, self._operands, [(name, scope[name]) for name in names if name in scope]
        )
        self._operands = ()
        raise error

    def note_failure(
        self,
        error: BaseException,
        site: str,
        message: object,
        operands: Sequence[object],
        variables: Sequence[tuple[str, object]] = (),
    ) -> None:
        """Remember what lies behind `error`. It fails the case only if the test lets it out."""
        self._failures.append((error, self.describe_failure(site, message, operands, variables)))
        del self._failures[_MAX_FAILURES:-1]

    def failure_of(self, error: BaseException) -> dict[str, Any] | None:
        """Return what was noted about `error`, if anything."""
        return next((failure for noted, failure in self._failures if noted is error), None)

    @staticmethod
    def describe_failure(
        site: str, message: object, operands: Sequence[object], variables: Sequence[tuple[str, object]] = ()
    ) -> dict[str, Any]:
        """Return the fields of an `assertions._Failure`."""
        encoded_variables = [(name, _encoded(value, data_only=True)) for name, value in variables]
        return {
            "site": site,
            "message": "" if message is None else values.printable(str(message)[:_MAX_MESSAGE]),
            "operands": [_encoded(_without_approx(operand)) or values.LEFT_OUT for operand in operands],
            "variables": [(name, text) for name, text in encoded_variables if text and len(text) < _MAX_VARIABLE],
        }


ledger = Ledger()
_test_filenames: set[str] = set()


class _Rewriter(ast.NodeTransformer):
    """Turns the assertions and comparisons of a test into calls of the ledger."""

    def __init__(self, filename: str) -> None:
        self._filename, self._asserting = filename, False

    def _site(self, node: ast.expr | ast.stmt, detail: object = "") -> ast.Constant:
        return ast.Constant(f"{self._filename}:{node.lineno}:{detail}")

    @staticmethod
    def _call(method: str, *arguments: ast.expr) -> ast.Call:
        return ast.Call(ast.Attribute(ast.Name(NAME, ast.Load()), method, ast.Load()), list(arguments), [])

    def _seen(self, node: ast.expr, *, deep: bool = True) -> ast.expr:
        if isinstance(node, ast.Constant):
            return node
        site = self._site(node, f"{node.col_offset}-{node.end_col_offset}")
        return ast.copy_location(self._call("seen", site, self.visit(node), ast.Constant(deep)), node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if all(isinstance(each, ast.Is | ast.IsNot) for each in node.ops):
            return self.generic_visit(node)
        # Walking the container at each `in` of a test's own algorithm would make it quadratic.
        deep = self._asserting or not isinstance(node.ops[-1], ast.In | ast.NotIn)
        node.left, node.comparators = self._seen(node.left), [self._seen(each, deep=deep) for each in node.comparators]
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if not isinstance(node.op, ast.Sub):
            return self.generic_visit(node)
        node.left, node.right = (self._seen(each, deep=False) for each in (node.left, node.right))
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | list[ast.AST]:
        if node.names[0].name != "*":
            return node
        restoring = ast.Expr(ast.Call(ast.Name(RESTORE_MODULES, ast.Load()), [], []))
        return [node, ast.copy_location(restoring, node)]

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        site, test = self._site(node), node.test
        names = dict.fromkeys(each.id for each in ast.walk(test) if isinstance(each, ast.Name))
        self._asserting = True
        if isinstance(test, ast.Compare) and [type(each) for each in test.ops] == [ast.Eq]:
            test = self._call("equal", site, self.visit(test.left), self.visit(test.comparators[0]))
        else:
            test = self.visit(test)
        self._asserting = False
        listed = ast.Tuple([ast.Constant(name) for name in names], ast.Load())
        failure = self._call("fail", site, node.msg or ast.Constant(None), listed)
        return ast.copy_location(ast.If(test, [ast.Expr(self._call("held", site))], [ast.Expr(failure)]), node)


def compile_test(source: str, filename: str) -> CodeType:
    """Compile a file of tests, or a piece of one, so that it writes in the ledger."""
    _test_filenames.add(filename)
    tree = _Rewriter(filename).visit(ast.parse(source, filename))
    code: CodeType = compile(ast.fix_missing_locations(tree), filename, "exec")
    return code
