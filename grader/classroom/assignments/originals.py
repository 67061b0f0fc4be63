"""What a teacher can take of an assignment into another class, and what they are told of the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.orm import Session

from grader.classroom import names, versions
from grader.classroom.assignments import editing
from grader.classroom.errors import RefusedError
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.people import groups
from grader.i18n import Text, say
from grader.store.assignments import Assignment, Audience, Part
from grader.store.people import User
from grader.store.sittings import sitting_of


@dataclass(frozen=True)
class Original:
    """An assignment, as one teacher may copy it."""

    assignment: Assignment
    # The exercises that are on offer to this teacher, and a sentence for each thing that a copy goes without.
    parts: list[Part]
    losses: list[Text]
    # The titles of the exercises that have changed since the assignment pinned them.
    outdated_titles: list[Text]
    group_names: list[str]

    @property
    def slugs(self) -> list[str]:
        return [part.slug for part in self.parts]

    @property
    def audience_note(self) -> Text | None:
        """Say whom a copy is for, unless that is the whole class."""
        if self.assignment.audience is Audience.GROUPS:
            return say(
                "It is for some groups: %(names)s. The copy is for the groups of the same names, "
                "which are created empty where they are missing.",
                names=", ".join(self.group_names),
            )
        if self.assignment.audience is Audience.STUDENTS:
            return say("It is for chosen students. The copy is for nobody until you tick students in its terms.")
        return None

    def alike_among(self, assignments: Sequence[Assignment]) -> list[Assignment]:
        """Return those that seem to be this work already: of its kind, with its title or with its very exercises."""
        return [
            other
            for other in assignments
            if other.is_marked == self.assignment.is_marked
            and (names.fold(other.title) == names.fold(self.assignment.title) or set(other.slugs) == set(self.slugs))
        ]


def of_assignments(
    db: Session, catalogue: Catalogue, teacher: User, assignments: Sequence[Assignment]
) -> list[Original]:
    """Return what a teacher may copy of each of these assignments."""
    reusable = catalogue.reusable_titles(db, teacher)
    visible = catalogue.titles(db, teacher)

    def loss(slug: str) -> Text:
        if slug not in visible:
            return say("The exercise `%(name)s` is no longer on offer, and is left out.", name=slug)
        return say("“%(title)s” is left out, since its author has not shared it with you.", title=visible[slug])

    def is_outdated(part: Part) -> bool:
        present = catalogue.get(db, part.slug) if part.revision_id else None
        return present is not None and present.revision != part.revision_id

    originals = []
    for assignment in assignments:
        parts = [part for part in assignment.parts if part.slug in reusable]
        losses = [loss(slug) for slug in assignment.slugs if slug not in reusable]
        sitting = sitting_of(assignment)
        if sitting and sitting.draws_subject and len(parts) == 1:
            losses.append(say("With one exercise left, no subject is drawn."))
        outdated_titles = [reusable[part.slug] for part in parts if is_outdated(part)]
        originals.append(Original(assignment, parts, losses, outdated_titles, _group_names(db, assignment)))
    return originals


def _group_names(db: Session, assignment: Assignment) -> list[str]:
    if assignment.audience is not Audience.GROUPS:
        return []
    chosen_ids = {chosen.group_id for chosen in assignment.chosen_groups}
    return [group.name for group in groups.of_class(db, assignment.class_id) if group.id in chosen_ids]


def fingerprint(originals: Sequence[Original]) -> str:
    """Return a digest of what a form shows of these originals."""
    facts = [(original.assignment.id, editing.fingerprint(original.assignment)) for original in originals]
    return versions.fingerprint([ascii(facts).encode()])


def require_unchanged(originals: Sequence[Original], seen: str) -> None:
    """Refuse to copy something else than what the form showed. `seen` is the form's fingerprint."""
    if seen != fingerprint(originals):
        raise RefusedError(
            say("What you are copying was changed after you opened this page. Check it below, then copy again.")
        )
