"""Our RestrictedPython policy: all school Python, decided at compile time. It is not the boundary."""

import ast
from collections.abc import Callable, Collection
from types import CodeType
from typing import Any, ClassVar

from RestrictedPython.compile import compile_restricted_exec
from RestrictedPython.transformer import INSPECT_ATTRIBUTES, RestrictingNodeTransformer

from grader.sandbox.guest import modules, steps

FILENAME = "<submission>"
VARS = "<vars>"

CLOSED_NAMES = frozenset(
    "__builtins__ __import__ __loader__ __spec__ breakpoint compile eval exec globals open".split()
)
_OPERATORS = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
_SPECIAL = (
    "abs annotations bases bool call cause class contains context copy deepcopy del delitem dict doc "
    "enter eq exit float format ge getattr getitem gt hash index init init_subclass int invert iter le "
    "len lt missing module mro name ne neg new next pos post_init qualname repr reversed round setattr "
    "setitem slots str version"
)
_OPEN_DUNDERS = frozenset(
    {f"__{name}__" for name in _SPECIAL.split()}
    | {f"__{prefix}{name}__" for name in _OPERATORS.split() for prefix in ("", "r", "i")}
)

# RestrictedPython refuses syntax that it has not reviewed. So do we, after adding what schools teach.
_TAUGHT = ("AnnAssign", "Match", "match_case", "TypeAlias", "TypeVar", "ParamSpec")
_KNOWN_NODES = frozenset(
    node
    for name, node in vars(ast).items()
    if isinstance(node, type) and (hasattr(RestrictingNodeTransformer, f"visit_{name}") or name.startswith(_TAUGHT))
)

