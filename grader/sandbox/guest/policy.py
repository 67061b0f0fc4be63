"""Our RestrictedPython policy, which allows all school Python and checks a program before it is compiled.

It gives a clear refusal and applies an exercise's rules. What keeps a program in is the confinement of its process.
`guards.py` applies the rules that only run time can check.
"""

import ast
from collections.abc import Callable, Collection, Sequence
from types import CodeType
from typing import Any, ClassVar

from RestrictedPython.compile import compile_restricted_exec
from RestrictedPython.transformer import INSPECT_ATTRIBUTES, RestrictingNodeTransformer

from grader.sandbox.guest import modules, requirements, steps
from grader.sandbox.guest.forbidden import Forbidden as Forbidden
from grader.sandbox.guest.joined_source import SourceFile
from grader.sandbox.guest.program_facts import ProgramFacts
from grader.sandbox.guest.tree_walk import all_nodes
from grader.sandbox.guest.vocabulary import (
    CLOSED_NAMES,
    OPERATOR_FUNCTIONS,
    OWN_DUNDERS,
    SPECIAL_METHODS,
    is_closed_attribute,
)
from grader.sandbox.guest.vocabulary import FILENAME as FILENAME
from grader.sandbox.guest.vocabulary import KEYWORDS as KEYWORDS
from grader.sandbox.guest.vocabulary import OPERATORS as OPERATORS

# The names of two guards among the builtins. They are not identifiers, so no program can redefine them.
VARS = "<vars>"
OWNER = "<owner>"

# RestrictedPython refuses syntax that it has not reviewed. So do we, after adding what schools teach.
_TAUGHT_NODE_PREFIXES = ("AnnAssign", "Match", "match_case", "TypeAlias", "TypeVar", "ParamSpec")
_KNOWN_NODES = frozenset(
    kind
    for name, kind in vars(ast).items()
    if isinstance(kind, type)
    if hasattr(RestrictingNodeTransformer, f"visit_{name}") or name.startswith(_TAUGHT_NODE_PREFIXES)
)


def breaches(tree: ast.Module) -> list[Forbidden]:
    """List every breach in a whole program, in the order of their lines. The tree is left as it is."""
    SchoolPolicy.program = ProgramFacts(all_nodes(tree))
    found = SchoolPolicy().check(SchoolPolicy.program)
    found += requirements.unmet(tree, SchoolPolicy.demands, SchoolPolicy.files)
    return sorted(found, key=lambda breach: (breach.line is None, breach.line))


def compile_checked(tree: ast.Module) -> CodeType:
    """Compile statements in which `breaches` found nothing. Raises SyntaxError, as for a `return` outside a function.

    They may be any part of the checked program, and may be compiled more than once.
    """
    if SchoolPolicy.count_steps:
        steps.instrument(all_nodes(tree))
    add_guards(tree)
    # RestrictedPython's compiler passes on its own `from __future__ import annotations`. We keep that, since students
    # annotate with names that do not exist, unless the program reads its annotations.
    evaluates_annotations = SchoolPolicy.evaluates_annotations
    code = compile_restricted_exec(tree, FILENAME, dont_inherit=evaluates_annotations, policy=None).code
    assert code
    return code


def add_guards(tree: ast.AST) -> None:
    """Rewrite, in place, the attributes that the check of `tree` left to run time. Most programs have none."""
    if SchoolPolicy.guarded_attributes:
        ast.fix_missing_locations(_AddGuards().visit(tree))


def is_banned_module(module: str) -> bool:
    """Say whether the exercise bans a module: by its name, or by leaving it out of its list of `imports`."""
    if module in SchoolPolicy.given_modules or module in SchoolPolicy.own_modules:
        return False
    package = module.partition(".")[0]
    if package in SchoolPolicy.bans:
        return True
    allowed = SchoolPolicy.imports
    return allowed is not None and module not in allowed and package not in allowed and package != "__future__"


def is_offered_module(module: str) -> bool:
    """Say whether a module is one of the standard ones on offer, or one of the exercise's own."""
    return module in modules.offered or module in SchoolPolicy.given_modules


