"""Our RestrictedPython policy, which allows all school Python and checks a program when it is compiled.

It gives a clear refusal and applies an exercise's bans. What keeps a program in is the confinement of its process.
"""

import ast
from collections.abc import Callable, Collection
from types import CodeType
from typing import Any, ClassVar

from RestrictedPython.compile import compile_restricted_exec
from RestrictedPython.transformer import INSPECT_ATTRIBUTES, RestrictingNodeTransformer

from grader.sandbox.guest import modules, steps
from grader.sandbox.guest.tree_walk import all_nodes

# The file name of the student's code, by which its frames are told from all others.
FILENAME = "<submission>"
# A second name of the guarded `vars`. It is not an identifier, so no program can redefine it.
VARS = "<vars>"

CLOSED_NAMES = frozenset(
    "__builtins__ __import__ __loader__ __spec__ breakpoint compile eval exec globals open".split()
)
# The special methods and attributes that a program may use, without their underscores. All others are closed.
_ARITHMETIC_DUNDERS = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
_OTHER_DUNDERS = (
    "abs annotations bases bool call cause class contains context copy deepcopy del delitem dict doc "
    "enter eq exit float format ge getattr getitem gt hash index init init_subclass int invert iter le "
    "len lt missing module mro name ne neg new next pos post_init qualname repr reversed round setattr "
    "setitem slots str version"
)
_OPEN_DUNDERS = frozenset(
    {f"__{name}__" for name in _OTHER_DUNDERS.split()}
    | {f"__{prefix}{name}__" for name in _ARITHMETIC_DUNDERS.split() for prefix in ("", "r", "i")}
)

# RestrictedPython refuses syntax that it has not reviewed. So do we, after adding what schools teach.
_TAUGHT_NODE_PREFIXES = ("AnnAssign", "Match", "match_case", "TypeAlias", "TypeVar", "ParamSpec")
_KNOWN_NODES = frozenset(
    kind
    for name, kind in vars(ast).items()
    if isinstance(kind, type)
    if hasattr(RestrictingNodeTransformer, f"visit_{name}") or name.startswith(_TAUGHT_NODE_PREFIXES)
)

