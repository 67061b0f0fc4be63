"""What a program gets when it imports one of its own files.

It cannot have the module itself, whose variables include the builtins, and in which a guard could be replaced.
"""

from types import ModuleType, SimpleNamespace
from typing import Any

from grader.sandbox.guest.forbidden import Forbidden
from grader.sandbox.guest.vocabulary import is_closed_attribute

# Each view by the `id` of its module, and each module by the `id` of its view. Neither is ever freed.
_views: dict[int, ModuleType] = {}
_modules: dict[int, ModuleType] = {}


def view_of(module: ModuleType) -> ModuleType:
    """Return an object that reads and sets the variables of `module`, but for those that the policy closes."""
    if id(module) not in _views:
        view = _views[id(module)] = _new_view(module)
        _modules[id(view)] = module
    return _views[id(module)]


def is_view(value: object) -> bool:
    return id(value) in _modules


def module_behind(value: Any) -> Any:
    """Return the module of a view, and any other value as it is."""
    return _modules.get(id(value), value)


def is_open(name: object) -> bool:
    """Say whether a program could have given this name to a variable. Those of the guards are not identifiers."""
    return type(name) is str and name.isidentifier() and not is_closed_attribute(name)


def _require_open(name: str) -> str:
    name = str.__str__(name)  # A subclass of `str` could lie to the check.
    if not is_open(name):
        raise Forbidden("interpreter", name)
    return name


def _new_view(module: ModuleType) -> ModuleType:
    variables = vars(module)
    module_name = module.__name__
    spec = module.__spec__

    def is_loading() -> bool:
        return getattr(spec, "_initializing", False)

    def missing(name: str) -> AttributeError:
        message = f"module {module_name!r} has no attribute {name!r}"
        if is_loading():
            message = f"partially initialized {message} (most likely due to a circular import)"
        return AttributeError(message, name=name, obj=view)

    class View(ModuleType):
        def __getattribute__(self, name: str) -> Any:
            if type(name) is str and name in variables and name[:2] != "__":  # This is the usual use, and must be fast.
                return variables[name]
            if name == "__name__":  # Where `from … import` finds no variable, it seeks a module under this name.
                return module_name
            if name in variables and is_open(name):
                return variables[name]
            if name == "__dict__":
                return {name: value for name, value in variables.items() if is_open(name)}
            if name == "__spec__":  # Python reads it to tell of a circular import.
                return SimpleNamespace(_initializing=is_loading())
            if hasattr(View, name):
                return ModuleType.__getattribute__(self, name)
            raise missing(name)

        def __setattr__(self, name: str, value: Any) -> None:
            variables[_require_open(name)] = value

        def __delattr__(self, name: str) -> None:
            if name not in variables:
                raise missing(name)
            del variables[_require_open(name)]

        def __repr__(self) -> str:
            return f"<module {module_name!r} from '{module_name}.py'>"

    View.__name__ = View.__qualname__ = "module"
    View.__module__ = "builtins"
    view = View(module_name)
    ModuleType.__setattr__(view, "__file__", module_name + ".py")
    return view
