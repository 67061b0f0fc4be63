"""The rules of docs/sittings.md, stated a second time. It must import nothing from `grader`.

The product stores the time of each bell. Here a countdown is the seconds that are left, as on a kitchen timer.
"""

from collections import Counter
from dataclasses import dataclass, field

from tests.histories.exams.marking import EMPTY_PAPER, STARTER_PAPER, MarkedWork, Paper, Submission
from tests.histories.model import MINUTE, NEVER

GRACE = 6
# What becomes of a text that an editor sends.
DRAFT, LATE_TEXT, NOTHING = "the draft", "a late text", "nothing that counts"


@dataclass(eq=False)
class Countdown:
    seconds_left: int = 0
    # Once the bell has rung, the last save is taken for this much longer.
    grace_left: int = 0

    @property
    def has_ended(self):
        return not self.seconds_left and not self.grace_left

    def ring(self, grace=GRACE):
        self.seconds_left, self.grace_left = 0, grace

    def run(self, seconds):
        if seconds < self.seconds_left:
            self.seconds_left -= seconds
            return
        if self.seconds_left:
            seconds -= self.seconds_left
            self.ring()
        self.grace_left = max(0, self.grace_left - seconds)


@dataclass(eq=False)
class Seat(Countdown):
    # A student's computers are numbered. The seat has none until they join.
    computer: int | None = None
    asking_computer: int | None = None
    subject: str | None = None
    # The student has finished early, or was stopped.
    has_left: bool = False
    is_collected: bool = False
    drafts: dict[str, Paper] = field(default_factory=dict)

    @property
    def has_joined(self):
        return self.computer is not None


@dataclass(eq=False)
class LateText:
    student: str
    slug: str
    paper: Paper
    is_accepted: bool = False


@dataclass(eq=False)
class Page:
    """An editor that stays open. `saved` is the last text that it knows the server to have."""

    student: str
    computer: int
    slug: str
    saved: Paper
    says_closed: bool


