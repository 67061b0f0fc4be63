"""The ways in which the classroom says no."""

from grader.i18n import GraderError


class RefusedError(GraderError):
    """The user can put it right. Nothing was changed."""


class BusyError(RefusedError):
    """The same request will do later."""


class NotFoundError(Exception):
    """It does not exist, or it is someone else's: the two look the same."""