KEYWORDS: dict[str, tuple[type[ast.AST], ...]] = {
    "for": (ast.For, ast.AsyncFor, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
    "if": (ast.If, ast.IfExp),
    "import": (ast.Import, ast.ImportFrom),
    "try": (ast.Try, ast.TryStar),
    "yield": (ast.Yield, ast.YieldFrom),
    "class": (ast.ClassDef,),
    "def": (ast.FunctionDef,),
    "del": (ast.Delete,),
    **{
        word: (getattr(ast, word.capitalize()),)
        for word in "assert break continue global lambda match nonlocal raise return while with".split()
    },
}
OPERATORS: dict[str, tuple[type[ast.AST], ...]] = {
    "+": (ast.Add,), "-": (ast.Sub,), "*": (ast.Mult,), "/": (ast.Div,), "//": (ast.FloorDiv,), "%": (ast.Mod,),
    "**": (ast.Pow,), "<<": (ast.LShift,), ">>": (ast.RShift,), "&": (ast.BitAnd,), "|": (ast.BitOr,),
    "^": (ast.BitXor,), "==": (ast.Eq,), "!=": (ast.NotEq,), "<": (ast.Lt,), "<=": (ast.LtE,), ">": (ast.Gt,),
    ">=": (ast.GtE,), "and": (ast.And,), "or": (ast.Or,), "not": (ast.Not,), "in": (ast.In, ast.NotIn),
    "is": (ast.Is, ast.IsNot),
}  # fmt: skip


class Forbidden(BaseException):
    """Not an Exception, so that a student's `except Exception` does not hide it."""

    def __init__(self, rule: str, name: str, line: int | None = None) -> None:
        super().__init__(name)
        self.rule, self.name, self.line = rule, name, line


def is_closed_attribute(name: str) -> bool:
    is_dunder = len(name) > 4 and name.startswith("__") and name.endswith("__")
    return name in INSPECT_ATTRIBUTES or (is_dunder and name not in _OPEN_DUNDERS)


def import_rule(module: str, imports: Collection[str] | None, bans: Collection[str]) -> str | None:
    """The rule that importing `module` breaks, if any."""
    if module in SchoolPolicy.given_modules:
        return None
    if module not in modules.SCHOOL:
        return "module"
    root = module.partition(".")[0]
    allowed = imports is None or module in imports or root in imports or root == "__future__"
    return None if allowed and root not in bans else "ban"


class SchoolPolicy(RestrictingNodeTransformer):
    """Checks the tree and adds no guard to it: run-time guards cost several times the program's own time."""

    bans: ClassVar[frozenset[str]] = frozenset()
    imports: ClassVar[Collection[str] | None] = None
    given_modules: ClassVar[Collection[str]] = ()
    closed: ClassVar[frozenset[str]] = CLOSED_NAMES
    count_steps: ClassVar[bool] = False

    def visit(self, node: ast.AST) -> ast.AST:
        self.broken: list[Forbidden] = []
        self.bound: set[str] = set()
        self.suspects: list[ast.Name] = []
        self.reads_dict = False
        banned = {kind: word for word in self.bans & KEYWORDS.keys() for kind in KEYWORDS[word]}
        nodes: list[Any] = [node]
        for each in nodes:
            kind = type(each)
            if kind in banned:
                self.refuse("ban", banned[kind], each)
            if check := _CHECKS.get(kind):
                check(self, each)
            elif kind not in _KNOWN_NODES:
                self.refuse("interpreter", kind.__name__, each)
            if kind is not ast.Name and kind is not ast.Constant:
                for field in each._fields:
                    child = getattr(each, field, None)
                    if isinstance(child, ast.AST):
                        nodes.append(child)
                    elif type(child) is list:
                        nodes += [item for item in child if isinstance(item, ast.AST)]
        for sign in self.bans & OPERATORS.keys():
            for each in nodes:
                if any(isinstance(op, OPERATORS[sign]) for op in getattr(each, "ops", [getattr(each, "op", None)])):
                    self.refuse("ban", sign, each)
        # A student may call a function of their own `eval` or `max`: the builtin is withheld anyway.
        for name in self.suspects:
            if name.id not in self.bound or name.id.startswith("__"):
                self.refuse("ban" if name.id in self.bans else "interpreter", name.id, name)
        if self.broken:
            raise min(self.broken, key=lambda refusal: refusal.line or 0)
        if self.count_steps:
            steps.instrument(nodes)
        return ast.fix_missing_locations(_GuardDict().visit(node)) if self.reads_dict else node

    def refuse(self, rule: str, name: str, node: ast.AST) -> None:
        self.broken.append(Forbidden(rule, name, getattr(node, "lineno", None)))

    def _name(self, node: ast.Name) -> None:
        if node.id in self.closed or node.id in self.bans:
            self.suspects.append(node)
            if not isinstance(node.ctx, ast.Load):
                self.bound.add(node.id)

    def _definition(self, node: ast.FunctionDef | ast.ClassDef | ast.arg) -> None:
        self.bound.add(node.arg if isinstance(node, ast.arg) else node.name)

    def _member(self, name: str, node: ast.AST) -> None:
        if is_closed_attribute(name):
            self.refuse("interpreter", name, node)
        elif "." + name in self.bans:
            self.refuse("ban", name, node)

    def _attribute(self, node: ast.Attribute) -> None:
        self._member(node.attr, node)
        self.reads_dict |= node.attr == "__dict__"

    def _call(self, node: ast.Call) -> None:
        if isinstance(node.func, ast.Attribute) and node.func.attr in self.bans:
            self.refuse("ban", node.func.attr, node.func)

    def _pattern(self, node: ast.MatchClass) -> None:
        for name in node.kwd_attrs:
            self._member(name, node)
            if name == "__dict__":
                self.refuse("interpreter", name, node)

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        names = [alias.name for alias in node.names]
        if isinstance(node, ast.ImportFrom):
            for name in names:
                self._member(name, node)
                if name in self.bans:
                    self.refuse("ban", name, node)
            names = ["." * node.level + (node.module or "")]
        for module in names:
            if rule := import_rule(module, self.imports, self.bans):
                self.refuse(rule, module, node)


_CHECKS: dict[type, Callable[[SchoolPolicy, Any], None]] = {
    ast.Name: SchoolPolicy._name,
    ast.FunctionDef: SchoolPolicy._definition,
    ast.ClassDef: SchoolPolicy._definition,
    ast.arg: SchoolPolicy._definition,
    ast.Attribute: SchoolPolicy._attribute,
    ast.Call: SchoolPolicy._call,
    ast.MatchClass: SchoolPolicy._pattern,
    ast.Import: SchoolPolicy._import,
    ast.ImportFrom: SchoolPolicy._import,
}


class _GuardDict(ast.NodeTransformer):
    """An instance's `__dict__` is school Python; a class's holds `__subclasses__`."""

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr != "__dict__" or not isinstance(node.ctx, ast.Load):
            return node
        return ast.copy_location(ast.Call(ast.Name(VARS, ast.Load()), [node.value], []), node)


def compile_submission(source: str) -> CodeType:
    """Raises SyntaxError or Forbidden."""
    result = compile_restricted_exec(ast.parse(source, FILENAME), FILENAME, policy=SchoolPolicy)
    if result.code is None:
        raise SyntaxError("; ".join(result.errors))
    return result.code
