"""The builtins that a submission runs with: the policy's rules, where only run time can tell."""

import ast
import builtins
import operator
import sys
import types
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from grader.sandbox.guest import modules
from grader.sandbox.guest.policy import (
    CLOSED_NAMES,
    VARS,
    Forbidden,
    SchoolPolicy,
    import_rule,
    is_closed_attribute,
)

# C code imports these through the builtins of whichever frame called it.
_IMPORTED_BY_C = ("_strptime", "copyreg", "unicodedata", "time", "re")


def _refusing(rule: str, name: str) -> Callable[..., NoReturn]:
    def refuse(*_args: object, **_kwargs: object) -> NoReturn:
        raise Forbidden(rule, name)

    return refuse


def _checked(name: Any) -> Any:
    if isinstance(name, str):
        name = str.__str__(name)
        for part in name.split("."):
            if is_closed_attribute(part) or part == "__dict__":
                raise Forbidden("interpreter", part)
            if part in SchoolPolicy.bans or "." + part in SchoolPolicy.bans:
                raise Forbidden("ban", part)
    return name


def _by_name(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda target, name, *rest: function(target, _checked(name), *rest)


def _vars(*target: Any) -> Any:
    found = vars(*target) if target else sys._getframe(1).f_locals
    if target and not isinstance(target[0], type | types.ModuleType):
        return found
    return {name: value for name, value in found.items() if not is_closed_attribute(name)}


def _policed_compile(source: Any, *args: Any, **kwargs: Any) -> Any:
    SchoolPolicy([], [], {}).visit(ast.parse(source))
    return compile(source, *args, **kwargs)


def _import(name: str, _globals: Any = None, _locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    if isinstance(fromlist, list) and name.partition(".")[0] in _IMPORTED_BY_C:
        return None  # The caller then reads the module from sys.modules.
    if rule := "module" if level else import_rule(name, SchoolPolicy.imports, SchoolPolicy.bans):
        raise Forbidden(rule, name)
    view = modules.view(name if fromlist else name.partition(".")[0])
    for ban in SchoolPolicy.bans:
        if ban.lstrip(".") in vars(view):
            vars(view)[ban.lstrip(".")] = _refusing("ban", ban.lstrip("."))
    if name == "operator":
        vars(view)["attrgetter"] = lambda *names: operator.attrgetter(*map(_checked, names))
        vars(view)["methodcaller"] = lambda n, *a, **k: operator.methodcaller(_checked(n), *a, **k)
    elif name in ("doctest", "timeit"):
        vars(sys.modules[name])["compile"] = _policed_compile  # Both run code that is given in strings.
    return view


def _help(target: object = None) -> None:
    print(getattr(target, "__doc__", None) or "")


_BUILTINS: dict[str, Any] = {
    **{name: value for name, value in vars(builtins).items() if not name.startswith("_")},
    **{name: _refusing("interpreter", name) for name in CLOSED_NAMES if not name.startswith("_")},
    **{function.__name__: _by_name(function) for function in (getattr, setattr, delattr)},
    **dict.fromkeys(("vars", "locals", VARS), _vars),
    **dict.fromkeys(("exit", "quit"), sys.exit),
    "help": _help,
    "__build_class__": builtins.__build_class__,
    "__import__": _import,
}


def enforce(bans: Sequence[str], imports: Sequence[str] | None, modules: Sequence[str], files: bool) -> dict[str, Any]:
    """Set the rules of this process, which serves one submission, and return the builtins that go with them."""
    SchoolPolicy.bans, SchoolPolicy.imports = frozenset(bans), imports
    SchoolPolicy.given_modules, SchoolPolicy.closed = modules, CLOSED_NAMES - {"open"} if files else CLOSED_NAMES
    for name in _BUILTINS.keys() & bans:
        _BUILTINS[name] = _refusing("ban", name)
    return _BUILTINS
