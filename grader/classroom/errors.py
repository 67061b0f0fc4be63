"""The ways in which the classroom says no."""

from grader.i18n import GraderError, Text


class RefusedError(GraderError):
    """The user can put it right. Nothing was changed."""


class BusyError(RefusedError):
    """The same request will do later. `seconds` is how long to wait before sending it again."""

    def __init__(self, text: Text, seconds: int = 5) -> None:
        super().__init__(text)
        self.seconds = seconds


class NotFoundError(Exception):
    """It does not exist, or it is someone else's: the two look the same."""
