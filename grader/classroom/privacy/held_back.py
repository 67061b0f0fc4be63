"""What an export leaves out, since it is made to be given to its student."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from grader.classroom import rights
from grader.classroom.assignments.terms import is_sealed
from grader.grading.report import Report
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import User
from grader.store.sittings import sitting_of

Fields = dict[str, Any]

_RESULT_FIELDS = ("verdict", "score", "pending", "report")


@dataclass(frozen=True)
class HeldBack:
    """The assignments whose results, or whose hidden cases, one student may not know yet."""

    without_scores: list[Assignment]
    # The exercises of the marked work that is scheduled, running or held back.
    sealed_slugs: set[str]

    @staticmethod
    def among(assignments: Sequence[Assignment], student: User, sealing_too: Sequence[Assignment]) -> "HeldBack":
        instant = now()
        sealed = [assignment for assignment in (*assignments, *sealing_too) if is_sealed(assignment, instant)]
        return HeldBack(
            [assignment for assignment in assignments if not rights.may_see_score(student, assignment)],
            {slug for assignment in sealed for slug in assignment.slugs},
        )

    def hides(self, assignment_id: int | None) -> bool:
        return any(assignment.id == assignment_id for assignment in self.without_scores)

    def may_hide_change(self, class_id: int, changed_at: datetime) -> bool:
        """A line of the log names its assignment only by a title, so every line since such a sitting began waits."""
        sittings = [sitting_of(assignment) for assignment in self.without_scores if assignment.class_id == class_id]
        return any(sitting and sitting.started_at and sitting.started_at <= changed_at for sitting in sittings)

    def filter(self, record: Fields) -> Fields:
        """Return a student's record without what is held back, and with the titles of the work that this concerns."""
        hidden_ids = {fields["id"] for fields in record["submissions"] if self.hides(fields["assignment_id"])}
        changes = record["mark_changes"]
        return record | {
            "scores_held_back": [assignment.title for assignment in self.without_scores],
            "submissions": [self._submission(fields) for fields in record["submissions"]],
            "runs": [self._without_answers(fields) for fields in record["runs"]],
            "comments": [fields for fields in record["comments"] if fields["submission_id"] not in hidden_ids],
            "manual_marks": [fields for fields in record["manual_marks"] if not self.hides(fields["assignment_id"])],
            "hand_marks": [fields for fields in record["hand_marks"] if self._shows_marking(fields)],
            "mark_changes": [
                line for line in changes if not self.may_hide_change(line["class_id"], line["changed_at"])
            ],
        }

    def _shows_marking(self, hand_mark: Fields) -> bool:
        """Ticked items and comments give the answer away, so they wait for the end of marked work too."""
        return not self.hides(hand_mark["assignment_id"]) and hand_mark["slug"] not in self.sealed_slugs

    def _submission(self, fields: Fields) -> Fields:
        if self.hides(fields["assignment_id"]):
            return {name: value for name, value in fields.items() if name not in _RESULT_FIELDS}
        return self._without_answers(fields)

    def _without_answers(self, fields: Fields) -> Fields:
        """Take the right answers and the rubrics out of a job's report, and the hidden cases too during marked work."""
        is_sealed_work = fields["slug"] in self.sealed_slugs
        if not fields["report"] or not (is_sealed_work or fields["report"].get("questions")):
            return fields
        report = Report.from_json(json.dumps(fields["report"]))
        shown = report.for_student(reveal=False)
        if not is_sealed_work:
            shown = replace(report, questions=shown.questions)
        return fields | {"report": json.loads(shown.to_json())}
