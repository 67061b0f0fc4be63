"""Gathers what explanations need to know of a command besides its result, with the fields of `failures.Evidence`."""

from typing import Any


def start(command: str, arguments: dict[str, Any]) -> None:
    """Prepare for a command that is about to run."""


def gather(outcome: dict[str, Any]) -> dict[str, Any]:
    """Return the evidence on the command that just ended. At a limit, the program's frames are still on the stack."""
    return {}
