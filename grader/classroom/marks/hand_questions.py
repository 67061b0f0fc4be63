"""Takes from a report the few facts that marks need about the questions that a teacher marks."""

import hashlib
from decimal import Decimal

from grader.classroom.marks.arithmetic import exact
from grader.exercise.paper import Paper
from grader.grading.questions.model import Kind
from grader.grading.report import Report
from grader.sandbox.values import printable
from grader.store.hand_marks import BLANK, CHECKPOINT, HandQuestion


def written_answer(paper: Paper, name: str) -> str:
    """Return the text that a paper gives for a question, without the spaces around it."""
    answer = paper.answers.get(name, "")
    text = answer if isinstance(answer, str) else "\n".join(answer)
    return printable(text.replace("\r\n", "\n").strip())


def _fingerprint(answer: str) -> str:
    return hashlib.sha256(answer.encode()).hexdigest()[:32] if answer else BLANK


def of_report(report: Report, code: str) -> tuple[HandQuestion, ...]:
    """Return the facts to store beside a graded job. `code` is the paper that was graded."""
    results = [result for result in report.questions if result.question.kind.is_marked_by_hand]
    if not results:
        return ()
    paper = Paper.unpacked(code)
    questions = []
    for result in results:
        asked = result.question
        fingerprint = CHECKPOINT if asked.kind is Kind.CHECKPOINT else _fingerprint(written_answer(paper, asked.name))
        questions.append(HandQuestion(asked.name, Decimal(str(asked.points)), exact(result.weight), fingerprint))
    return tuple(questions)