# The keywords and operators that an exercise may ban, with the nodes that they stand for.
KEYWORDS: dict[str, tuple[type[ast.AST], ...]] = {
    "for": (ast.For, ast.AsyncFor, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
    "if": (ast.If, ast.IfExp),
    "import": (ast.Import, ast.ImportFrom),
    "try": (ast.Try, ast.TryStar),
    "yield": (ast.Yield, ast.YieldFrom),
    "class": (ast.ClassDef,),
    "def": (ast.FunctionDef,),
    "del": (ast.Delete,),
    "assert": (ast.Assert,),
    "break": (ast.Break,),
    "continue": (ast.Continue,),
    "global": (ast.Global,),
    "lambda": (ast.Lambda,),
    "match": (ast.Match,),
    "nonlocal": (ast.Nonlocal,),
    "raise": (ast.Raise,),
    "return": (ast.Return,),
    "while": (ast.While,),
    "with": (ast.With,),
}
OPERATORS: dict[str, tuple[type[ast.AST], ...]] = {
    "+": (ast.Add,), "-": (ast.Sub,), "*": (ast.Mult,), "/": (ast.Div,), "//": (ast.FloorDiv,), "%": (ast.Mod,),
    "**": (ast.Pow,), "<<": (ast.LShift,), ">>": (ast.RShift,), "&": (ast.BitAnd,), "|": (ast.BitOr,),
    "^": (ast.BitXor,), "==": (ast.Eq,), "!=": (ast.NotEq,), "<": (ast.Lt,), "<=": (ast.LtE,), ">": (ast.Gt,),
    ">=": (ast.GtE,), "and": (ast.And,), "or": (ast.Or,), "not": (ast.Not,), "in": (ast.In, ast.NotIn),
    "is": (ast.Is, ast.IsNot),
}  # fmt: skip


class Forbidden(BaseException):
    """A breach of the policy. It is not an Exception, so that a student's `except Exception` does not hide it.

    `rule` is `ban` for what this exercise bans, `module` for a module that is not on offer, and `interpreter` for what
    reaches into Python itself. `name` is what the program used.
    """

    def __init__(self, rule: str, name: str, line: int | None = None) -> None:
        super().__init__(name)
        self.rule = rule
        self.name = name
        self.line = line


def compile_submission(source: str) -> CodeType:
    """Compile a program under the policy. Raises SyntaxError, or the breach on the earliest line."""
    tree = ast.parse(source, FILENAME)
    if found := breaches(tree):
        raise found[0]
    return compile_checked(tree)


def breaches(tree: ast.Module) -> list[Forbidden]:
    """List every breach in a program, in the order of their lines. The tree is left as it is."""
    return sorted(SchoolPolicy().check(tree), key=lambda breach: breach.line or 0)


def compile_checked(tree: ast.Module) -> CodeType:
    """Compile statements in which `breaches` found nothing. Raises SyntaxError, as for a `return` outside a function.

    They may be any part of the checked program, and may be compiled more than once.
    """
    if SchoolPolicy.count_steps:
        steps.instrument(all_nodes(tree))
    code = _compile(tree)
    if "__dict__" in _names_in(code):
        code = _compile(ast.fix_missing_locations(_DictToVars().visit(tree)))
    return code


def _compile(tree: ast.Module) -> CodeType:
    code = compile_restricted_exec(tree, FILENAME, policy=None).code  # type: ignore[arg-type]
    assert code
    return code


def _names_in(code: CodeType) -> set[str]:
    """Return the global names and the attributes that compiled code uses, which is quicker than walking its tree."""
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= _names_in(constant)
    return names


def is_closed_attribute(name: str) -> bool:
    """Say whether an attribute leads into the interpreter, as `__globals__` and `gi_frame` do."""
    is_dunder = len(name) > 4 and name.startswith("__") and name.endswith("__")
    return name in INSPECT_ATTRIBUTES or (is_dunder and name not in _OPEN_DUNDERS)


def broken_import_rule(module: str) -> str | None:
    """Return the rule that importing `module` would break, or None if it is allowed."""
    if module in SchoolPolicy.given_modules:
        return None
    if module not in modules.SCHOOL:
        return "module"
    package = module.partition(".")[0]
    if package in SchoolPolicy.bans:
        return "ban"
    allowed = SchoolPolicy.imports
    if allowed is None or module in allowed or package in allowed or package == "__future__":
        return None
    return "ban"


class SchoolPolicy(RestrictingNodeTransformer):
    """Checks a program's tree. It adds none of RestrictedPython's guards, which would slow a program several times.

    The exercise's rules are class attributes, since RestrictedPython creates the instance. `guards.enforce` sets them.
    """

    # A ban is a keyword, an operator, a name such as `sum`, or an attribute such as `.sort`.
    bans: ClassVar[frozenset[str]] = frozenset()
    imports: ClassVar[Collection[str] | None] = None
    given_modules: ClassVar[Collection[str]] = ()
    closed_names: ClassVar[frozenset[str]] = CLOSED_NAMES
    count_steps: ClassVar[bool] = False

    def check(self, node: ast.AST) -> list[Forbidden]:
        """Return the breaches in the whole tree under `node`."""
        self._breaches: list[Forbidden] = []
        self._own_names: set[str] = set()
        self._suspect_names: list[ast.Name] = []
        nodes = all_nodes(node)
        self._check_nodes(nodes)
        self._check_operators(nodes)
        self._check_suspect_names()
        return self._breaches

    def _refuse(self, rule: str, name: str, node: ast.AST) -> None:
        self._breaches.append(Forbidden(rule, name, getattr(node, "lineno", None)))

    def _check_nodes(self, nodes: list[ast.AST]) -> None:
        banned_keywords = {kind: keyword for keyword in self.bans & KEYWORDS.keys() for kind in KEYWORDS[keyword]}
        for node in nodes:
            kind = type(node)
            if kind in banned_keywords:
                self._refuse("ban", banned_keywords[kind], node)
            if check := _CHECKS.get(kind):
                check(self, node)
            elif kind not in _KNOWN_NODES:
                self._refuse("interpreter", kind.__name__, node)

    def _check_operators(self, nodes: list[ast.AST]) -> None:
        for sign in self.bans & OPERATORS.keys():
            for node in nodes:
                operators = node.ops if isinstance(node, ast.Compare) else [getattr(node, "op", None)]
                if any(isinstance(operator, OPERATORS[sign]) for operator in operators):
                    self._refuse("ban", sign, node)

    def _check_suspect_names(self) -> None:
        """Refuse each closed or banned name, unless the program defines it.

        A student may call a function of their own `eval` or `max`, since the builtin is withheld anyway.
        """
        for name in self._suspect_names:
            if name.id not in self._own_names or name.id.startswith("__"):
                rule = "ban" if name.id in self.bans else "interpreter"
                self._refuse(rule, name.id, name)

    def _note_name(self, node: ast.Name) -> None:
        if node.id in self.closed_names or node.id in self.bans:
            self._suspect_names.append(node)
            if not isinstance(node.ctx, ast.Load):
                self._own_names.add(node.id)

    def _note_definition(self, node: ast.FunctionDef | ast.ClassDef) -> None:
        self._own_names.add(node.name)

    def _note_parameter(self, node: ast.arg) -> None:
        self._own_names.add(node.arg)

    def _check_member(self, name: str, node: ast.AST) -> None:
        """Check a name that is taken from an object or a module."""
        if is_closed_attribute(name):
            self._refuse("interpreter", name, node)
        elif "." + name in self.bans:
            self._refuse("ban", name, node)

    def _check_attribute(self, node: ast.Attribute) -> None:
        self._check_member(node.attr, node)

    def _check_call(self, node: ast.Call) -> None:
        """Refuse the call of a method or of a module's function that has a banned name, such as `math.pow(…)`."""
        if isinstance(node.func, ast.Attribute) and node.func.attr in self.bans:
            self._refuse("ban", node.func.attr, node.func)

    def _check_class_pattern(self, node: ast.MatchClass) -> None:
        """Check the attributes that a pattern such as `case Point(x=0)` reads."""
        for name in node.kwd_attrs:
            self._check_member(name, node)
            if name == "__dict__":
                self._refuse("interpreter", name, node)

    def _check_import(self, node: ast.Import) -> None:
        for alias in node.names:
            self._check_module(alias.name, node)

    def _check_import_from(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            self._check_member(alias.name, node)
            if alias.name in self.bans:
                self._refuse("ban", alias.name, node)
        leading_dots = "." * node.level
        self._check_module(leading_dots + (node.module or ""), node)

    def _check_module(self, module: str, node: ast.AST) -> None:
        if rule := broken_import_rule(module):
            self._refuse(rule, module, node)


_CHECKS: dict[type, Callable[[SchoolPolicy, Any], None]] = {
    ast.Name: SchoolPolicy._note_name,
    ast.FunctionDef: SchoolPolicy._note_definition,
    ast.ClassDef: SchoolPolicy._note_definition,
    ast.arg: SchoolPolicy._note_parameter,
    ast.Attribute: SchoolPolicy._check_attribute,
    ast.Call: SchoolPolicy._check_call,
    ast.MatchClass: SchoolPolicy._check_class_pattern,
    ast.Import: SchoolPolicy._check_import,
    ast.ImportFrom: SchoolPolicy._check_import_from,
}


class _DictToVars(ast.NodeTransformer):
    """Rewrites `x.__dict__` as a call of the guarded `vars`.

    An instance's `__dict__` is school Python, but that of a class holds closed attributes such as `__subclasses__`.
    """

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr != "__dict__" or not isinstance(node.ctx, ast.Load):
            return node
        call = ast.Call(ast.Name(VARS, ast.Load()), [node.value], [])
        return ast.copy_location(call, node)
