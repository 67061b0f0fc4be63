"""What goes into the reading of a class list, and what comes out of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from grader.classroom import names
from grader.i18n import Text
from grader.store.people import IdentityKind


class Meaning(StrEnum):
    """What a column holds.

    `LAST_FIRST` and `FIRST_LAST` are whole names. Their order applies where neither a comma nor capitals tell it.
    """

    IGNORED = "ignored"
    LAST = "last"
    FIRST = "first"
    LAST_FIRST = "last_first"
    FIRST_LAST = "first_last"
    GROUP = "group"
    ROLE = "role"
    MOODLE_ID = "moodle_id"
    EMAIL = "email"
    ENT = "ent"
    OTHER_ID = "other"


# The meanings of a table's columns, by index. A column that is absent is ignored.
Meanings = Mapping[int, Meaning]

NAME_MEANINGS = (Meaning.LAST, Meaning.FIRST, Meaning.LAST_FIRST, Meaning.FIRST_LAST)


@dataclass(frozen=True)
class Entry:
    """A student as a list gives them."""

    last_name: str
    first_name: str
    identities: dict[IdentityKind, str] = field(default_factory=dict)
    group: str = ""

    @property
    def key(self) -> str:
        """Return the name in a form that ignores accents, letter case and the order of words."""
        return names.key(f"{self.first_name} {self.last_name}")

    @property
    def external_id(self) -> str:
        """Return the first identity in the order of `IdentityKind`, or an empty string."""
        return next((self.identities[kind] for kind in IdentityKind if kind in self.identities), "")


@dataclass(frozen=True)
class Column:
    """A column that holds something, as the preview shows it. `heading` is empty if the list has no header."""

    index: int
    heading: str
    samples: tuple[str, ...]
    meaning: Meaning


@dataclass(frozen=True)
class Choices:
    """What the teacher picked in the preview.

    `meanings` replace the guess wholly. With no `sheet`, the one that is named `class_name` is preferred.
    """

    sheet: int | None = None
    meanings: Mapping[int, Meaning] | None = None
    class_name: str = ""


@dataclass(frozen=True)
class Roster:
    """A class list once it is read.

    `notes` say what was left out or guessed at. If `problem` is set there is no entry, and other choices may help.
    `sheet_names` is empty for text.
    """

    entries: list[Entry]
    notes: list[Text]
    sheet_names: list[str]
    sheet: int
    columns: list[Column]
    problem: Text | None
