"""What the teacher and the students do in a sitting. Some steps are tried when they must be refused."""

import math
import random
from unittest import mock

from grader.classroom.sittings import attending
from grader.grading.source import MAX_SOURCE
from tests.histories.exams.marking import EMPTY_PAPER, STARTER_PAPER, Paper
from tests.histories.exams.sitting import DRAFT, GRACE, LATE_TEXT, Page
from tests.histories.model import MINUTE
from tests.histories.player import SECONDS_A_STEP, NothingToChooseError

COMPUTERS = (0, 1)
# Past these, the product drops some late texts, and makes a student wait for real minutes.
MAX_LATE_TEXTS, MAX_REFUSED_CODES = 4, 7


class SittingSteps:
    """A part of `ExamHistory`."""

    @property
    def sitting(self):
        return self.model.sitting

    def mostly_if(self, is_allowed):
        """Gives up most of the steps that must be refused."""
        if not is_allowed and not self.chance(0.06):
            raise NothingToChooseError
        return is_allowed

    def require_done(self, action, was_done, is_allowed):
        self.require_same(f"whether {action} is done", was_done, is_allowed)
        self.coverage[f"done: {action}" if is_allowed else f"refused: {action}"] += 1
        return is_allowed

    def supervise(self, action, is_allowed, student=None, **fields):
        """Returns whether the model must follow."""
        self.mostly_if(is_allowed)
        self.tell(f"the teacher asks for {action} {fields} for {student or 'all'}")
        return self.require_done(action, self.product.act(action, student, **fields), is_allowed)

    def pick_seat(self, prefer):
        return self.pick(self.sitting.seats.items(), lambda pair: prefer(pair[1]))

    def has_work_begun(self):
        """Until then, a step that ends somebody's time would leave a history with little in it."""
        return sum(bool(seat.drafts) for seat in self.sitting.seats.values()) >= 2

    # Time

    def let_time_pass(self):
        """Goes to where the next step falls just before the next bell, on it, in its grace or after that."""
        if self.sitting.is_paused or not self.sitting.running:
            seconds = self.pick([2, MINUTE])
        elif self.has_work_begun() or self.chance(0.1):
            next_bell = min(countdown.seconds_left for countdown in self.sitting.running)
            seconds = max(1, next_bell + self.pick([-1, 0, GRACE - 1, GRACE, MINUTE]) - SECONDS_A_STEP)
        else:
            raise NothingToChooseError
        self.tell(f"{seconds} s pass")
        self.move_clock(seconds)

    # What the teacher does

    def start(self):
        if self.sitting.common and self.chance(0.8):
            raise NothingToChooseError
        if self.supervise("start", not self.sitting.common):
            self.sitting.start(self.model.students)

    def give_extra_time(self):
        student = self.pick(self.model.students)
        third = math.ceil(self.sitting.minutes / 3)
        minutes = self.pick(minutes for minutes in (0, third, 5) if minutes != self.sitting.extra_minutes[student])
        is_allowed = self.mostly_if(not self.sitting.common or self.sitting.has_time(student))
        self.tell(f"{student} gets {minutes} extra minutes")
        if minutes == third:
            was_done = self.product.give_a_third(student)
        else:
            was_done = self.product.act("extra_time", student, minutes=minutes)
        if self.require_done("extra time", was_done, is_allowed):
            self.sitting.set_extra_time(student, minutes)

    def pause(self):
        if self.supervise("pause", bool(self.sitting.running) and not self.sitting.is_paused):
            self.sitting.seconds_paused = 0

    def resume(self):
        if not self.sitting.is_paused and self.chance(0.8):
            raise NothingToChooseError
        if self.supervise("resume", self.sitting.is_paused):
            self.sitting.seconds_paused = None

    def add_time(self):
        """A second tab sends the same form, which must add nothing."""
        student = self.pick([None, self.pick(self.sitting.seats)])
        countdowns = [seat for seat in self.sitting.running if not student or seat is self.sitting.seats[student]]
        form = self.product.form_to_add_time(student) if countdowns else {}
        if self.supervise("add_time", bool(countdowns), student, minutes=1, **form):
            for countdown in countdowns:
                countdown.seconds_left += MINUTE
            self.require_done("a second tab", self.product.act("add_time", student, minutes=1, **form), False)

    def stop(self):
        student, seat = self.pick_seat(lambda seat: seat.drafts and seat.seconds_left)
        if self.supervise("stop", seat.seconds_left > 0, student):
            self.sitting.stop(student)

    def end(self):
        if not self.has_work_begun():
            raise NothingToChooseError
        if self.supervise("end", bool(self.sitting.running)):
            self.sitting.end()

    def reopen(self):
        if self.chance(0.3):
            student, students = None, self.sitting.at_work_at_the_bell()
        else:
            student, seat = self.pick_seat(lambda seat: not seat.seconds_left)
            students = [] if seat.seconds_left else [student]
        was_over, old_code = self.sitting.is_over, self.product.exam.row.room_code
        if not self.supervise("reopen", bool(students), student, minutes=2):
            return
        self.require_same("a new room code", self.product.exam.row.room_code != old_code, was_over)
        seats = [self.sitting.seats[student] for student in students]
        self.count(
            {
                "a reopening for all": student is None,
                "a reopening after the release": self.sitting.is_released,
                "a reopening in a pause": self.sitting.is_paused and not was_over,
                "a reopening before the drafts were handed in": any(not seat.is_collected for seat in seats),
                "a make-up": any(not seat.has_joined for seat in seats),
            }
        )
        self.sitting.reopen(students, 2)

    def release(self):
        if self.supervise("release", self.sitting.is_over and self.sitting.is_holding_scores):
            self.sitting.is_released = True

    def answer_move(self):
        asking = [pair for pair in self.sitting.seats.items() if pair[1].asking_computer is not None]
        student, seat = self.pick(pair for pair in asking if pair[1].seconds_left)
        is_allowed = self.chance(0.8)
        self.tell(f"the move of {student} is {'allowed' if is_allowed else 'refused'}")
        self.require_same("the request on the teacher's page", self.product.answer_move(student, is_allowed), True)
        if is_allowed:
            seat.computer = seat.asking_computer
        seat.asking_computer = None

    def accept_late_text(self):
        text = self.pick(text for text in self.sitting.late_texts if not text.is_accepted)
        is_allowed = self.mostly_if(self.sitting.seats[text.student].has_ended and not text.paper.is_too_long)
        self.tell(f"the teacher accepts {text}")
        was_done = self.product.accept(text, self.sitting.late_texts.index(text))
        if self.require_done("accept", was_done, is_allowed):
            self.sitting.accept(text)

    # What students do

    def join(self):
        student, seat = self.pick_seat(lambda seat: seat.seconds_left and not seat.has_joined)
        computer, has_right_code = self.pick(COMPUTERS), self.chance(0.9)
        is_awaited = self.mostly_if(seat.seconds_left > 0 and not seat.has_joined)
        if not (is_awaited and has_right_code):
            if self.refused_codes[student] >= MAX_REFUSED_CODES:
                raise NothingToChooseError
            self.refused_codes[student] += 1
            self.coverage["refused: join"] += 1
        self.tell(f"{student} types {'the' if has_right_code else 'a wrong'} room code on computer {computer}")
        code = self.product.exam.row.room_code if has_right_code else "12"
        with mock.patch.object(attending, "secrets", random.Random(self.steps)):  # The same seed draws the same.
            self.product.post_to_sitting(student, computer, "join", room_code=code)
        if not (is_awaited and has_right_code):
            return
        seat.computer = computer
        if self.sitting.draws_subject:
            subject = self.product.subject_of(student)
            self.require_same("a subject that the fewest have", subject in self.sitting.subjects_to_draw(), True)
            seat.subject = subject

    def ask_to_move(self):
        seats = [pair for pair in self.sitting.seats.items() if pair[1].has_joined and pair[1].seconds_left]
        student, seat = self.pick(seats, lambda pair: pair[1].drafts)
        other = 1 - seat.computer
        self.tell(f"{student} asks to move to computer {other}")
        self.product.post_to_sitting(student, other, "ask")
        seat.asking_computer = other

    def finish(self):
        student, seat = self.pick(pair for pair in self.sitting.seats.items() if pair[1].drafts)
        computer = seat.computer if self.chance(0.8) else 1 - seat.computer
        is_allowed = self.mostly_if(seat.seconds_left > 0 and computer == seat.computer)
        self.tell(f"{student} finishes on computer {computer}")
        self.product.post_to_sitting(student, computer, "finish", path="/finish")
        if is_allowed:
            self.sitting.finish(student)

    def open_editor(self, student, computer, slug):
        seat = self.sitting.seats[student]
        self.tell(f"{student} opens {slug} on computer {computer}")
        shown = self.product.open_editor(student, computer, slug)
        if not seat.has_ended:
            draft = seat.drafts.get(slug, STARTER_PAPER)
            self.require_same("the draft in the editor", (shown.code, shown.answer), (draft.code, draft.answer))
            was_elsewhere = (student, 1 - computer, slug) in self.pages
            self.count({"a draft found on another computer": was_elsewhere and slug in seat.drafts})
        self.pages[student, computer, slug] = Page(student, computer, slug, shown, says_closed=seat.has_ended)

    def pick_page(self):
        """Chooses an editor that was left open, or opens one."""

        def matters(place):
            student, _computer, _slug = place
            if place not in self.pages:
                return not self.sitting.is_over
            page = self.pages[place]
            return not page.says_closed or not self.sitting.seats[student].has_ended

        places = [
            (student, computer, slug)
            for student in self.sitting.seats
            for computer in COMPUTERS
            for slug in self.sitting.weights
        ]
        openable = [place for place in places if self.sitting.opens_subject(*place)]
        place = self.pick((place for place in places if place in openable or place in self.pages), matters)
        if not matters(place) and self.chance(0.7):
            raise NothingToChooseError
        student, _computer, slug = place
        if len(self.sitting.late_texts_of(student, slug)) >= MAX_LATE_TEXTS:
            raise NothingToChooseError
        if place not in self.pages or (place in openable and self.chance(0.3)):
            self.open_editor(*place)
        return self.pages[place]

    def paper_to_type(self, page):
        if self.chance(0.7):
            return self.new_paper()
        too_long = Paper(f"# {self.steps}".ljust(MAX_SOURCE + 1, "#"), is_too_long=True)
        submitted = [work.paper for work in self.sitting.counted(page.student, page.slug)]
        paper = self.pick([EMPTY_PAPER, STARTER_PAPER, too_long, *submitted], lambda paper: paper in submitted)
        return self.new_paper() if paper.code == page.saved.code else paper

    def count_sending(self, page):
        seat, fate = self.sitting.seats[page.student], self.sitting.fate_of_text(page)
        is_paused = self.sitting.standing(page.student, page.computer) == "paused"
        self.count(
            {
                "a save in the bell's grace": fate == DRAFT and not seat.seconds_left,
                "a save in a pause's grace": fate == DRAFT and is_paused,
                "a save refused in a pause": fate != DRAFT and is_paused,
                "text after the bell": fate == LATE_TEXT and seat.has_ended,
                "text from a former computer": fate == LATE_TEXT and not seat.has_ended,
                "text from a closed page after a reopening": page.says_closed and not seat.has_ended,
            }
        )

    def send(self, page, paper, button=None):
        self.tell(f"{page.student} sends {paper} with {button or 'no button'} from {page.computer}, for {page.slug}")
        self.count_sending(page)
        if self.product.send(page, paper, button):
            page.saved = paper

    def type_draft(self):
        page = self.pick_page()
        paper = self.paper_to_type(page)
        button = "run" if any(paper.passes) and self.chance(0.15) else None
        late_count = len(self.sitting.late_texts)
        self.send(page, paper, button)
        self.sitting.receive(page, paper)
        if len(self.sitting.late_texts) > late_count:
            self.require_same("the flag of a late text", self.product.flags_late_text(page.student), True)
        if not button and self.sitting.seats[page.student].has_ended:
            page.says_closed = True

    def submit(self):
        page = self.pick_page()
        paper = self.new_paper()
        self.send(page, paper, "submit")
        if not self.sitting.submit(page, paper):
            is_at_work = self.sitting.standing(page.student, page.computer) == "working" and not page.says_closed
            self.coverage["refused: no attempt left" if is_at_work else "refused: submit"] += 1
