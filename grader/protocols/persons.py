"""What is kept of all that a provider or a platform says about somebody."""

from collections.abc import Mapping
from dataclasses import dataclass

from grader.i18n import say
from grader.protocols.errors import ProtocolError, well_formed

MAX_SUBJECT = 255


@dataclass(frozen=True)
class Person:
    """The issuer and the subject say who it is. The names are only labels, and may be empty."""

    issuer: str
    subject: str
    first_name: str
    last_name: str

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def label(self) -> str:
        """What shows somebody at a shared computer whether this is them."""
        return self.name or self.subject


def from_claims(issuer: str, subject: str, claims: Mapping[str, object]) -> Person:
    """Read the names under the keys of OpenID Connect, which LTI uses too."""
    if not subject.strip() or not subject.isprintable() or len(subject) > MAX_SUBJECT:
        raise ProtocolError(say("The message does not say who you are."))

    def text(key: str) -> str:
        value = claims.get(key)
        return well_formed(value).strip() if isinstance(value, str) else ""

    if text("given_name") and (text("family_name") or not text("name")):
        return Person(issuer, subject, text("given_name"), text("family_name"))
    first_name, _space, last_name = (text("name") or text("family_name")).partition(" ")
    return Person(issuer, subject, first_name, last_name)
