"""Gathers what the marking page shows of one answer. With names hidden, none of it tells whose it is."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from flask import g, render_template

from grader.classroom.marks import by_hand, hand_questions, piles, signatures
from grader.classroom.marks.by_hand import Marking, Sheet
from grader.classroom.marks.piles import Pile, PiledAnswer
from grader.classroom.marks.rubrics import OvertakenError, Rubric, TypedItem
from grader.classroom.people import enrolments
from grader.classroom.wording import number
from grader.exercise.paper import Paper
from grader.grading.statement import Block
from grader.i18n import GraderError, Text, say
from grader.store.assignments import Assignment
from grader.store.work import Submission
from grader.web import display, listings
from grader.web.context import db, field, language, site
from grader.web.teacher import marking_forms


def _was_overtaken() -> bool:
    """Only a form that was told of a change may go on to overwrite it."""
    return isinstance(g.get("refusal"), OvertakenError)


@dataclass(frozen=True)
class MarkingPage:
    assignment: Assignment
    all_piles: list[Pile]
    pile: Pile
    answer: PiledAnswer

    @property
    def hides_names(self) -> bool:
        return piles.is_hidden_key(self.answer.key)

    @cached_property
    def aliases(self) -> dict[int, str] | None:
        """What each student is called while names are hidden, by id and in the order of the pile."""
        if not self.hides_names:
            return None
        return {
            answer.student.id: say("Paper %(number)s", number=position)[language()]
            for position, answer in enumerate(self.pile.answers, 1)
        }

    @cached_property
    def rubric(self) -> Rubric:
        rubric = Rubric(self.assignment, self.pile.slug, self.pile.name, self.answer.question.points)
        exercise = site().catalogue.for_work(db(), self.pile.slug, self.assignment)
        if not exercise:
            return rubric
        try:
            proposed = site().engine.rubrics(exercise).get(self.pile.name, ())
            points = {question.name: question.points for question in site().engine.questions(exercise, 0)}
        except GraderError:  # Answers can be marked even if their exercise has broken since.
            return rubric
        return replace(rubric, proposed=proposed, proposed_out_of=Decimal(str(points.get(self.pile.name, 0))))

    @cached_property
    def sheet(self) -> Sheet:
        return by_hand.sheet_of(db(), self.rubric, self.answer)

    def _labels(self) -> dict[int, str]:
        students = [answer.student for answer in self.pile.answers]
        labels = {student.id: f"{student.last_name} {student.first_name}" for student in students}
        for student in enrolments.namesakes(students):
            labels[student.id] += f" ({student.username})"
        return labels

    def _wording(self, submission: Submission) -> list[Block]:
        """Return the part of the student's prompt that leads to the question, from the question before it."""
        exercise = site().catalogue.revision(db(), submission.revision_id)
        blocks = []
        for block in site().engine.statement(exercise, submission.variant, language()):
            blocks.append(block)
            if block.question and block.question.name == self.pile.name:
                return blocks
            if block.question:
                blocks = []
        return []

    def _without_name(self, text: str) -> str:
        return signatures.hidden(text, self.answer.student) if self.hides_names else text

    def _code(self, paper: Paper) -> str:
        """Return the student's files and other answers, packed, or nothing if there are none."""
        answers = {name: answer for name, answer in paper.answers.items() if name != self.pile.name}
        if self.hides_names:
            files = Paper.unpacked(display.unsigned(paper.packed())).files
            paper = Paper({name: self._without_name(text) for name, text in files.items()})
            answers = {
                name: self._without_name(hand_questions.written_answer(Paper({}, answers), name)) for name in answers
            }
        return Paper(paper.files, answers).packed().rstrip()

    def _reusable_comments(self) -> list[str]:
        comments = by_hand.reusable_comments(db(), self.rubric)
        if not self.hides_names:
            return comments
        students = [answer.student for answer in self.pile.answers]
        return [line for line in comments if all(signatures.hidden(line, student) == line for student in students)]

    def _marking_form(self) -> tuple[Marking, str]:
        """Return what the form of the answer holds, and the fingerprints of what it is based on."""
        seen = self.sheet.seen.packed()
        if field("action") == "mark":
            return marking_forms.sent_marking(), seen if _was_overtaken() else field("seen")
        marking = self.sheet.marking
        return replace(marking, points=marking.points.replace(".", ",") if language() == "fr" else marking.points), seen

    def _rubric_form(self) -> list[TypedItem]:
        """Return the rows of the rubric's form. Those that a refused form had touched stay as they were typed."""
        sent_items = marking_forms.sent_items() if field("action") == "rubric" else []
        touched = {typed.number: typed for typed in sent_items if typed.is_touched}
        rows = []
        for item in self.sheet.items:
            seen = item.fingerprint(language())
            shown = TypedItem(item.number, item.text[language()], number(item.points)[language()], seen=seen)
            row = touched.get(item.number, shown)
            rows.append(replace(row, seen=seen) if _was_overtaken() else row)
        return [*rows, touched.get(None, TypedItem(None, "", ""))]

    def render(self) -> str:
        submission = db().get_one(Submission, self.answer.submission_id)
        paper = Paper.unpacked(submission.code)
        translated = listings.translated(submission.code, self.answer.student, self.pile.slug, self.assignment.id)
        fault: Text | None = None
        try:
            wording = self._wording(submission)
        except GraderError as error:
            wording, fault = [], error.text
        marking, seen = self._marking_form()
        earlier = self.sheet.earlier
        return render_template(
            "marking/answer.html",
            school_class=self.assignment.school_class,
            assignment=self.assignment,
            piles=self.all_piles,
            pile=self.pile,
            answer=self.answer,
            hides_names=self.hides_names,
            labels=self.aliases or self._labels(),
            wording=wording,
            fault=fault,
            text=self._without_name(hand_questions.written_answer(paper, self.pile.name)),
            earlier_text=self._without_name(earlier.row.answer) if earlier else "",
            code=self._code(Paper.unpacked(translated)),
            sheet=self.sheet,
            marking=marking,
            seen=seen,
            rubric_rows=self._rubric_form(),
            reusable_comments=self._reusable_comments(),
        )
