"""Why a value cannot cross between processes."""


class TooLargeError(Exception):
    """A value is too long to be encoded. `kind` is `array`, `image` or `table` if one of those passes its own limit."""

    def __init__(self, kind: str = "") -> None:
        super().__init__(kind)
        self.kind = kind