def banned_operator(name: str, operators_by_name: dict[str, str]) -> str | None:
    """Return the banned operator that `name` stands for, among special methods or the functions of `operator`."""
    sign = operators_by_name.get(name)
    return sign if sign in SchoolPolicy.bans else None


class SchoolPolicy(RestrictingNodeTransformer):
    """Checks a program's tree. It adds none of RestrictedPython's guards, which would slow a program several times.

    A process serves one program, so the exercise's rules are class attributes. `guards.enforce` sets them.
    """

    # A ban is a keyword, an operator, a name such as `sum`, or an attribute such as `.sort`.
    bans: ClassVar[frozenset[str]] = frozenset()
    demands: ClassVar[Sequence[requirements.Demand]] = ()
    imports: ClassVar[Collection[str] | None] = None
    given_modules: ClassVar[Collection[str]] = ()
    count_steps: ClassVar[bool] = False
    # The program's files, and the names by which it may import them.
    files: ClassVar[Sequence[SourceFile]] = ()
    own_modules: ClassVar[Collection[str]] = ()

    # What the check learnt, for the compiler and the guards.
    program: ClassVar[ProgramFacts] = ProgramFacts([])
    guarded_attributes: ClassVar[set[str]] = set()
    evaluates_annotations: ClassVar[bool] = False

    def check(self, facts: ProgramFacts) -> list[Forbidden]:
        """Return the breaches in a program, or in a text that it hands to `doctest` or `timeit`."""
        self._facts = facts
        self._breaches: list[Forbidden] = []
        self._check_nodes(facts.nodes)
        self._check_operators(facts.nodes)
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

    def _check_name(self, node: ast.Name) -> None:
        """Refuse a closed or banned name, unless the program defines it.

        A student may call a function of their own `eval` or `max`, since the builtin is withheld anyway. For
        the same reason, a banned type may stand in an annotation.
        """
        name = node.id
        if name in self.bans and node in self._facts.types_in_annotations:
            return
        if name in CLOSED_NAMES or name in self.bans:
            if name.startswith("__") or not self._is_own_name(name):
                self._refuse("ban" if name in self.bans else "interpreter", name, node)
        elif name == "__annotations__":
            self._note_that_annotations_are_read()

    def _is_own_name(self, name: str) -> bool:
        return name in self._facts.own_names or name in self.program.own_names

    def _may_be_own_member(self, node: ast.Attribute) -> bool:
        """Say whether an attribute may be of a class of the program's, or of one of its files. A guard then decides."""
        if node.attr in self.program.own_members:
            return True
        if not isinstance(node.value, ast.Name) or not self._is_own_name(node.attr):
            return False
        return any(node.value.id in self.program.names_of(module) for module in self.own_modules)

    def _check_attribute(self, node: ast.Attribute) -> None:
        name = node.attr
        if is_closed_attribute(name):
            self._check_closed_attribute(node)
        elif self.bans and (sign := self._operator_behind(node)):
            self._refuse("ban", sign, node)
        elif "." + name in self.bans and not self._may_be_own_member(node):
            self._refuse("ban", name, node)
        elif "." + name in self.bans or name in self.bans or name == "__dict__":
            self.guarded_attributes.add(name)
        elif name == "__annotations__" or (name == "type" and self._facts.lists_fields):
            self._note_that_annotations_are_read()

    def _check_closed_attribute(self, node: ast.Attribute) -> None:
        """Refuse a closed attribute, unless it may well be on a class, a function or an object of the program's."""
        if node.attr in OWN_DUNDERS:
            may_be_own = isinstance(node.value, ast.Name) and self._is_own_name(node.value.id)
        else:
            may_be_own = node.attr in self.program.own_members and node.attr not in _INTERPRETERS_ATTRIBUTES
        if may_be_own:
            self.guarded_attributes.add(node.attr)
        else:
            self._refuse("interpreter", node.attr, node)

    def _operator_behind(self, node: ast.Attribute) -> str | None:
        """Return the banned operator that an attribute stands for, as `a.__mod__` and `operator.mod` do for `%`."""
        if sign := banned_operator(node.attr, OPERATOR_FUNCTIONS):
            is_of_module = isinstance(node.value, ast.Name) and node.value.id in self._facts.names_of("operator")
            return sign if is_of_module else None
        return banned_operator(node.attr, SPECIAL_METHODS)

    def _note_that_annotations_are_read(self) -> None:
        SchoolPolicy.evaluates_annotations = not self.program.postpones_annotations

    def _check_call(self, node: ast.Call) -> None:
        """Refuse the call of a method or of a module's function that has a banned name, such as `math.pow(…)`."""
        function = node.func
        if not isinstance(function, ast.Attribute):
            return
        if function.attr in self.bans and not self._may_be_own_member(function):
            self._refuse("ban", function.attr, function)

    def _check_member(self, name: str, node: ast.AST) -> None:
        """Check a name that a pattern or an import takes from an object, where no guard can stand."""
        if is_closed_attribute(name) or name == "__dict__":
            self._refuse("interpreter", name, node)
        elif sign := banned_operator(name, SPECIAL_METHODS):
            self._refuse("ban", sign, node)
        elif "." + name in self.bans:
            self._refuse("ban", name, node)

    def _check_class_pattern(self, node: ast.MatchClass) -> None:
        """Check the attributes that a pattern such as `case Point(x=0)` reads."""
        for name in node.kwd_attrs:
            self._check_member(name, node)

    def _check_import(self, node: ast.Import) -> None:
        for alias in node.names:
            if is_banned_module(alias.name):
                self._refuse("ban", alias.name, node)

    def _check_import_from(self, node: ast.ImportFrom) -> None:
        module = "." * node.level + (node.module or "")
        for alias in node.names:
            if module in self.own_modules and not alias.name.startswith("__") and self._is_own_name(alias.name):
                continue  # A ban spares the student's own function, in whichever file.
            self._check_member(alias.name, node)
            if alias.name in self.bans and alias.name != "*":  # A ban on "*" is about multiplying.
                self._refuse("ban", alias.name, node)
            elif module == "operator" and (sign := banned_operator(alias.name, OPERATOR_FUNCTIONS)):
                self._refuse("ban", sign, node)
        # With `imports: [os.path]`, `from os import path` is allowed.
        if is_banned_module(module) and any(is_banned_module(f"{module}.{alias.name}") for alias in node.names):
            self._refuse("ban", module, node)


