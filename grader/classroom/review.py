"""What a teacher reads after the work: success by section, and how a student's code changed."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from grader.classroom.marks import Mark
from grader.grading.report import DiffLine, Report
from grader.i18n import Text
from grader.store.work import Submission


@dataclass(frozen=True)
class Success:
    section: Text
    passed: int
    total: int


def kept(db: Session, marks: Iterable[Mark]) -> list[Submission]:
    """The submissions that the marks rest on."""
    ids = [result.kept.id for mark in marks for result in mark.results.values() if result.kept]
    whole = select(Submission).options(undefer(Submission.report), undefer(Submission.code))
    return list(db.scalars(whole.where(Submission.id.in_(ids)).order_by(Submission.id)))


def by_section(submissions: Iterable[Submission]) -> dict[str, list[Success]]:
    seen: dict[str, dict[Text, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for submission in submissions:
        report = Report.from_json(submission.report or "")
        for index, section in enumerate(report.sections):
            seen[submission.slug][section.title].append(report.section_passed(index))
    return {
        slug: [Success(title, sum(passes), len(passes)) for title, passes in sections.items()]
        for slug, sections in seen.items()
    }


def changes(old: str, new: str) -> list[DiffLine]:
    before, after = old.rstrip().split("\n") if old else [], new.rstrip().split("\n")
    lines: list[DiffLine] = []
    for group in difflib.SequenceMatcher(None, before, after).get_grouped_opcodes(2):
        for change, b1, b2, a1, a2 in group:
            if change != "equal":
                lines += [DiffLine("expected", n + 1, (before[n],)) for n in range(b1, b2)]
            lines += [DiffLine("both" if change == "equal" else "got", n + 1, (after[n],)) for n in range(a1, a2)]
    return lines


def timeline(starter: str, history: Sequence[Submission]) -> list[tuple[Submission, list[DiffLine]]]:
    """Each submission with what changed since the one before."""
    earlier = [starter, *(each.code for each in history)]
    return [(each, changes(old, each.code)) for each, old in zip(history, earlier, strict=False)]
