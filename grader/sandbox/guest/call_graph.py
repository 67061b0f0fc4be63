"""Works out, without running a program, which of its definitions may use which others.

A name is followed by Python's rules of scope. A method is known by its name alone, since types are not known here.
"""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from grader.sandbox.guest.program_facts import defined_name, imported_name

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DEFINITIONS = (*_FUNCTIONS, ast.ClassDef)
_JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
_CONTAINER_NODES = (ast.List, ast.Dict, ast.Set, ast.Tuple, ast.ListComp, ast.DictComp, ast.SetComp)
_CONTAINER_NAMES = {"list", "dict", "set", "tuple", "deque", "defaultdict", "sorted"}
_BUILTIN_METHODS = frozenset({*dir(list), *dir(dict), *dir(set), *dir(str), "appendleft", "popleft"})
# The special methods that each builtin or piece of syntax may call.
_CALLED_BY_NAME = {
    "len": ("__len__",), "str": ("__str__", "__repr__"), "repr": ("__repr__",), "print": ("__str__", "__repr__"),
    "format": ("__str__", "__repr__"), "hash": ("__hash__",), "iter": ("__iter__",), "list": ("__iter__",),
}  # fmt: skip
_CALLED_BY_SYNTAX: dict[type, tuple[str, ...]] = {
    ast.FormattedValue: ("__str__", "__repr__"), ast.Subscript: ("__getitem__", "__setitem__"),
    ast.For: ("__iter__",), ast.comprehension: ("__iter__",), ast.YieldFrom: ("__iter__",),
    ast.In: ("__contains__",), ast.NotIn: ("__contains__",), ast.Eq: ("__eq__",), ast.NotEq: ("__eq__",),
    ast.Add: ("__add__",), ast.Mult: ("__mul__",), ast.Pow: ("__pow__",),
}  # fmt: skip


@dataclass(eq=False)
class Definition:
    """A function, a class, a named lambda, a variable of the top level, or the top level itself."""

    name: str
    node: ast.AST
    parent: "Definition | None" = None
    # Its own code, without the definitions within it and without what can never run.
    code: list[ast.AST] = field(default_factory=list)
    inner: dict[str, list["Definition"]] = field(default_factory=lambda: defaultdict(list))
    variables: set[str] = field(default_factory=set)
    # What it uses for certain, and what it may use, as `t.insert(x)` may be a list's method or the program's.
    surely_uses: set["Definition"] = field(default_factory=set)
    may_use: set["Definition"] = field(default_factory=set)

    @property
    def is_function(self) -> bool:
        return isinstance(self.node, (*_FUNCTIONS, ast.Lambda))

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)


class CallGraph:
    """The definitions of one program, with what each uses."""

    def __init__(self, tree: ast.Module) -> None:
        self._definitions: list[Definition] = []
        self._methods: dict[str, list[Definition]] = defaultdict(list)
        self.top_level = self._add("", tree, None, tree.body)
        self._add_variables(tree)
        self._containers = _names_of_containers(tree)
        for definition in self._definitions:
            self._link(definition)

    def named(self, name: str) -> list[Definition]:
        """Return the definitions that a case may mean by `name`. The empty name is the top level's."""
        if not name:
            return [self.top_level]
        return [*self.top_level.inner.get(name, ()), *self._methods.get(name, ())]

    def _add(self, name: str, node: ast.AST, parent: Definition | None, code: Iterable[ast.AST]) -> Definition:
        """Add a definition whose code starts at the nodes `code`, and those within it."""
        definition = Definition(name, node, parent)
        self._definitions.append(definition)
        if parent:
            parent.inner[name].append(definition)
            if parent.is_class:
                self._methods[name].append(definition)
        waiting = list(code)
        while waiting:
            part = waiting.pop()
            if isinstance(part, _DEFINITIONS):
                self._add(part.name, part, definition, _live_children(part))
            elif named_lambda := _named_lambda(part):
                lambda_name, function = named_lambda
                self._add(lambda_name, function, definition, _live_children(function))
            else:
                definition.code.append(part)
                waiting += _live_children(part)
        definition.variables = set(filter(None, map(defined_name, definition.code)))
        for part in definition.code:
            if isinstance(part, ast.Global | ast.Nonlocal):
                definition.variables -= set(part.names)
        return definition

    def _add_variables(self, tree: ast.Module) -> None:
        """Let each variable of the top level lead to the statements that set it, as `f = cache(g)` leads to `g`."""
        top_level_code = set(self.top_level.code)
        for statement in tree.body:
            if isinstance(statement, _DEFINITIONS) or _named_lambda(statement):
                continue
            code = [node for node in ast.walk(statement) if node in top_level_code]
            names = {imported_name(node) if isinstance(node, ast.alias) else _changed_name(node) for node in code}
            variable = Definition("", statement, self.top_level, code)
            self._definitions.append(variable)
            for name in filter(None, names):
                self.top_level.inner[name].append(variable)

    def _link(self, user: Definition) -> None:
        if user.is_class:  # Python calls these by itself.
            user.surely_uses.update(*(members for name, members in user.inner.items() if name.startswith("__")))
        # In `f.calls += 1`, the function `f` is not used.
        holders = {node.value for node in user.code if isinstance(node, ast.Attribute)}
        called = {node.func for node in user.code if isinstance(node, ast.Call)}
        for node in user.code:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                for used in _resolve(node.id, user):
                    if used.is_class and node in called:
                        user.surely_uses.update(used.inner.get("__init__", ()))
                    if not (used.is_function and node in holders):
                        user.surely_uses.add(used)
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
                self._link_attribute(user, node, is_called=node in called)
        if user.name.startswith("__") and _has_branch(user) and self._calls_itself_by_syntax(user):
            user.may_use.add(user)
        user.may_use |= user.surely_uses

    def _link_attribute(self, user: Definition, node: ast.Attribute, *, is_called: bool) -> None:
        methods = set(self._methods.get(node.attr, ()))
        if not methods or _last_name(node.value) in self._containers:
            return
        if _last_name(node.value) == "super" or self._names_other_class(node.value, user):
            methods.discard(user)
        is_certain = is_called and node.attr not in _BUILTIN_METHODS and len(methods) == 1
        (user.surely_uses if is_certain else user.may_use).update(methods)

    def _names_other_class(self, node: ast.expr, user: Definition) -> bool:
        """Say whether `node` is as the `Animal` of `Animal.__init__(self)`, in a method of another class."""
        return isinstance(node, ast.Name) and any(
            used.is_class and used is not user.parent for used in _resolve(node.id, user)
        )

    def _calls_itself_by_syntax(self, method: Definition) -> bool:
        """Say whether a special method may call itself unnamed, as `__len__` does with `len(self.rest)`."""
        for node in method.code:
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args:
                if node.func.id == "map":
                    called = _CALLED_BY_NAME.get(_last_name(node.args[0]), ())
                else:
                    called = _CALLED_BY_NAME.get(node.func.id, ())
                operand = node.args[0]
            else:
                called = _CALLED_BY_SYNTAX.get(type(node), ())
                operand = getattr(node, "iter", None) or getattr(node, "value", node)  # type: ignore[assignment]
            if method.name in called and _last_name(operand) not in self._containers:
                return True
        return False


