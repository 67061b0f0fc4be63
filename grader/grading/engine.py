"""The front door of grading: source in, report out."""

import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, TypeVar

from grader.exercise.model import Exercise
from grader.grading import answer_key, feedback, replay, source, verdicts
from grader.grading.answer_key import AnswerKey
from grader.grading.report import CaseResult, Detail, Explanation, Report, Verdict
from grader.i18n import Text
from grader.sandbox.protocol import Sandbox

T = TypeVar("T")


class Engine:
    """Safe to share between threads. Raises ExerciseError or SandboxError when the fault is not the student's."""

    def __init__(self, sandbox: Sandbox, remembered: int = 1000) -> None:
        self.sandbox, self._most = sandbox, remembered
        self._lock = threading.Lock()
        self._remembered: OrderedDict[Hashable, Future[Any]] = OrderedDict()

    def _once(self, name: Hashable, compute: Callable[[], T]) -> T:
        """Threads that ask together share one computation. A failure is not remembered."""
        with self._lock:
            is_mine = name not in self._remembered
            future: Future[T] = self._remembered.setdefault(name, Future()) if is_mine else self._remembered[name]
            self._remembered.move_to_end(name)
            if len(self._remembered) > self._most:
                self._remembered.popitem(last=False)
        if is_mine:
            try:
                future.set_result(compute())
            except BaseException as error:
                with self._lock:
                    self._remembered.pop(name, None)
                future.set_exception(error)
        return future.result()

    def key(self, exercise: Exercise, variant: int) -> AnswerKey:
        return self._once((exercise.revision, variant), lambda: answer_key.build(self.sandbox, exercise, variant))

    def grade(self, exercise: Exercise, code: str, variant: int = 0) -> Report:
        """Every case. The report holds hidden cases too: see `Report.for_student`."""
        answers = self.key(exercise, variant)
        if source.is_too_long(code):
            return refusal(answers, Verdict.FORBIDDEN, source.too_long())
        code, notes = source.repair(code)
        marked = verdicts.grade_cases(answers, code, answers.entries)
        report = feedback.report(answers, code, marked)
        if marked.started and report.verdict is not Verdict.PASSED:
            report = replace(report, behaviour=marked.behaviour, advice=self._advice(answers, code, marked))
        return replace(report, notes=notes + report.notes) if notes else report

    def run(self, exercise: Exercise, code: str, variant: int = 0, replayed: int | None = None) -> Report:
        """The shown cases only, for no mark, with a replay of the one at index `replayed`."""
        answers = self.key(exercise, variant)
        if source.is_too_long(code):
            return refusal(answers, Verdict.FORBIDDEN, source.too_long())
        code, notes = source.repair(code)
        shown = [entry for entry in answers.entries if entry.case.shown]
        marked = verdicts.grade_cases(answers, code, shown)
        report = feedback.report(answers, code, marked, picture_success=True)
        if marked.started and replayed in range(len(shown)):
            report = replace(report, replay=replay.record(answers, code, shown[replayed or 0]))
        return replace(report, score=0, notes=notes + report.notes)

    def _advice(self, answers: AnswerKey, code: str, marked: verdicts.GradedProgram) -> Text | None:
        """The message of a known wrong attempt that behaves the same way; of several, the one worded most alike."""
        words = _words(code)
        for attempt in sorted(answers.exercise.attempts, key=lambda each: len(words ^ _words(each.source))):
            if attempt.message and attempt.verdict == marked.verdict:
                name = (answers.exercise.revision, answers.teacher.variant, attempt.file)
                run = lambda code=attempt.source: verdicts.grade_cases(answers, code, answers.entries).behaviour  # noqa: E731
                if self._once(name, run) == marked.behaviour:
                    return attempt.message
        return None


def _words(code: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub("#.*", "", code)))


def refusal(answers: AnswerKey, verdict: Verdict, explanation: Explanation) -> Report:
    """The report of a program that was not run at all."""
    cases = tuple(
        CaseResult(entry.case.section, entry.case.shown, Verdict.SKIPPED if index else verdict)
        for index, entry in enumerate(answers.entries)
    )
    return Report(verdict, 0, answers.sections, cases, Detail(explanation))
