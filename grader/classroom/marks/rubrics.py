"""The rubric that an assignment has for a question. It is the author's, until a teacher uses it or changes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import consent, names, versions, wording
from grader.classroom.errors import RefusedError
from grader.classroom.marks import typed_points
from grader.classroom.marks.arithmetic import rounded
from grader.classroom.marks.changes import changing
from grader.classroom.marks.hand_shares import rescaled
from grader.grading.questions.model import RubricItem
from grader.i18n import Text, joined, say, verbatim
from grader.store.assignments import Assignment, Cause
from grader.store.hand_marks import RubricRow
from grader.store.people import User

MAX_ITEMS = 40
MAX_TEXT = 300


class OvertakenError(RefusedError):
    """What a form would change was changed after it was opened. Its page now shows that, so it may be sent again."""


def _fingerprint(text: str, points: str) -> str:
    return versions.fingerprint([names.tidy(text).encode(), names.tidy(points).replace(",", ".").encode()])


@dataclass(frozen=True)
class Item:
    """An item as a page shows it, priced for what its question is worth now."""

    number: int
    text: Text
    points: Decimal

    def fingerprint(self, language: str) -> str:
        """Name the item as its row of a form reads. The form says by this what it was opened with."""
        return _fingerprint(self.text[language], wording.number(self.points).en)


@dataclass(frozen=True)
class TypedItem:
    """One row of the rubric's form. A new item has no number."""

    number: int | None
    text: str
    points: str
    is_removed: bool = False
    seen: str = ""

    @property
    def is_touched(self) -> bool:
        if self.number is None:
            return bool(self.text.strip() or self.points.strip())
        return self.is_removed or _fingerprint(self.text, self.points) != self.seen


def items_of(rows: Sequence[RubricRow], question_points: Decimal) -> list[Item]:
    return [
        Item(row.number, Text.from_json(row.text), rounded(rescaled(row.points, row.out_of, question_points)))
        for row in rows
        if not row.is_removed
    ]


@dataclass(frozen=True)
class Rubric:
    """The rubric of one question of an assignment. `points` is what the question is worth on the page at hand."""

    assignment: Assignment
    slug: str
    name: str
    points: Decimal
    # The author's items, and what the question is worth in the revision that has them.
    proposed: Sequence[RubricItem] = ()
    proposed_out_of: Decimal = Decimal(0)

    def _row(self, number: int, text: Text, points: Decimal, out_of: Decimal) -> RubricRow:
        return RubricRow(
            assignment_id=self.assignment.id,
            slug=self.slug,
            question=self.name,
            number=number,
            text=text.to_json(),
            points=points,
            out_of=out_of,
            is_removed=False,
        )

    def rows(self, db: Session) -> list[RubricRow]:
        """Return the stored rows, or else rows for the author's items, which are not stored."""
        query = select(RubricRow).filter_by(assignment_id=self.assignment.id, slug=self.slug, question=self.name)
        return list(db.scalars(query.order_by(RubricRow.number))) or [
            self._row(number, item.text, Decimal(str(item.points)), self.proposed_out_of)
            for number, item in enumerate(self.proposed, 1)
        ]

    def items(self, db: Session) -> list[Item]:
        return items_of(self.rows(db), self.points)

    def adopt(self, db: Session) -> list[RubricRow]:
        """Make the rubric the assignment's own, if it is not yet, and return its rows. The class must be locked."""
        rows = self.rows(db)
        db.add_all(rows)
        return rows

    def change(
        self,
        db: Session,
        teacher: User,
        typed_items: Sequence[TypedItem],
        language: str,
        answer: consent.Answer,
        aliases: dict[int, str] | None = None,
    ) -> None:
        """Add, reword, price and remove items, and with that change every mark that uses them."""
        touched = [typed for typed in typed_items if typed.is_touched]
        if not touched:
            return
        assignment = self.assignment
        with changing(db, teacher, Cause.RUBRIC, [assignment.class_id], answer, only=assignment) as change:
            change.aliases = aliases
            rows = {row.number: row for row in self.adopt(db)}
            items = {item.number: item for item in items_of(list(rows.values()), self.points)}
            _require_not_overtaken(touched, items, language)
            for typed in touched:
                if typed.number is None:
                    text, points = self._read(typed)
                    number = max(rows, default=0) + 1
                    rows[number] = self._row(number, verbatim(text), points, self.points)
                    db.add(rows[number])
                elif typed.number in items:
                    self._rewrite(rows[typed.number], items[typed.number], typed, language)
            is_adding = any(typed.number is None for typed in touched)
            if is_adding and sum(not row.is_removed for row in rows.values()) > MAX_ITEMS:
                raise RefusedError(say("A rubric has %(most)s items at most.", most=MAX_ITEMS))

    def _read(self, typed: TypedItem) -> tuple[str, Decimal]:
        text = names.tidy(typed.text)
        if not 0 < len(text) <= MAX_TEXT:
            raise RefusedError(
                say("An item of the rubric needs a text, of %(most)s characters at most.", most=MAX_TEXT)
            )
        return text, typed_points.read(typed.points, say("Points for “%(item)s”", item=text), -self.points, self.points)

    def _rewrite(self, row: RubricRow, item: Item, typed: TypedItem, language: str) -> None:
        """What was left as it was keeps its other language, and its digits beyond the second decimal."""
        if typed.is_removed:
            row.is_removed = True
            return
        text, points = self._read(typed)
        if text != names.tidy(item.text[language]):
            row.text = verbatim(text).to_json()
        if points != item.points:
            row.points = points
            row.out_of = self.points


def _require_not_overtaken(touched: Sequence[TypedItem], items: dict[int, Item], language: str) -> None:
    """Refuse to change an item that is no longer as the form showed it, unless it has become what the form asks."""
    differences = []
    for typed in touched:
        if typed.number is None:
            continue
        item = items.get(typed.number)
        if not item and not typed.is_removed:
            differences.append(say("“%(item)s” (%(points)s) was removed.", item=typed.text, points=typed.points))
        elif item and item.fingerprint(language) not in (typed.seen, _fingerprint(typed.text, typed.points)):
            differences.append(
                say("An item now reads “%(item)s” (%(points)s).", item=item.text, points=wording.number(item.points))
            )
    if differences:
        raise OvertakenError(
            say(
                "The rubric was changed meanwhile, by a colleague or in another tab. %(differences)s "
                "Nothing was saved. To keep your changes all the same, save again.",
                differences=joined(differences, " "),
            )
        )
