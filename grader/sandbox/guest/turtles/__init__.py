"""The standard library's turtle, on a canvas that records."""


def prepare() -> None:
    """Load the turtle, and offer it to programs. It is not on offer yet."""
