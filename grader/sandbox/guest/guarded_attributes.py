"""Decides at run time whether a program may reach an attribute.

That is needed when its name is computed, as with `getattr`, and when its name is banned but may be the student's own.
"""

import functools
import operator
import sys
import types
from collections.abc import Callable, Iterable
from typing import Any

from grader.sandbox.guest import modules, own_module_views, policy
from grader.sandbox.guest.forbidden import Forbidden
from grader.sandbox.guest.policy import FILENAME, SchoolPolicy
from grader.sandbox.guest.vocabulary import OPERATOR_FUNCTIONS, OWN_DUNDERS, SPECIAL_METHODS, is_closed_attribute

# The classes that the program's `class` statements made, by `id`, since a metaclass decides what a class equals.
own_classes: dict[int, type] = {}

_MISSING = object()


def owner(target: Any, name: str) -> Any:
    """Return `target`, or raise Forbidden if the program may not reach its attribute `name`."""
    if breach := _breach(target, name):
        raise breach
    return target


def _breach(target: Any, name: str) -> Forbidden | None:
    if is_closed_attribute(name):
        is_own = _is_own_definition(target) if name in OWN_DUNDERS else _is_own_member(target, name)
        return None if is_own else Forbidden("interpreter", name)
    bans = SchoolPolicy.bans
    if not bans:
        return None
    is_module = isinstance(target, types.ModuleType)
    sign = policy.banned_operator(name, SPECIAL_METHODS)
    if sign or (target is operator and (sign := policy.banned_operator(name, OPERATOR_FUNCTIONS))):
        return Forbidden("ban", sign)
    if (name not in bans and "." + name not in bans) or _is_own_member(target, name) or _is_of_own_file(target, name):
        return None
    # A ban on `max` is not about data, such as `sys.float_info.max`.
    if "." + name in bans or is_module or callable(getattr(target, name, None)):
        return Forbidden("ban", name)
    return None


def _is_of_own_file(target: Any, name: str) -> bool:
    return own_module_views.is_view(target) and not name.startswith("__")


def _is_own_member(target: Any, name: str) -> bool:
    """Say whether the attribute `name` of `target` comes from the program, and not from Python or the given code."""
    for base in _classes_searched(target):
        member = vars(base).get(name, _MISSING)
        if member is not _MISSING:
            return _is_own_definition(base) or _is_own_definition(member)
    # No class has it. It is on the object itself, unless a library's `__getattr__` fetches it from another.
    fetchers = [vars(base)["__getattr__"] for base in _classes_searched(target) if "__getattr__" in vars(base)]
    if not all(map(_is_own_definition, fetchers)):
        return False
    return _is_own_definition(type(target)) or _is_own_definition(target)


def _classes_searched(target: Any) -> tuple[type, ...]:
    """Return the classes in which Python looks for an attribute of `target`, in order."""
    kind = type(target)
    if issubclass(kind, super):
        bases: tuple[type, ...] = target.__self_class__.__mro__
        return bases[bases.index(target.__thisclass__) + 1 :]
    if issubclass(kind, type):
        return (*target.__mro__, *kind.__mro__)
    return kind.__mro__


def _is_own_definition(value: Any) -> bool:
    """Say whether `value` is a class or a function that the program defined."""
    if type(value) is types.FunctionType:
        return value.__code__.co_filename == FILENAME
    return id(value) in own_classes


def _plain(name: Any) -> Any:
    """Copy a string, since a subclass of `str` could lie to the checks. Anything else gets its TypeError later."""
    return str.__str__(name) if isinstance(name, str) else name


def guarded_getattr(target: Any, name: Any, /, *default: Any) -> Any:
    """This is the program's `getattr`."""
    name = _plain(name)
    if isinstance(name, str):
        if name == "__dict__" and hasattr(target, name):
            return guarded_vars(target)
        owner(target, name)
    return getattr(target, name, *default)


def guarded_change(change: Callable[..., None]) -> Callable[..., None]:
    """Wrap `setattr` or `delattr`, so that it checks the attribute first."""

    def checked(target: Any, name: Any, /, *value: Any) -> None:
        name = _plain(name)
        if isinstance(name, str):
            owner(target, name)
        change(target, name, *value)

    return checked


def guarded_vars(*target: Any) -> Any:
    """This is the program's `vars` and `locals`. A class, a module or a scope is shown without what is forbidden."""
    if not target:
        return {name: value for name, value in sys._getframe(1).f_locals.items() if not is_closed_attribute(name)}
    variables = vars(*target)
    [holder] = target
    if not isinstance(holder, type | types.ModuleType):
        return variables
    return {
        name: value
        for name, value in variables.items()
        if not is_closed_attribute(name) and name != "__dict__" and not _breach(holder, name)
        if not isinstance(value, types.ModuleType) or value in modules.views.values() or own_module_views.is_view(value)
    }


def update_wrapper(
    wrapper: Any,
    wrapped: Any,
    assigned: Iterable[Any] = functools.WRAPPER_ASSIGNMENTS,
    updated: Iterable[Any] = functools.WRAPPER_UPDATES,
) -> Any:
    """This is the program's `functools.update_wrapper`, which copies only the attributes that the program may read."""
    assigned = tuple(map(_plain, assigned))
    for name in assigned:
        if name == "__dict__":
            raise Forbidden("interpreter", name)
        if name not in functools.WRAPPER_ASSIGNMENTS:
            owner(wrapped, name)
    for name in updated:
        entries = guarded_getattr(wrapped, name, {})
        guarded_getattr(wrapper, name).update(entries)
    return functools.update_wrapper(wrapper, wrapped, assigned, updated=())


def wraps(wrapped: Any, *arguments: Any, **named: Any) -> Callable[[Any], Any]:
    """This is the program's `functools.wraps`."""
    return lambda wrapper: update_wrapper(wrapper, wrapped, *arguments, **named)


def attrgetter(*paths: Any) -> Callable[[Any], Any]:
    """This is the program's `operator.attrgetter`."""
    paths = tuple(map(_plain, paths))
    real_getter = operator.attrgetter(*paths)
    if not any(_needs_check(name) for path in paths for name in path.split(".")):
        return real_getter

    def get(target: Any) -> Any:
        found = tuple(functools.reduce(guarded_getattr, path.split("."), target) for path in paths)
        return found if len(found) > 1 else found[0]

    return get


def methodcaller(name: Any, /, *arguments: Any, **named: Any) -> Callable[[Any], Any]:
    """This is the program's `operator.methodcaller`."""
    name = _plain(name)
    real_caller = operator.methodcaller(name, *arguments, **named)
    if not _needs_check(name):
        return real_caller
    return lambda target: guarded_getattr(target, name)(*arguments, **named)


def _needs_check(name: str) -> bool:
    return bool(SchoolPolicy.bans) or is_closed_attribute(name) or name == "__dict__"
