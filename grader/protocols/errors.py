"""The ways in which an exchange with another system fails."""

from pydantic import ValidationError

from grader.i18n import GraderError, Text, say

_MAX_QUOTED = 200


class ProtocolError(GraderError):
    """The other system has said no, or has sent something that we cannot accept."""


class UnavailableError(ProtocolError):
    """The other system is down, slow or failing. The same request may do later."""

    def __init__(self, text: Text, status: int | None = None) -> None:
        super().__init__(text)
        self.status = status


def well_formed(foreign: str) -> str:
    """JSON can spell half of a character, which nothing can store or show."""
    return foreign.encode(errors="replace").decode()


def quoted(foreign: object) -> str:
    """Shorten what another system sent, to show it between backticks in a message."""
    return " ".join(well_formed(str(foreign)).replace("`", "'").split())[:_MAX_QUOTED] or "—"


def malformed(error: ValidationError) -> ProtocolError:
    """Name the first field of a message that is missing or of the wrong kind."""
    place = error.errors()[0]["loc"]
    name = ".".join(str(part).rpartition("/")[2] for part in place)
    return ProtocolError(say("In the message that was received, `%(name)s` is missing or wrong.", name=quoted(name)))
