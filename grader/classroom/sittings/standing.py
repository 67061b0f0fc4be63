"""Where one student stands in a sitting, and what they have handed in."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy.orm import Session

from grader.classroom import rights
from grader.classroom.assignments.countdown import Countdown, Phase
from grader.classroom.assignments.terms import Terms
from grader.classroom.insight import review
from grader.classroom.sittings import bell, late_texts
from grader.exercise.paper import Paper
from grader.grading import source
from grader.grading.report import DiffLine
from grader.store.drafts import Draft
from grader.store.sittings import LateText, Seat, Sitting
from grader.store.work import Submission


class Standing(StrEnum):
    """What a student's page must show, in one browser."""

    WAITING = "waiting"
    # The room code is still to be typed.
    JOINING = "joining"
    # Another browser has the seat. This one may have asked for it.
    ELSEWHERE = "elsewhere"
    ASKING = "asking"
    WORKING = "working"
    PAUSED = "paused"
    # The bell has rung, and the drafts are not handed in yet.
    ENDING = "ending"
    ENDED = "ended"


def of_student(sitting: Sitting, user_id: int, browser: str, instant: datetime) -> Standing:
    seat = sitting.seat_of(user_id)
    phase = Countdown.of_student(sitting, user_id).phase(instant)
    if phase is Phase.WAITING:
        return Standing.WAITING
    if phase is Phase.ENDED and (seat is None or seat.is_collected):
        return Standing.ENDED
    if phase in (Phase.ENDING, Phase.ENDED):
        return Standing.ENDING
    if not seat or not seat.joined_at:
        return Standing.JOINING
    if not rights.may_use_seat(seat, browser):
        return Standing.ASKING if seat.asking_browser == browser else Standing.ELSEWHERE
    return Standing.PAUSED if phase is Phase.PAUSED else Standing.WORKING


@dataclass(frozen=True)
class Work:
    """What a student has done in one exercise of a sitting."""

    slug: str
    draft: Draft | None
    # What was submitted or handed in, oldest first, and the texts that came too late, newest first.
    submissions: list[Submission]
    late_texts: list[LateText]

    @property
    def last(self) -> Submission | None:
        return self.submissions[-1] if self.submissions else None

    @property
    def is_draft_too_long(self) -> bool:
        return self.draft is not None and source.is_too_long(self.draft.code)

    def changes_in(self, text: LateText) -> dict[str, list[DiffLine]]:
        """Return what a late text changes in the last submission or else the draft, by file and by question."""
        compared = self.last or self.draft
        old, new = _texts_of(compared.code if compared else ""), _texts_of(text.code)
        changed = [name for name in old | new if old.get(name, "") != new.get(name, "")]
        return {name: review.changes(old.get(name, ""), new.get(name, "")) for name in changed}


def _texts_of(code: str) -> dict[str, str]:
    paper = Paper.unpacked(code)
    answers = {name: answer if isinstance(answer, str) else "\n".join(answer) for name, answer in paper.answers.items()}
    return {**paper.files, **answers}


def work_of(db: Session, seat: Seat) -> list[Work]:
    """Return a student's work in each of their exercises. One who has not joined has none."""
    if not seat.joined_at:
        return []
    drafts = bell.last_drafts(db, seat.sitting, [seat.user_id])
    histories = bell.handed_in(db, seat.sitting, [seat.user_id])
    texts = late_texts.of_seat(db, seat)
    return [
        Work(
            part.slug,
            drafts.get((seat.user_id, part.slug)),
            histories[seat.user_id, part.slug],
            [text for text in texts if text.slug == part.slug],
        )
        for part in Terms(seat.sitting.assignment, seat.user_id).parts
    ]
