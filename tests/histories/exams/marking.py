"""The rules of docs/marking.md, stated a second time. It must import nothing from `grader`.

What a teacher gives is kept as a share of its question, which is all that a regrade must preserve.
"""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from tests.histories.model import STARTER, in_hundredths

WRITTEN, CHECKPOINT = "why", "demo"
WAITING, NOT_HANDED_IN, ABSENT = "Waiting to be marked", "Not handed in", "Absent"


@dataclass(frozen=True)
class Revision:
    """The points of an exercise's sections, of its questions by name, and of the items of its author's rubric."""

    sections: tuple[int, ...]
    questions: dict[str, int]
    rubric: tuple[float, ...] = ()

    @property
    def points(self):
        return sum(self.sections) + sum(self.questions.values())


@dataclass(frozen=True)
class Paper:
    """A program and a written answer. `passes` tells, for each section, whether the program gets it right."""

    code: str
    answer: str = ""
    passes: tuple[bool, ...] = field(default=(False, False, False), compare=False)
    is_too_long: bool = False

    def __repr__(self):
        return f"Paper({self.code[:80]!r}, {self.answer!r})"

    def text_for(self, question):
        """A checkpoint is the same whatever is handed in."""
        return self.answer if question == WRITTEN else None


EMPTY_PAPER, STARTER_PAPER = Paper(""), Paper(STARTER.code)


@dataclass(eq=False)
class Submission:
    student: str
    slug: str
    paper: Paper
    counts: bool = True
    penalty: int = 0
    is_by_bell: bool = False
    is_accepted_text: bool = False


@dataclass(frozen=True)
class Marking:
    """With nothing in it, it is a real 0."""

    has_all_points: bool = False
    ticked: frozenset[int] = frozenset()
    typed_share: Fraction = Fraction(0)


@dataclass(eq=False, kw_only=True)
class MarkedWork:
    """An assignment, with all that was handed in for it and given by hand."""

    title: str
    class_name: str
    weights: dict[str, int]
    out_of: int
    keeps_last: bool
    revisions: dict[str, Revision]
    submissions: list[Submission] = field(default_factory=list)
    # These are by student, slug, question and the text that was marked.
    markings: dict[tuple, Marking] = field(default_factory=dict)
    # The rubrics that have become the assignment's own, by slug. A removed item leaves None in its place.
    rubrics: dict[str, list[Fraction | None]] = field(default_factory=dict)
    manual_marks: dict[str, Decimal | str] = field(default_factory=dict)

    def slugs_of(self, _student):
        return list(self.weights)

    def counted(self, student, slug):
        return [work for work in self.submissions if (work.student, work.slug) == (student, slug) and work.counts]

    # Questions

    def rubric(self, slug):
        revision = self.revisions[slug]
        authors = [Fraction(points) / revision.questions[WRITTEN] for points in revision.rubric]
        return self.rubrics.get(slug, authors)

    def item_numbers(self, slug):
        return [number for number, share in enumerate(self.rubric(slug), 1) if share is not None]

    def questions(self):
        """Returns each (student, slug, question) that can be marked."""
        places = dict.fromkeys((work.student, work.slug) for work in self.submissions if work.counts)
        return [(student, slug, question) for student, slug in places for question in self.revisions[slug].questions]

    def answer(self, student, slug, question):
        """Returns the key of the answer that is to be marked now."""
        return student, slug, question, self.counted(student, slug)[-1].paper.text_for(question)

    def was_ever_marked(self, student, slug, question):
        return any(key[:3] == (student, slug, question) for key in self.markings)

    def unbounded_share(self, slug, marking):
        items = [self.rubric(slug)[number - 1] or 0 for number in marking.ticked]
        return marking.has_all_points + sum(items) + marking.typed_share

    def share_by_hand(self, student, slug, question):
        """Returns None while the question waits."""
        if not self.revisions[slug].questions[question]:
            return Fraction(0)
        answer = self.answer(student, slug, question)
        if answer in self.markings:
            return min(max(self.unbounded_share(slug, self.markings[answer]), 0), 1)
        is_blank = answer[-1] == ""
        if is_blank and not self.was_ever_marked(student, slug, question):
            return Fraction(0)
        return None

    def waiting_questions(self):
        return [question for question in self.questions() if self.share_by_hand(*question) is None]

    # Marks

    def points_of_cases(self, work):
        sections = zip(self.revisions[work.slug].sections, work.paper.passes, strict=True)
        return sum(points for points, is_passed in sections if is_passed)

    def share(self, student, slug):
        """Returns the part of an exercise's points that is earned. Nothing may be waiting."""
        counted, revision = self.counted(student, slug), self.revisions[slug]
        if not counted:
            return Fraction(0)
        of_cases = [self.points_of_cases(work) * Fraction(100 - work.penalty, 100) for work in counted]
        earned = of_cases[-1] if self.keeps_last else max(of_cases)
        for question, points in revision.questions.items():
            penalty = counted[-1].penalty if question == WRITTEN else 0
            earned += points * self.share_by_hand(student, slug, question) * Fraction(100 - penalty, 100)
        return earned / revision.points

    def has_question_waiting(self, student):
        return any(waiting[0] == student for waiting in self.waiting_questions())

    def exact_mark(self, student):
        """Returns a share of the assignment's points, or the words that stand in its place."""
        if student in self.manual_marks:
            manual = self.manual_marks[student]
            return ABSENT if manual == ABSENT else Fraction(manual) / self.out_of
        slugs = self.slugs_of(student)
        if not any(self.counted(student, slug) for slug in slugs):
            return NOT_HANDED_IN
        if self.has_question_waiting(student):
            return WAITING
        earned = sum(self.weights[slug] * self.share(student, slug) for slug in slugs)
        return earned / sum(self.weights[slug] for slug in slugs)

    def mark(self, student, out_of=None):
        exact = self.exact_mark(student)
        return exact if isinstance(exact, str) else in_hundredths(exact * (out_of or self.out_of))

    # What teachers do

    def adopt_rubric(self, slug):
        self.rubrics[slug] = self.rubric(slug)
        return self.rubrics[slug]

    def give(self, student, slug, question, marking):
        self.markings[self.answer(student, slug, question)] = marking
        if question == WRITTEN:
            self.adopt_rubric(slug)

    def validate(self, student, slug):
        self.markings[student, slug, CHECKPOINT, None] = Marking(has_all_points=True)

    def settle_checkpoints(self, with_points):
        for student, slug, question in self.waiting_questions():
            if question == CHECKPOINT:
                self.give(student, slug, question, Marking(has_all_points=with_points))


def mean(exact_marks, out_of):
    """Returns None if there is nothing to take the mean of."""
    if WAITING in exact_marks:
        return WAITING
    shares = [mark for mark in exact_marks if not isinstance(mark, str)]
    return in_hundredths(sum(shares) * out_of / len(shares)) if shares else None
