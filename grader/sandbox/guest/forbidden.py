"""A breach of the policy, and the object that stands in for what a program may name but not use."""

import sys
from typing import Any, NoReturn

from grader.sandbox.guest.vocabulary import FILENAME, SPECIAL_METHODS


class Forbidden(BaseException):
    """A breach of the policy. It is not an Exception, so that a student's `except Exception` does not hide it.

    `rule` is `ban` for what this exercise bans, `requires` for what it asks for in vain, `module` for a module that is
    not on offer, and `interpreter` for what reaches into Python itself. `name` is what the program used, or lacks.
    """

    def __init__(self, rule: str, name: str, line: int | None = None) -> None:
        super().__init__(name)
        self.rule = rule
        self.name = name
        self.line = line


class StandIn:
    """Takes the place of a module, a function or a value that is forbidden. Any use of it raises Forbidden."""

    def __init__(self, rule: str, name: str) -> None:
        self._breach = (rule, name)

    def __getattr__(self, attribute: str) -> Any:
        # `doctest` and `unittest` look for such attributes on all of a program's variables, which is no use of them.
        if attribute.startswith("_") and sys._getframe(1).f_code.co_filename != FILENAME:
            raise AttributeError(attribute)
        _refuse(self)


def _refuse(stand_in: StandIn, *_arguments: object, **_named: object) -> NoReturn:
    raise Forbidden(*stand_in._breach)


_OTHER_USES = (
    "abs bool call enter exit float format getitem index instancecheck int iter len matmul mro_entries neg next repr "
    "rmatmul round setitem str subclasscheck"
)
for _method in (*SPECIAL_METHODS, *(f"__{use}__" for use in _OTHER_USES.split())):
    setattr(StandIn, _method, _refuse)
