"""Proposes, for each row of a class list, the account that it stands for. The teacher has the last word."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy.orm import Session

from grader.classroom import names, rights
from grader.classroom.people import enrolments
from grader.classroom.roster.reading import Entry
from grader.i18n import Text, say
from grader.store.people import Enrolment, IdentityKind, User


@dataclass(frozen=True, eq=False)
class Candidate:
    """A student whom a row can be linked to: one of this class, or of another class of the teacher."""

    # This is the enrolment in this class, if there is one.
    enrolment: Enrolment
    is_in_class: bool

    @property
    def student(self) -> User:
        return self.enrolment.user

    @property
    def is_present(self) -> bool:
        return self.is_in_class and not self.enrolment.archived_at

    @cached_property
    def keys(self) -> set[str]:
        """The keys of the student's name, and of the name under which they were last listed."""
        return set(filter(None, (names.key(self.student.name), self.enrolment.listed_as)))

    @cached_property
    def identities(self) -> dict[IdentityKind, str]:
        return {kind: identity.value for kind, identity in self.student.identities.items()}


@dataclass(frozen=True)
class Proposal:
    """The account that a row seems to stand for, or none for a new one, and what the teacher should check."""

    student: User | None = None
    warning: Text | None = None


def candidates(db: Session, teacher: User, class_id: int) -> list[Candidate]:
    """Return the students whom rows can be linked to: those present in the class first, and other classes' last."""
    by_student_id = {
        enrolment.user_id: Candidate(enrolment, is_in_class=True)
        for enrolment in enrolments.of_class(db, class_id, with_identities=True)
    }
    for other_class in sorted(rights.classes_taught(teacher), key=lambda taught: bool(taught.archived_at)):
        if other_class.id != class_id:
            for enrolment in enrolments.of_class(db, other_class.id, with_identities=True):
                if not enrolment.has_left:
                    by_student_id.setdefault(enrolment.user_id, Candidate(enrolment, is_in_class=False))
    return sorted(by_student_id.values(), key=lambda candidate: (not candidate.is_in_class, not candidate.is_present))


def newest_account(candidates: Sequence[Candidate]) -> int:
    """Return what tells a later confirmation that accounts were made since this preview."""
    return max((candidate.student.id for candidate in candidates if candidate.is_in_class), default=0)


def _shares_identifier(entry: Entry, candidate: Candidate) -> bool:
    """An identifier of unknown origin may only number the rows of one class's list, so it means nothing in another."""
    kinds = [kind for kind in entry.identities if candidate.is_in_class or kind is not IdentityKind.OTHER]
    return any(candidate.identities.get(kind) == entry.identities[kind] for kind in kinds)


def _has_other_identifier(entry: Entry, candidate: Candidate) -> bool:
    """Say whether one system gives the row and the student different identifiers, as it would two people."""
    kinds = entry.identities.keys() & candidate.identities.keys() - {IdentityKind.OTHER}
    return any(candidate.identities[kind] != entry.identities[kind] for kind in kinds)


def _has_alike_name(key: str, candidate: Candidate) -> bool:
    return any(names.are_alike(key, known_key) for known_key in candidate.keys)


class _Matcher:
    """Links rows to candidates in several passes, from the surest sign to the weakest. Nobody is linked twice."""

    def __init__(self, entries: Sequence[Entry], candidates: Sequence[Candidate]) -> None:
        self.entries = entries
        self.keys = [entry.key for entry in entries]
        self.candidates = candidates
        self.linked: dict[int, Candidate] = {}

    def link(self, is_match: Callable[[Entry, str, Candidate], bool]) -> None:
        free = [candidate for candidate in self.candidates if candidate not in self.linked.values()]
        for index, (entry, key) in enumerate(zip(self.entries, self.keys, strict=True)):
            if index not in self.linked:
                match = next((candidate for candidate in free if is_match(entry, key, candidate)), None)
                if match:
                    self.linked[index] = match
                    free.remove(match)


def propose(entries: Sequence[Entry], candidates: Sequence[Candidate]) -> list[Proposal]:
    """Return a proposal for each row. Two rows with one name are two students."""
    matcher = _Matcher(entries, candidates)
    matcher.link(lambda entry, key, known: key in known.keys and _shares_identifier(entry, known))
    matcher.link(lambda _entry, key, known: key in known.keys and known.is_present)
    matcher.link(lambda entry, key, known: _shares_identifier(entry, known) and _has_alike_name(key, known))
    matcher.link(lambda entry, key, known: key in known.keys and not _has_other_identifier(entry, known))
    # A corrected spelling is likely only if the list is of the whole class, so that the old spelling is missing.
    if is_whole_class(len(entries), candidates):
        matcher.link(
            lambda entry, key, known: (
                known.is_present and not _has_other_identifier(entry, known) and _has_alike_name(key, known)
            )
        )
    unlisted = [known for known in candidates if known.is_present and known not in matcher.linked.values()]
    name_counts = Counter(matcher.keys)
    proposals = []
    for index, entry in enumerate(entries):
        match = matcher.linked.get(index)
        warning = _on_identifier(entry, match, candidates) or (
            _on_match(entry, match) if match else _on_new(entry, unlisted)
        )
        if not warning and name_counts[matcher.keys[index]] > 1 and not entry.identities:
            warning = say(
                "Several rows have this name. Check that each is a student of its own, with the right account."
            )
        proposals.append(Proposal(match.student if match else None, warning))
    return proposals


def is_whole_class(row_count: int, candidates: Sequence[Candidate]) -> bool:
    """Tell the list of a class from a few names that are added to it."""
    return 2 * row_count > sum(candidate.is_present for candidate in candidates)


def _on_identifier(entry: Entry, match: Candidate | None, candidates: Sequence[Candidate]) -> Text | None:
    if not entry.identities or (match and _shares_identifier(entry, match)):
        return None
    if holder := next((known for known in candidates if _shares_identifier(entry, known)), None):
        return say(
            "The identifier and the name disagree: this identifier was that of %(name)s.", name=holder.student.name
        )
    if match and _has_other_identifier(entry, match):
        return say("This account has another identifier. If it is a namesake's, choose a new account.")
    return None


def _on_match(entry: Entry, match: Candidate) -> Text | None:
    if not match.is_in_class:
        class_name = match.enrolment.school_class.name
        return say(
            "This student is in %(name)s, and will be in both classes. If it is a namesake, choose a new account.",
            name=class_name,
        )
    if match.enrolment.has_left:
        return say(
            "This student was moved to another class, and stays there. If it is a namesake, choose a new account."
        )
    if match.enrolment.archived_at:
        return say("This student is archived, and stays so. If it is a namesake, choose a new account.")
    if entry.key not in match.keys:
        return say(
            "This may be %(name)s, who would be renamed and keep their username. If not, choose a new account.",
            name=match.student.name,
        )
    return None


def _on_new(entry: Entry, unlisted: Sequence[Candidate]) -> Text | None:
    key = entry.key
    if alike := next((known for known in unlisted if _has_alike_name(key, known)), None):
        return say(
            "This name is close to that of %(name)s. If it is the same student, choose their account.",
            name=alike.student.name,
        )
    return None
