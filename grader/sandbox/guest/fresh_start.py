"""Lets a library forget what a program did with it, so that the program can be run again as in a new Python."""

from collections.abc import Callable

# Each notes the state of a library, and returns a function that brings that state back.
keepers: list[Callable[[], Callable[[], object]]] = []
_restorers: list[Callable[[], object]] = []


def remember() -> None:
    """Note the state that the preamble has left, before the program runs."""
    _restorers[:] = [keep() for keep in keepers]


def restore() -> None:
    """Go back to that state, before the whole program runs again."""
    for bring_back in _restorers:
        bring_back()
