"""Prints what `grader check` or `grader import` found about one exercise, for a reader or as JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.cli.terminal import escape_controls
from grader.exercise.problems import Problem
from grader.i18n import Text


@dataclass(frozen=True)
class Findings:
    """What is wrong with an exercise. A problem makes it unusable, and a warning does not."""

    problems: Sequence[Text]
    warnings: Sequence[Text] = ()
    # False if it was passed over, in which case a warning says why.
    was_checked: bool = True

    def print_json(self, first_fields: Mapping[str, object], language: str) -> None:
        fields = {
            **first_fields,
            "ok": not self.problems,
            "problems": [problem[language] for problem in self.problems],
            "warnings": [warning[language] for warning in self.warnings],
            "details": [
                *(_details("problem", problem, language) for problem in self.problems),
                *(_details("warning", warning, language) for warning in self.warnings),
            ],
        }
        if not self.was_checked:
            fields["checked"] = False
        print(json.dumps(fields), flush=True)

    def print_text(self, heading: str, language: str) -> None:
        sign = "✗" if self.problems else "✓"
        if not self.was_checked:
            sign = "–"
        lines = [f"{sign} {heading}"]
        lines += [problem[language] for problem in self.problems]
        lines += [f"! {warning[language]}" for warning in self.warnings]
        indented_below_heading = "\n".join(lines).replace("\n", "\n    ")
        print(escape_controls(indented_below_heading), flush=True)


def _details(kind: str, finding: Text, language: str) -> dict[str, object]:
    """Return a finding with its file and line as fields of their own, for an editor or a CI to mark."""
    if isinstance(finding, Problem):
        return {"kind": kind, "file": finding.file, "line": finding.line, "message": finding.what[language]}
    return {"kind": kind, "file": None, "line": None, "message": finding[language]}
