"""What a teacher reads after the work: success by section, and how a student's code changed."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom.marks.computing import Mark
from grader.classroom.work import papers
from grader.exercise.paper import Answer, Paper
from grader.grading.questions.model import Question
from grader.grading.report import DiffLine, Report
from grader.i18n import Text, say
from grader.store.work import Submission

_LINES_OF_CONTEXT = 2


@dataclass(frozen=True)
class Success:
    """How many students pass one section, among those who have a graded submission."""

    section: Text
    passed: int
    total: int


@dataclass(frozen=True)
class Change:
    """What changed in one file or one answer. The only file of a paper has no name."""

    lines: list[DiffLine]
    file: str = ""
    question: str = ""


def by_section(db: Session, marks: Iterable[Mark]) -> dict[str, list[Success]]:
    """Return the success in each section of the submissions that these marks rest on, by slug."""
    kept_ids = [result.kept.id for mark in marks for result in mark.results.values() if result.kept]
    query = select(Submission.slug, Submission.report).where(Submission.id.in_(kept_ids)).order_by(Submission.id)
    passes: dict[str, dict[Text, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for slug, stored_report in db.execute(query):
        report = Report.from_json(stored_report or "")
        for index, section in enumerate(report.sections):
            passes[slug][section.title].append(report.section_passed(index))
        for result in report.questions:
            if not result.question.kind.is_marked_by_hand:
                passes[slug][say("Question `%(name)s`", name=result.question.name)].append(result.earned == 1)
    return {
        slug: [Success(title, sum(outcomes), len(outcomes)) for title, outcomes in sections.items()]
        for slug, sections in passes.items()
    }


def changes(old: str, new: str) -> list[DiffLine]:
    """Return the lines that were removed and added between two programs, with a few around them."""
    old_lines = old.rstrip().split("\n") if old else []
    new_lines = new.rstrip().split("\n") if new else []
    lines: list[DiffLine] = []
    for group in difflib.SequenceMatcher(None, old_lines, new_lines).get_grouped_opcodes(_LINES_OF_CONTEXT):
        for change, old_start, old_end, new_start, new_end in group:
            if change == "equal":
                lines += [DiffLine("both", index + 1, (new_lines[index],)) for index in range(new_start, new_end)]
            else:
                lines += [DiffLine("expected", index + 1, (old_lines[index],)) for index in range(old_start, old_end)]
                lines += [DiffLine("got", index + 1, (new_lines[index],)) for index in range(new_start, new_end)]
    return lines


def _text_of(answer: Answer) -> str:
    return answer if isinstance(answer, str) else "\n".join(answer)


def _changes_of_paper(old: Paper, new: Paper) -> list[Change]:
    names_files = old.has_several_files or new.has_several_files
    compared = [
        Change(changes(old.files.get(name, ""), new.files.get(name, "")), file=name if names_files else "")
        for name in {**new.files, **old.files}
    ]
    for name in {**new.answers, **old.answers}:
        lines = changes(_text_of(old.answers.get(name, "")), _text_of(new.answers.get(name, "")))
        compared.append(Change(lines, question=name))
    return [change for change in compared if change.lines]


def _last_questions(history: Sequence[Submission]) -> list[Question]:
    """Return the questions of the last graded submission. One wording for all shows no change where there is none."""
    for submission in reversed(history):
        if submission.report:
            return [result.question for result in Report.from_json(submission.report).questions]
    return []


def timeline(starter: str, history: Sequence[Submission], language: str) -> list[tuple[Submission, list[Change]]]:
    """Return each submission with what changed since the one before."""
    has_ticks = any(papers.has_ticks(Paper.unpacked(submission.code)) for submission in history)
    asked = _last_questions(history) if has_ticks else []
    entries = []
    previous = Paper.unpacked(starter)
    for submission in history:
        paper = papers.translated(Paper.unpacked(submission.code), asked, language)
        entries.append((submission, _changes_of_paper(previous, paper)))
        previous = paper
    return entries