@dataclass(eq=False, kw_only=True)
class Sitting(MarkedWork):
    minutes: int
    holds_scores: bool
    draws_subject: bool
    max_attempts: float = NEVER
    extra_minutes: Counter = field(default_factory=Counter)
    # That of a student with no extra time. There is none before the start.
    common: Countdown | None = None
    seats: dict[str, Seat] = field(default_factory=dict)
    seconds_paused: int | None = None
    is_released: bool = False
    late_texts: list[LateText] = field(default_factory=list)

    def slugs_of(self, student):
        seat = self.seats.get(student)
        return [seat.subject] if seat and seat.subject else list(self.weights)

    # Time

    @property
    def countdowns(self):
        return [self.common, *self.seats.values()] if self.common else []

    @property
    def running(self):
        """The countdowns whose bell is still to come."""
        return [countdown for countdown in self.countdowns if countdown.seconds_left]

    @property
    def is_paused(self):
        return self.seconds_paused is not None

    @property
    def is_over(self):
        return self.common is not None and all(countdown.has_ended for countdown in self.countdowns)

    @property
    def is_holding_scores(self):
        return self.holds_scores and not self.is_released

    def has_time(self, student):
        return student in self.seats and self.seats[student].seconds_left > 0

    def let_pass(self, seconds):
        if self.is_paused:
            self.seconds_paused += seconds
        for countdown in self.countdowns:
            if not (self.is_paused and countdown.seconds_left):
                countdown.run(seconds)

    # What a student can reach

    def confines(self, student):
        return student in self.seats and not self.seats[student].has_ended

    def standing(self, student, computer):
        """Returns what the student's page shows on one of their computers."""
        if not self.common:
            return "waiting"
        seat = self.seats[student]
        if not seat.seconds_left:
            return "ended" if seat.has_ended else "ending"
        if not seat.has_joined:
            return "joining"
        if computer != seat.computer:
            return "asking" if computer == seat.asking_computer else "elsewhere"
        return "paused" if self.is_paused else "working"

    def opens_subject(self, student, computer, slug):
        if slug not in self.slugs_of(student):
            return False
        if self.is_over:
            return self.seats[student].has_joined or not self.is_holding_scores
        return self.standing(student, computer) == "working"

    def shows_solution(self, student, slug):
        return self.is_over and not self.is_holding_scores and slug in self.slugs_of(student)

    # What students do

    def subjects_to_draw(self):
        takers = Counter(seat.subject for seat in self.seats.values())
        fewest = min(takers[slug] for slug in self.weights)
        return [slug for slug in self.weights if takers[slug] == fewest]

    def fate_of_text(self, page):
        seat = self.seats[page.student]
        if page.says_closed:
            return NOTHING
        if seat.has_ended or page.computer != seat.computer:
            return LATE_TEXT
        if seat.seconds_left and self.is_paused and self.seconds_paused >= GRACE:
            return NOTHING
        return DRAFT

    def late_texts_of(self, student, slug):
        return [text for text in self.late_texts if (text.student, text.slug) == (student, slug)]

    def receive(self, page, paper):
        seat, fate = self.seats[page.student], self.fate_of_text(page)
        if fate == DRAFT:
            seat.drafts[page.slug] = paper
        known = [seat.drafts.get(page.slug), *(text.paper for text in self.late_texts_of(page.student, page.slug))]
        if fate == LATE_TEXT and paper not in known:
            self.late_texts.append(LateText(page.student, page.slug, paper))

    def has_attempt_left(self, student, slug):
        attempts = [work for work in self.counted(student, slug) if not work.is_by_bell and not work.is_accepted_text]
        return len(attempts) < self.max_attempts

    def submit(self, page, paper):
        """Returns whether a submission is made. Once the sitting is over, it does not count."""
        self.receive(page, paper)
        if not self.opens_subject(page.student, page.computer, page.slug):
            return False
        if not self.is_over and (page.says_closed or not self.has_attempt_left(page.student, page.slug)):
            return False
        self.submissions.append(Submission(page.student, page.slug, paper, counts=not self.is_over))
        return True

    def finish(self, student):
        self.seats[student].ring(grace=0)
        self.seats[student].has_left = True

    # What the server does

    def is_submitted(self, student, slug, paper):
        """Where the last submission counts, going back to an earlier one is a change."""
        submitted = [work.paper for work in self.counted(student, slug)]
        return paper in (submitted[-1:] if self.keeps_last else submitted)

    def drafts_due(self):
        """Returns each (student, slug, draft) whose time has run out since the server last looked."""
        seats = {student: seat for student, seat in self.seats.items() if seat.has_ended and not seat.is_collected}
        return [(student, slug, draft) for student, seat in seats.items() for slug, draft in seat.drafts.items()]

    def reason_to_pass_over(self, student, slug, draft):
        if draft in (EMPTY_PAPER, STARTER_PAPER):
            return "holds no work"
        if draft.is_too_long:
            return "is too long"
        return "was submitted" if self.is_submitted(student, slug, draft) else None

    def hand_in_drafts(self):
        for student, slug, draft in self.drafts_due():
            if not self.reason_to_pass_over(student, slug, draft):
                self.submissions.append(Submission(student, slug, draft, is_by_bell=True))
        for seat in self.seats.values():
            if seat.has_ended:
                seat.is_collected, seat.asking_computer = True, None

    # What teachers do

    def start(self, students):
        self.common = Countdown(self.minutes * MINUTE)
        for student in students:
            self.seats[student] = Seat((self.minutes + self.extra_minutes[student]) * MINUTE)

    def seat_newcomer(self, student):
        if self.common:
            self.seats[student] = Seat(self.common.seconds_left, self.common.grace_left)

    def set_extra_time(self, student, minutes):
        if student in self.seats:
            seat = self.seats[student]
            seat.seconds_left = max(1, seat.seconds_left + (minutes - self.extra_minutes[student]) * MINUTE)
        self.extra_minutes[student] = minutes

    def end(self):
        for countdown in self.running:
            countdown.ring()
        self.seconds_paused = None

    def stop(self, student):
        self.seats[student].ring()
        self.seats[student].has_left = True

    def at_work_at_the_bell(self):
        seats = self.seats.items()
        return [student for student, seat in seats if seat.has_joined and not seat.has_left and not seat.seconds_left]

    def reopen(self, students, minutes):
        self.hand_in_drafts()
        if self.is_over:
            self.is_released, self.seconds_paused = False, None
        for student in students:
            seat = self.seats[student]
            seat.seconds_left, seat.grace_left = minutes * MINUTE, 0
            seat.has_left = seat.is_collected = False

    def accept(self, text):
        self.hand_in_drafts()
        text.is_accepted = True
        self.submissions.append(Submission(text.student, text.slug, text.paper, is_accepted_text=True))
        self.seats[text.student].drafts[text.slug] = text.paper
