"""Gathers what explanations need to know of a command besides its result, with the fields of `failures.Evidence`.

An ordinary run gathers next to nothing, and is not slowed. A failing case may be run again with an *inquiry*:

- `trace` follows its first lines one by one;
- `deep` lets its recursion go on far past Python's limit.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from grader.sandbox.guest import tracing


@dataclass
class _State:
    """What is known of this process's program, and of the command that it is running."""

    source: str = ""
    inquiry: tracing.Tracer | tracing.DepthGauge | None = None


_state = _State()


def start(command: str, arguments: dict[str, Any], stop: Callable[[], object] = lambda: None) -> None:
    """Prepare for a command that is about to run. `stop` ends the child as a limit of steps does."""
    if command == "load":
        _state.source = arguments["source"]
    elif inquiry := arguments.get("inquiry"):
        _state.inquiry = tracing.DepthGauge(stop) if inquiry == "deep" else tracing.Tracer(_state.source, stop)
        sys.settrace(_state.inquiry.on_call)


def gather(outcome: dict[str, Any]) -> dict[str, Any]:
    """Return the evidence on the command that just ended. At a limit, the program's frames are still on the stack."""
    inquiry, _state.inquiry = _state.inquiry, None
    if inquiry is None:
        return {}
    sys.settrace(None)
    return inquiry.describe()
