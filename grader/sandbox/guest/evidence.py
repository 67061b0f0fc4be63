"""Gathers what explanations need to know of a command besides its result, with the fields of `failures.Evidence`."""

from collections.abc import Callable
from typing import Any


def start(command: str, arguments: dict[str, Any], stop: Callable[[], object] = lambda: None) -> None:
    """Prepare for a command that is about to run. `stop` ends the child as a limit of steps does."""


def note_end_of_input() -> None:
    """Note that the program called `input()` with no line left."""


def gather(outcome: dict[str, Any]) -> dict[str, Any]:
    """Return the evidence on the command that just ended. At a limit, the program's frames are still on the stack."""
    return {}
