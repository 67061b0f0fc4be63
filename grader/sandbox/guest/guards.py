"""The builtins that a program runs with. They apply the rules of the policy that only run time can check."""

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
    breaches,
    broken_import_rule,
    is_closed_attribute,
)

# Python's own C code imports these through the builtins of whichever frame called it.
_IMPORTED_BY_C = ("_strptime", "copyreg", "unicodedata", "time", "re")
_MODULES_THAT_RUN_STRINGS = ("doctest", "timeit")


def enforce(
    bans: Sequence[str],
    imports: Sequence[str] | None,
    modules: Sequence[str],
    files: bool = True,
    requires: Sequence[str] = (),
) -> dict[str, Any]:
    """Set the rules of this process, which serves one program, and return the builtins that go with them.

    The arguments are the fields of `protocol.Rules`.
    """
    SchoolPolicy.bans = frozenset(bans)
    SchoolPolicy.imports = imports
    SchoolPolicy.given_modules = modules
    SchoolPolicy.closed_names = CLOSED_NAMES - {"open"} if files else CLOSED_NAMES
    for name in _BUILTINS.keys() & bans:
        _BUILTINS[name] = _refusing("ban", name)
    return _BUILTINS


def _refusing(rule: str, name: str) -> Callable[..., NoReturn]:
    """Return a function that stands in for the forbidden function `name`, and raises when it is called."""

    def refuse(*_args: object, **_kwargs: object) -> NoReturn:
        raise Forbidden(rule, name)

    return refuse


def _checked_attribute(name: Any) -> Any:
    """Return the name of an attribute, which may be dotted, or raise Forbidden if the policy closes it."""
    if not isinstance(name, str):
        return name  # The function that gets it raises the usual TypeError.
    name = str.__str__(name)  # A plain copy, since a subclass of `str` could lie to the checks below.
    for part in name.split("."):
        if is_closed_attribute(part) or part == "__dict__":
            raise Forbidden("interpreter", part)
        if part in SchoolPolicy.bans or "." + part in SchoolPolicy.bans:
            raise Forbidden("ban", part)
    return name


def _by_name(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap `getattr`, `setattr` or `delattr`, so that it checks the attribute's name first."""
    return lambda target, name, *rest: function(target, _checked_attribute(name), *rest)


def _vars(*target: Any) -> Any:
    # This is the program's `vars` and `locals`. A class, a module or a scope is shown without its closed names.
    variables = vars(*target) if target else sys._getframe(1).f_locals
    is_instance = target and not isinstance(target[0], type | types.ModuleType)
    if is_instance:
        return variables
    return {name: value for name, value in variables.items() if not is_closed_attribute(name)}


def _help(target: object = None) -> None:
    # This is the program's `help`. Python's own would need to load `pydoc`.
    print(getattr(target, "__doc__", None) or "")


def _import(name: str, _globals: Any = None, _locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    """Do the work of an `import` statement: check the rules, and return the module's public view."""
    package = name.partition(".")[0]
    is_called_by_c = isinstance(fromlist, list)  # An `import` statement passes a tuple or None.
    if is_called_by_c and package in _IMPORTED_BY_C:
        return None  # The caller then reads the module from `sys.modules`.
    if level:  # A relative import.
        raise Forbidden("module", name)
    if rule := broken_import_rule(name):
        raise Forbidden(rule, name)
    view = modules.view(name if fromlist else package)
    members = vars(view)
    for ban in SchoolPolicy.bans:
        banned_name = ban.lstrip(".")
        if banned_name in members:
            members[banned_name] = _refusing("ban", banned_name)
    if name == "operator":
        members["attrgetter"] = _attrgetter
        members["methodcaller"] = _methodcaller
    elif name in _MODULES_THAT_RUN_STRINGS:
        vars(sys.modules[name])["compile"] = _compile_under_policy
    return view


def _attrgetter(*names: Any) -> Any:
    return operator.attrgetter(*map(_checked_attribute, names))


def _methodcaller(name: Any, /, *args: Any, **kwargs: Any) -> Any:
    return operator.methodcaller(_checked_attribute(name), *args, **kwargs)


def _compile_under_policy(source: Any, *args: Any, **kwargs: Any) -> Any:
    """Compile as usual, unless `source` breaks the policy."""
    if found := breaches(ast.parse(source)):
        raise found[0]
    return compile(source, *args, **kwargs)


# A later entry replaces an earlier one of the same name.
_BUILTINS: dict[str, Any] = {
    **{name: value for name, value in vars(builtins).items() if not name.startswith("_")},
    **{name: _refusing("interpreter", name) for name in CLOSED_NAMES if not name.startswith("_")},
    "getattr": _by_name(getattr),
    "setattr": _by_name(setattr),
    "delattr": _by_name(delattr),
    "vars": _vars,
    "locals": _vars,
    VARS: _vars,
    "exit": sys.exit,
    "quit": sys.exit,
    "help": _help,
    "__build_class__": builtins.__build_class__,
    "__import__": _import,
}
