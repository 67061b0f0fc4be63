"""The builtins that a program runs with. They apply the rules of the policy that only run time can check."""

import builtins
import dataclasses
import keyword
import re
import sys
import types
import typing
from collections.abc import Sequence
from typing import Any

from grader.sandbox.guest import guarded_attributes
from grader.sandbox.guest.forbidden import StandIn
from grader.sandbox.guest.guarded_imports import guarded_import
from grader.sandbox.guest.policy import OWNER, VARS, SchoolPolicy
from grader.sandbox.guest.requirements import Demand
from grader.sandbox.guest.vocabulary import CLOSED_NAMES

# The annotations by which a dataclass is told that a name is not a field.
_FIELD_MARKERS = {"ClassVar": typing.ClassVar, "InitVar": dataclasses.InitVar, "KW_ONLY": dataclasses.KW_ONLY}
# This finds `ClassVar` in `typing.ClassVar[int]`, with or without quotes around it.
_ANNOTATION_HEAD = re.compile(r"""['"]?(?:\w+\.)?(\w+)""")


def enforce(
    bans: Sequence[str],
    imports: Sequence[str] | None,
    modules: Sequence[str],
    demands: Sequence[Demand] = (),
) -> dict[str, Any]:
    """Set the rules of this process, which serves one program, and return the builtins that go with them.

    The arguments are the fields of `protocol.Rules`.
    """
    SchoolPolicy.bans = frozenset(bans)
    SchoolPolicy.imports = imports
    SchoolPolicy.given_modules = modules
    SchoolPolicy.demands = demands
    for name in bans:
        if name.isidentifier() and not keyword.iskeyword(name):
            _BUILTINS[name] = StandIn("ban", name)
    return _BUILTINS


def _build_class(body: types.FunctionType, name: str, /, *bases: Any, **named: Any) -> Any:
    """Do the work of a `class` statement, and note that the class is the program's own."""
    made = builtins.__build_class__(body, name, *bases, **named)
    # A metaclass may hand back any class, such as `list`.
    if isinstance(made, type) and made.__module__ == body.__globals__.get("__name__"):
        guarded_attributes.own_classes[id(made)] = made
        _resolve_field_markers(vars(made).get("__annotations__"), body.__globals__)
    return made


def _resolve_field_markers(annotations: object, variables: dict[str, Any]) -> None:
    """Replace each postponed annotation such as `"ClassVar[int]"` by the marker that it names.

    `dataclasses` would look for the real `typing` in the class's module, where a program has only a view of it.
    """
    if not isinstance(annotations, dict):
        return
    for name, annotation in annotations.items():
        if isinstance(annotation, str) and (head := _ANNOTATION_HEAD.match(annotation)):
            for marker_name, marker in _FIELD_MARKERS.items():
                if head[1] == marker_name or variables.get(head[1]) is marker:
                    annotations[name] = marker


def _open(*arguments: Any, **named: Any) -> Any:
    # This is the program's `open`. The builtin is looked up late, since the folder in memory replaces it.
    return vars(builtins)["open"](*arguments, **named)


def _help(target: object = None) -> None:
    # This is the program's `help`. Python's own would need to load `pydoc`.
    print(getattr(target, "__doc__", None) or "")


# A later entry replaces an earlier one of the same name.
_BUILTINS: dict[str, Any] = {
    **{name: value for name, value in vars(builtins).items() if not name.startswith("_")},
    **{name: StandIn("interpreter", name) for name in CLOSED_NAMES if not name.startswith("_")},
    "getattr": guarded_attributes.guarded_getattr,
    "setattr": guarded_attributes.guarded_change(setattr),
    "delattr": guarded_attributes.guarded_change(delattr),
    "vars": guarded_attributes.guarded_vars,
    "locals": guarded_attributes.guarded_vars,
    VARS: guarded_attributes.guarded_vars,
    OWNER: guarded_attributes.owner,
    "exit": sys.exit,
    "quit": sys.exit,
    "help": _help,
    "open": _open,
    "__build_class__": _build_class,
    "__import__": guarded_import,
    # A script has these three among its variables.
    "__doc__": None,
    "__file__": "submission.py",
    "__package__": None,
}
