"""What a name stands for when the statement that should bind it was left out for a fault.

Leaving the name unbound would not do: a builtin or a function of the preamble might answer in its place.
"""

from collections.abc import Callable
from typing import Any, NoReturn

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
_OTHER_USES = (
    "abs bool call contains delitem enter eq exit float format ge getitem gt index instancecheck int invert iter le "
    "len lt mro_entries ne neg next pos reversed round setitem str subclasscheck"
)


class LeftOut:
    """An object that calls `reach` at any use: a call, an attribute, an operator, a loop, or a class derived from it.

    It can be imported and passed around, so that a file of tests that imports it still runs its other tests.
    """

    __slots__ = ("_reach",)
    _reach: Callable[[], NoReturn]

    def __init__(self, reach: Callable[[], NoReturn]) -> None:
        object.__setattr__(self, "_reach", reach)

    def _use(self, /, *_arguments: object, **_named: object) -> NoReturn:
        self._reach()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # Libraries look for such attributes on all that a module holds.
            raise AttributeError(name)
        self._use()

    __setattr__ = _use


for _name in _OTHER_USES.split() + _ARITHMETIC.split() + ["r" + name for name in _ARITHMETIC.split()]:
    setattr(LeftOut, f"__{_name}__", LeftOut._use)


def refuse_if_left_out(value: object) -> None:
    """Count it as a use that `value` is named by a case, or is its result."""
    if isinstance(value, LeftOut):
        value._use()
