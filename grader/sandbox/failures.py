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
    # Whether it was raised inside a function that is not the student's, such as one of the given code.
    is_indirect: bool = False
    # The operation that failed, as the name of its node in Python's `ast`, such as `Subscript` or `BitXor`.
    operation: str = ""
    # The part of the student's line whose value did not suit that operation.
    expression: str = ""
    # For a missing key: the first keys that do exist, as Python writes them.
    keys: tuple[str, ...] = ()
    # If the container holds one text only, such as a line of a CSV file: the separator that is still in that text.
    separator: str = ""
    # For a name that has no value, what else it is in the program. `guest/unknown_names.py` lists the roles.
    role: str = ""


@dataclass(frozen=True)
class Change:
    """How an expression, such as `n` or `len(t)`, went from the first turn of a loop or first call to the last."""

    expression: str
    first: str
    last: str


@dataclass(frozen=True)
class Origin:
    """Where a value came from. `guest/origins.py` lists the kinds."""

    kind: str
    line: int
    # The function, the method or the expression that gave it.
    name: str = ""


@dataclass(frozen=True)
class Answer:
    """What a function of the program gave back to the case, or to the given code, that called it."""

    function: str
    line: int
    type_name: str
    # This is known only for None.
    origin: Origin | None = None


@dataclass(frozen=True)
class Loop:
    """The `while` loop that was running when a trace stopped."""

    line: int
    turns: int
    # Whether it came back to a state that it had already been in, which proves that it never ends.
    repeats: bool = False
    # Whether its condition came closer to being false.
    advances: bool = False
    changes: tuple[Change, ...] = ()


@dataclass(frozen=True)
class Recursion:
    """The calls that were nested when a run stopped. `function` is the one that most of them run."""

    function: str
    depth: int
    changes: tuple[Change, ...] = ()


@dataclass(frozen=True)
class Evidence:
    """What the guest saw in a second run of a failing case. No verdict depends on it."""

    recursion: Recursion | None = None
    # The other fields are filled only by a trace.
    lines_reached: tuple[int, ...] = ()
    answers: tuple[Answer, ...] = ()
    loop: Loop | None = None
    # Where the value that made the program raise came from.
    origin: Origin | None = None