def reached(starts: Iterable[Definition], *, surely: bool, avoiding: Collection[Definition] = ()) -> set[Definition]:
    """Return `starts` and all that they use, directly or not, without going through those in `avoiding`."""
    found = set(starts)
    waiting = list(found)
    while waiting:
        user = waiting.pop()
        for used in user.surely_uses if surely else user.may_use:
            if used not in found and used not in avoiding:
                found.add(used)
                waiting.append(used)
    return found


def is_recursive(function: Definition, *, surely: bool) -> bool:
    """Say whether a function leads back to itself, through functions alone."""
    seen = set()
    waiting = [function] if function.is_function else []
    while waiting:
        user = waiting.pop()
        for used in user.surely_uses if surely else user.may_use:
            if used is function:
                return True
            if used not in seen and used.is_function:
                seen.add(used)
                waiting.append(used)
    return False


def _resolve(name: str, user: Definition) -> list[Definition]:
    """Return the definitions that `name` means in the code of `user`. A local variable means none."""
    scope: Definition | None = user
    while scope:
        if scope is user or not scope.is_class:  # A method does not see the names of its class.
            if name in scope.inner:
                return scope.inner[name]
            if name in scope.variables:
                return []
        scope = scope.parent
    return []


def _live_children(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the children of a node, but for annotations and what plainly never runs, such as `if False: …`."""
    dead_fields = ["annotation", "returns"]
    if isinstance(node, ast.If | ast.While | ast.IfExp) and isinstance(node.test, ast.Constant):
        dead_fields.append("orelse" if node.test.value else "body")
    for field_name, content in ast.iter_fields(node):
        if field_name in dead_fields:
            continue
        for child in content if isinstance(content, list) else [content]:
            if isinstance(child, ast.AST):
                yield child
            if isinstance(child, _JUMPS):
                break


def _named_lambda(node: ast.AST) -> tuple[str, ast.Lambda] | None:
    """Return the name and the function of a statement such as `double = lambda n: 2 * n`."""
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name) and isinstance(node.value, ast.Lambda):
        return node.targets[0].id, node.value
    return None


def _changed_name(node: ast.AST) -> str | None:
    """Return the variable that a node sets or may fill, as `table[n] = …` and `table.append(…)` do."""
    if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.value, ast.Name):
        is_filled = isinstance(node.ctx, ast.Store) or getattr(node, "attr", "") in _BUILTIN_METHODS
        return node.value.id if is_filled else None
    return defined_name(node)


def _has_branch(function: Definition) -> bool:
    """Say whether a function has what a base case needs."""
    branches = (ast.If, ast.IfExp, ast.BoolOp, ast.For, ast.comprehension, ast.Match)
    return any(isinstance(node, branches) or _last_name(node) == "map" for node in function.code)


def _names_of_containers(tree: ast.Module) -> set[str]:
    """Return the variables and attributes that are only ever set to one of Python's containers, as in `self.t = []`."""
    containers: set[str] = set()
    others: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            is_built = isinstance(node.value, ast.Call) and _last_name(node.value) in _CONTAINER_NAMES
            is_container = is_built or isinstance(node.value, _CONTAINER_NODES)
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            (containers if is_container else others).update(map(_last_name, targets))
    return containers - others - {""}


def _last_name(node: ast.AST) -> str:
    """Return `t` for `t`, `self.t` or `t(…)`, and the empty name for any other node."""
    if isinstance(node, ast.Call):
        node = node.func
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""
