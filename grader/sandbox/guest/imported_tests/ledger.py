"""Notes what a test asserts and compares. A site is a place in a test's source."""

import ast
import contextlib
import datetime
import sys
from collections import Counter, OrderedDict, deque
from decimal import Decimal
from fractions import Fraction
from types import CodeType
from typing import Any, NoReturn

from grader.sandbox import values

# What a compared value is, or holds: data; an object that equals only itself; one that has its own way to compare; one
# that even equals a stranger.
DATA, OBJECT, OWN_RULE, EQUALS_ANYTHING = range(4)
MAX_SENT, MAX_VALUE = 200_000, 50_000
NAME = "<ledger>"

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


class FailedError(AssertionError):
    def __init__(self, facts: dict[str, Any]) -> None:
        super().__init__(facts["message"])
        self.facts = facts


class Ledger:
    def __init__(self) -> None:
        self._last_object: tuple[str, object] | None = None
        self._operands: tuple[object, ...] = ()
        self.start()

    def start(self) -> None:
        self.facts: dict[str, Any] = {"held": {}, "kinds": {}, "pairs": [], "confused": {}}
        self._room = MAX_SENT

    def seen(self, site: str, value: Any, deep: bool = True) -> Any:
        kinds = self.facts["kinds"]
        kinds[site] = max(kinds.get(site, DATA), kind_of(value, deep=deep))
        return value

    def equal(self, site: str, left: Any, right: Any) -> bool:
        holds = bool(self.seen(site + "<", left) == self.seen(site + ">", right))
        self._operands = () if holds else (left, right)
        if holds and self.facts["kinds"][site + "<"] >= OWN_RULE:
            # Whether it also equals what another assertion expected: the reference's answer tells if it should.
            if self._last_object and self._last_object[0] != site:
                other_site, other = self._last_object
                self.facts["confused"].setdefault(f"{site} {other_site}", _equal(left, other))
            self._last_object = site, right
        elif holds and self._room > 0:
            pair = [_encoded(each, data_only=True) for each in (left, right)]
            self._room -= sum(len(each or "") + 20 for each in pair) if all(pair) else MAX_SENT
            self.facts["pairs"] += [(site, *pair)] if all(pair) else []
        return holds

    def held(self, site: str) -> None:
        self.facts["held"][site] = self.facts["held"].get(site, 0) + 1
        self._operands = ()

    def fail(self, site: str, message: object = None, names: tuple[str, ...] = ()) -> NoReturn:
        scope, operands, self._operands = sys._getframe(1).f_locals, self._operands, ()
        variables = [(name, _encoded(scope[name], data_only=True)) for name in names if name in scope]
        raise FailedError(
            {
                "site": site,
                "message": "" if message is None else values.printable(str(message)[:500]),
                "operands": [_encoded(each) or values.LEFT_OUT for each in operands],
                "variables": [pair for pair in variables if pair[1] and len(pair[1]) < 2000],
            }
        )


class _Rewriter(ast.NodeTransformer):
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
    tree = _Rewriter(filename).visit(ast.parse(source, filename))
    code: CodeType = compile(ast.fix_missing_locations(tree), filename, "exec")
    return code
