"""One class, with a sitting and some homework. It must import nothing from `grader`."""

from dataclasses import dataclass, field

from tests.histories.exams.marking import MarkedWork, Revision, Submission
from tests.histories.exams.sitting import Sitting
from tests.histories.model import MINUTE, SchoolClass

CLASS = "A"
SUBJECTS, HOMEWORK = ("double", "twice"), "twofold"


@dataclass(eq=False, kw_only=True)
class Homework(MarkedWork):
    """It takes late work for longer than any history lasts."""

    deadline: int
    late_penalty: int

    def submit(self, student, paper, now):
        is_late = now >= self.deadline + MINUTE
        self.submissions.append(Submission(student, HOMEWORK, paper, penalty=self.late_penalty if is_late else 0))


@dataclass
class Model:
    classes: dict[str, SchoolClass]
    # The exercises as they now are. An assignment keeps its own revisions until a regrade.
    revisions: dict[str, Revision]
    homework: Homework
    sitting: Sitting
    now: int = 0
    students: list[str] = field(default_factory=list)

    @property
    def assignments(self):
        return [self.homework, self.sitting]

    def marks(self):
        return {
            (CLASS, assignment.title, student): assignment.mark(student)
            for assignment in self.assignments
            for student in self.students
        }

    def hand_in_drafts(self):
        self.sitting.hand_in_drafts()
