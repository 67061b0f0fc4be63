"""What a student's tests see of a program: the names that every tested program has, without their descriptions."""

import contextlib
import importlib
import sys
from collections.abc import Collection, Mapping
from types import FunctionType, ModuleType
from typing import Any

from grader.sandbox.guest.guarded_attributes import own_classes
from grader.sandbox.guest.own_module_views import module_behind
from grader.sandbox.guest.vocabulary import FILENAME

MAIN = "main"


def program_builtins() -> dict[str, Any]:
    """Return the guarded builtins of the program that is loaded."""
    guarded: dict[str, Any] = vars(sys.modules[MAIN])["__builtins__"]
    return guarded


def _module(name: str) -> ModuleType:
    """Return one of the program's modules. A file that `main.py` has not imported is loaded now."""
    return importlib.import_module(name)


def names_in(modules: list[str]) -> dict[str, list[str]]:
    """Return the names that each of the program's modules has."""
    return {
        module: sorted(name for name in vars(_module(module)) if name.isidentifier() and not name.startswith("__"))
        for module in modules
    }


def of_program(visible_names: Mapping[str, Collection[str]]) -> dict[str, ModuleType]:
    """Return a view of each module, by name."""
    modules = {name: _module(name) for name in visible_names}
    views_by_module: dict[int, ModuleType] = {}
    for name, module in modules.items():
        views_by_module[id(module)] = _view(name, vars(module), visible_names[name], views_by_module)
        for value in vars(module).values():
            _forget_description(value)
    for own_class in own_classes.values():
        _forget_descriptions_in(own_class)
    return {name: views_by_module[id(module)] for name, module in modules.items()}


def _view(
    module_name: str, variables: dict[str, Any], names: Collection[str], views_by_module: Mapping[int, ModuleType]
) -> ModuleType:
    """Return a module that reads and sets those `names` among `variables`, since a program may assign them later."""

    class View(ModuleType):
        def __getattr__(self, name: str) -> Any:
            if name == "__all__":
                return [name for name in names if name in variables]
            if name not in names or name not in variables:
                raise AttributeError(f"module {module_name!r} has no attribute {name!r}")
            return views_by_module.get(id(module_behind(variables[name])), variables[name])

        def __setattr__(self, name: str, value: object) -> None:
            (variables if name in names else vars(self))[name] = value

    return View(module_name)


def _forget_description(value: object) -> None:
    """Take from a function its docstring and annotations, which tell programs apart and are no behaviour."""
    if isinstance(value, FunctionType) and value.__code__.co_filename == FILENAME:
        value.__doc__ = None
        value.__annotations__ = {}
    elif isinstance(value, property):
        _forget_description(value.fget)
        value.__doc__ = None
    if isinstance(wrapped := _wrapped_by(value), FunctionType) and wrapped is not value:
        _forget_description(wrapped)
        with contextlib.suppress(AttributeError):
            value.__doc__ = None
            value.__annotations__ = {}


def _wrapped_by(value: object) -> object:
    """Return the function behind a decorator, such as `cache` or `staticmethod`."""
    return None if isinstance(value, type | ModuleType) else getattr(value, "__wrapped__", None)


def _forget_descriptions_in(own_class: type) -> None:
    with contextlib.suppress(AttributeError, TypeError):
        own_class.__doc__ = None
    for member in vars(own_class).values():
        _forget_description(member)
