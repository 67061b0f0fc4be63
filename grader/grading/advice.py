"""Finds the teacher's own message for a failing program: that of a known wrong attempt which behaves the same way."""

import re

from grader.exercise.model import Attempt, Exercise
from grader.grading import paper_source, verdicts
from grader.grading.answer_key import AnswerKey
from grader.grading.graded import GradedProgram
from grader.i18n import Text


def attempts_with_message(exercise: Exercise) -> list[Attempt]:
    return [attempt for attempt in exercise.attempts if attempt.message]


class Advisor:
    """Gives advice on one variant of an exercise. It runs each attempt when first needed, and remembers what it did."""

    def __init__(self) -> None:
        self._behaviours: dict[str, str] = {}

    def behaviour_of(self, key: AnswerKey, attempt: Attempt) -> str:
        # Two threads may both run it. Neither waits for the other, which may go at a slower pace.
        if attempt.file not in self._behaviours:
            self._behaviours[attempt.file] = verdicts.grade_cases(key, attempt.source, key.entries).behaviour
        return self._behaviours[attempt.file]

    def advice(self, key: AnswerKey, source: str, graded: GradedProgram) -> Text | None:
        """Return the message of an attempt that behaves like `graded`. Of several, the one worded most alike wins."""
        alike = [
            attempt
            for attempt in attempts_with_message(key.exercise)
            if attempt.verdict == graded.verdict and self.behaviour_of(key, attempt) == graded.behaviour
        ]
        if not alike:
            return None
        comment = "--.*" if key.exercise.is_sql else "#.*"
        students_words = _words(source, comment)

        def distance(attempt: Attempt) -> int:
            return len(students_words ^ _words(paper_source.joined(attempt.source), comment))

        return min(alike, key=distance).message


def _words(source: str, comment_pattern: str) -> set[str]:
    without_comments = re.sub(comment_pattern, "", source)
    return set(re.findall(r"\w+", without_comments))