_CHECKS: dict[type, Callable[[SchoolPolicy, Any], None]] = {
    ast.Name: SchoolPolicy._check_name,
    ast.Attribute: SchoolPolicy._check_attribute,
    ast.Call: SchoolPolicy._check_call,
    ast.MatchClass: SchoolPolicy._check_class_pattern,
    ast.Import: SchoolPolicy._check_import,
    ast.ImportFrom: SchoolPolicy._check_import_from,
}

# A program may make up a special name, such as `self.__size__`, but not take one of these for its own.
_INTERPRETERS_ATTRIBUTES = frozenset(
    {*CLOSED_NAMES, *INSPECT_ATTRIBUTES, *dir(type), *dir(breaches), *dir(len), *dir(SchoolPolicy().check)}
)


class _AddGuards(ast.NodeTransformer):
    """Rewrites `x.__dict__` as a call of the guarded `vars`, and `x.max` as `owner(x, "max").max`.

    An instance's `__dict__` is school Python, but that of a class holds closed attributes such as `__subclasses__`.
    Under a ban on `max`, only run time can tell whether `x.max` is the student's own.
    """

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr not in SchoolPolicy.guarded_attributes or hasattr(node, "has_guard"):
            return node
        vars(node)["has_guard"] = True
        if node.attr != "__dict__":
            node.value = _call_at(node, OWNER, node.value, ast.Constant(node.attr))
        elif isinstance(node.ctx, ast.Load):
            return _call_at(node, VARS, node.value)
        return node


def _call_at(place: ast.AST, guard: str, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(guard, ast.Load()), list(arguments), []), place)
