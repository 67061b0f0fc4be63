"""Gathers what explanations need to know of a command besides its result, with the fields of `failures.Evidence`.

An ordinary run gathers nothing, and is not slowed. A failing case may be run again with an *inquiry*:

- `trace` follows its first lines one by one;
- `deep` lets its recursion go on far past Python's limit.
"""

import sys
from collections.abc import Callable
from typing import Any

from grader.sandbox.guest import tracing

Inquiry = tracing.Tracer | tracing.DepthGauge


def start(kind: str, source: str, stop: Callable[[], object]) -> Inquiry:
    """Start to follow the case that is about to run. `stop` ends the child as a limit of steps does."""
    inquiry = tracing.DepthGauge(stop) if kind == "deep" else tracing.Tracer(source, stop)
    sys.settrace(inquiry.on_call)
    return inquiry


def gather(inquiry: Inquiry) -> dict[str, Any]:
    """Return the evidence on the case that just ended. At a limit, the program's frames are still on the stack."""
    sys.settrace(None)
    return inquiry.describe()
