"""The facts from which `rights.py` decides what one user may do in one exercise."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from grader.classroom.assignments.terms import Terms, is_over, is_sealed
from grader.store.assignments import Assignment
from grader.store.people import User
from grader.store.work import Submission


@dataclass(frozen=True)
class Situation:
    """One user and one exercise, at one moment."""

    user: User
    slug: str
    instant: datetime
    # The assignments that are given to the user and hold the exercise, in order of opening.
    assignments: Sequence[Assignment]
    # All the user's submissions to the exercise, oldest first. Some may be out of their sight.
    submissions: Sequence[Submission] = ()

    def terms_of(self, assignment: Assignment) -> Terms:
        return Terms(assignment, self.user.id)

    @cached_property
    def opened(self) -> list[Assignment]:
        """The assignments whose opening has come."""
        return [assignment for assignment in self.assignments if self.terms_of(assignment).has_opened(self.instant)]

    @cached_property
    def running(self) -> list[Assignment]:
        """The assignments that have opened, and in which some student still has time."""
        return [assignment for assignment in self.opened if not is_over(assignment, self.instant)]

    @cached_property
    def still_open(self) -> list[Assignment]:
        """The assignments that have opened, and in which this user still has time."""
        return [assignment for assignment in self.opened if not self.terms_of(assignment).is_closed(self.instant)]

    @cached_property
    def sealing(self) -> list[Assignment]:
        """The marked work that is scheduled, running or holds its scores back. The exercise serves for no other."""
        return [assignment for assignment in self.assignments if is_sealed(assignment, self.instant)]
