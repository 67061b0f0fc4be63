"""Turns the lines of a joined source, which the sandbox and the explanations count, into files and their own lines."""

from dataclasses import replace
from typing import TypeVar

from grader.grading.report import Detail, Explanation, ReplayStep, Report
from grader.sandbox.guest import joined_source
from grader.sandbox.protocol import Frame

_AtLine = TypeVar("_AtLine", Explanation, Frame, ReplayStep)


class FileLines:
    """Names the file in each part of a report on `source`. For a program of one file, it changes nothing."""

    def __init__(self, source: str) -> None:
        self._files = joined_source.split(source)

    def in_report(self, report: Report) -> Report:
        if len(self._files) == 1:
            return report
        cases = [replace(case, detail=self.in_detail(case.detail)) if case.detail else case for case in report.cases]
        replay = report.replay and replace(report.replay, steps=tuple(map(self._located, report.replay.steps)))
        return replace(
            report,
            cases=tuple(cases),
            top_level=self.in_detail(report.top_level),
            notes=tuple(map(self._located, report.notes)),
            replay=replay,
        )

    def in_detail(self, detail: Detail) -> Detail:
        if len(self._files) == 1:
            return detail
        explanation = detail.explanation and self._located(detail.explanation)
        return replace(detail, explanation=explanation, stack=tuple(map(self._located, detail.stack)))

    def _located(self, part: _AtLine) -> _AtLine:
        if part.line is None:
            return part
        file, line = joined_source.locate(self._files, part.line)
        return replace(part, line=line, file=file)
