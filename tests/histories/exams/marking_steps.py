"""What a teacher does to mark, in the sitting and in the homework."""

from decimal import Decimal
from fractions import Fraction
from functools import partial

from tests.histories.exams.marking import ABSENT, CHECKPOINT, WRITTEN, Marking, Revision
from tests.histories.exams.model import CLASS
from tests.histories.player import NothingToChooseError

# A written answer is worth 2 or 4, so that a regrade leaves prices that a form can show in full.
REVISIONS = [
    Revision((1, 1, 1), {WRITTEN: 2, CHECKPOINT: 1}, rubric=(1, 1)),
    Revision((1, 2, 5), {WRITTEN: 4, CHECKPOINT: 0}, rubric=(1, 3)),
    Revision((4, 2, 1), {WRITTEN: 2}, rubric=(0.5, 1.5)),
    Revision((2, 2, 1), {CHECKPOINT: 2}),
]


class MarkingSteps:
    """A part of `ExamHistory`."""

    def pick_question(self, is_wanted=lambda assignment, place: True, prefer=lambda assignment, place: False):
        """Returns an assignment, and a (student, slug, question) of it that is worth points."""
        pairs = [
            (assignment, (student, slug, question))
            for assignment in self.model.assignments
            for student, slug, question in assignment.questions()
            if assignment.revisions[slug].questions[question]
        ]
        return self.pick((pair for pair in pairs if is_wanted(*pair)), lambda pair: prefer(*pair))

    def new_marking(self, assignment, slug, question):
        """Returns a marking, and the fields of the form that gives it."""
        numbers = assignment.item_numbers(slug) if question == WRITTEN else []
        ticked = [number for number in numbers if self.chance(0.5)]
        has_all_points = self.chance(0.2)
        typed = self.pick(["", "", "0.5", "1", *(["-0,5"] if ticked or has_all_points else [])])
        fields = {"item": ticked, "points": typed}
        if has_all_points:
            fields["all"] = "on"
        elif not ticked and not typed:
            fields["none"] = "on"
        typed_share = Fraction(typed.replace(",", ".") or 0) / assignment.revisions[slug].questions[question]
        return Marking(has_all_points, frozenset(ticked), typed_share), fields

    def mark_answer(self):
        assignment, place = self.pick_question(
            prefer=lambda assignment, place: assignment.share_by_hand(*place) is None
        )
        _student, slug, question = place
        marking, fields = self.new_marking(assignment, slug, question)
        self.tell(f"{place} gets {fields} in {assignment.title}")
        with self.teachers_step("a marking", CLASS, partial(self.product.mark, assignment, place, **fields)):
            assignment.give(*place, marking)

    def take_marking_back(self):
        assignment, place = self.pick_question(
            lambda assignment, place: assignment.answer(*place) in assignment.markings
        )
        self.tell(f"{place} keeps only a comment in {assignment.title}")
        send = partial(self.product.mark, assignment, place, comment=f"To see again, {self.steps}")
        with self.teachers_step("taking back", CLASS, send):
            del assignment.markings[assignment.answer(*place)]

    def change_rubric(self):
        def ticked_at(assignment, place):
            return assignment.markings.get(assignment.answer(*place), Marking()).ticked

        assignment, place = self.pick_question(lambda _, place: place[2] == WRITTEN, prefer=ticked_at)
        slug = place[1]
        price = self.pick(["-0.5", "0.5", "1.5", "2"])
        share = Fraction(price) / assignment.revisions[slug].questions[WRITTEN]
        rubric = list(assignment.rubric(slug))
        if not assignment.item_numbers(slug) or self.chance(0.2):
            changes = {"text:new": f"Item of step {self.steps}", "points:new": price}
            rubric.append(share)
        else:
            number = self.pick(assignment.item_numbers(slug), lambda number: number in ticked_at(assignment, place))
            is_removed = rubric[number - 1] == share or self.chance(0.2)
            changes = {f"remove:{number}": "on"} if is_removed else {f"points:{number}": price}
            rubric[number - 1] = None if is_removed else share
        self.tell(f"the rubric of {slug} gets {changes}")
        send = partial(self.product.change_rubric, assignment, place, changes)
        with self.teachers_step("a rubric", CLASS, send, must_ask=True):
            assignment.rubrics[slug] = rubric

    def validate_checkpoint(self):
        places = [
            (assignment, student, slug)
            for assignment in self.model.assignments
            for student in self.model.students
            for slug in assignment.slugs_of(student)
            if CHECKPOINT in assignment.revisions[slug].questions
            and (assignment is self.model.homework or (student, slug) in self.opened_subjects())
        ]
        assignment, student, slug = self.pick(places, lambda place: place[0] is self.model.sitting)
        self.tell(f"the checkpoint of {student} in {slug} is validated")
        self.count({"a checkpoint validated before any submission": not assignment.counted(student, slug)})
        self.product.validate(assignment, student, slug)
        assignment.validate(student, slug)

    def opened_subjects(self):
        return {(student, slug) for student, _computer, slug in self.pages}

    def settle_checkpoints(self):
        assignment, _place = self.pick_question(
            lambda assignment, place: place[2] == CHECKPOINT and assignment.share_by_hand(*place) is None
        )
        with_points = self.chance(0.5)
        self.tell(f"the checkpoints of {assignment.title} are settled, with points: {with_points}")
        send = partial(self.product.settle_checkpoints, assignment, with_points)
        with self.teachers_step("settling checkpoints", CLASS, send, must_ask=True):
            assignment.settle_checkpoints(with_points)

    def override(self):
        cells = [(assignment, student) for assignment in self.model.assignments for student in self.model.students]
        overridden = [(assignment, student) for assignment, student in cells if student in assignment.manual_marks]
        if overridden and self.chance(0.6):
            (assignment, student), typed = self.pick(overridden), ""
        else:
            assignment, student = self.pick(cells, lambda cell: cell[0].has_question_waiting(cell[1]))
            typed = self.pick(["0", "7.25", "abs"])
        self.tell(f"{student} gets the manual mark {typed!r} in {assignment.title}")
        send = partial(self.product.post_to_mark, assignment, student, action="override", mark=typed)
        with self.teachers_step("an override", CLASS, send):
            if typed:
                assignment.manual_marks[student] = ABSENT if typed == "abs" else Decimal(typed)
            else:
                del assignment.manual_marks[student]

    def edit_exercise(self):
        places = [(assignment, slug) for assignment in self.model.assignments for _, slug, *_ in assignment.markings]
        assignment, slug = self.pick(places)
        revision = self.pick(revision for revision in REVISIONS if revision != assignment.revisions[slug])
        if revision == self.model.revisions[slug]:
            raise NothingToChooseError
        self.tell(f"{slug} is now {revision}")
        self.product.publish(slug, revision)
        self.model.revisions[slug] = revision

    def regrade(self):
        assignment, slug = self.pick(
            (assignment, slug)
            for assignment in self.model.assignments
            for slug in assignment.weights
            if assignment.revisions[slug] != self.model.revisions[slug]
        )
        self.tell(f"{slug} is regraded")
        old, new = assignment.revisions[slug].questions, self.model.revisions[slug].questions
        marked = {question for _student, its_slug, question, _text in assignment.markings if its_slug == slug}
        self.count(
            {
                "a marked question gets other points": any(
                    new.get(name) not in (None, 0, old.get(name)) for name in marked
                ),
                "a marked question is removed": bool(marked & old.keys() - new.keys()),
                "a question is added": bool(new.keys() - old.keys()),
            }
        )
        with self.teachers_step("a regrade", CLASS, partial(self.product.regrade, CLASS, slug)):
            assignment.revisions[slug] = self.model.revisions[slug]
