"""The facts about a failure that explanations rest on. `guest/exceptions.py` and `guest/evidence.py` gather them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Error:
    """An exception, a syntax error or a breach of the policy."""

    # The exception's class, or the rule of the policy.
    kind: str
    message: str = ""
    # The names of the exception's class and of those that it derives from.
    bases: tuple[str, ...] = ()
    column: int | None = None
    # What is missing or forbidden, the type that lacks it, and the name that was probably meant.
    name: str = ""
    owner: str = ""
    suggestion: str = ""
    # For an index out of range: the index, and the length of the sequence.
    index: str = ""
    length: int | None = None


@dataclass(frozen=True)
class Evidence:
    """What the guest saw of a command besides its result. No verdict depends on it."""
