"""Fits a student's paper to its exercise, which may have changed since the paper was begun."""

from collections.abc import Collection, Mapping

from grader.classroom.errors import RefusedError
from grader.exercise.model import Exercise
from grader.exercise.paper import MAIN, Answer, Paper
from grader.grading.engine import Engine
from grader.grading.questions import choices
from grader.grading.questions.model import Kind, Question
from grader.i18n import GraderError, Text, joined, say


class UnreadableAnswersError(RefusedError):
    """A paper was not submitted, so that its student can first correct these answers. `reasons` is by question."""

    def __init__(self, reasons: Mapping[str, Text]) -> None:
        each_reason = [say("Question `%(name)s`: %(reason)s", name=name, reason=reasons[name]) for name in reasons]
        advice = say("Nothing was submitted, and your draft is saved. Correct or empty these answers, then submit.")
        super().__init__(joined([advice, *each_reason], "\n"))
        self.reasons = reasons


def starter_files(exercise: Exercise) -> Mapping[str, str]:
    """Return the files that students are given. An exercise of questions alone has none."""
    return Paper.unpacked(exercise.starter).files if exercise.has_code else {}


def completed(paper: Paper, exercise: Exercise) -> Paper:
    """Return a paper with the starter's text for each file that it lacks."""
    return Paper({**starter_files(exercise), **paper.files}, paper.answers)


def program_of(code: str) -> str:
    """Return a packed paper without its answers."""
    return Paper(Paper.unpacked(code).files).packed()


def has_ticks(paper: Paper) -> bool:
    return any(not isinstance(answer, str) for answer in paper.answers.values())


def translated_answer(answer: Answer, question: Question, language: str) -> Answer:
    """Word the ticks of an answer in a reader's language. One that names no option stays as it was stored."""
    if isinstance(answer, str):
        return answer
    ticked, unknown = choices.read(question, answer)
    return (*(option[language] for option in ticked), *unknown)


def translated(paper: Paper, asked: Collection[Question], language: str) -> Paper:
    """Return a paper with its ticks in a reader's language. It is to be shown, and never stored."""
    answers = dict(paper.answers)
    for question in asked:
        if question.name in answers:
            answers[question.name] = translated_answer(answers[question.name], question, language)
    return Paper(paper.files, answers)


def questions(engine: Engine, exercise: Exercise, variant: int) -> tuple[Question, ...] | None:
    """Return an exercise's questions, or None if a fault of the exercise or the server hides them."""
    try:
        return engine.questions(exercise, variant)
    except GraderError:
        return None


def unreadable(engine: Engine, exercise: Exercise, paper: Paper, variant: int) -> dict[str, Text]:
    """Return why each answer must be corrected before it is submitted. A fault that is not the student's stops none."""
    if not paper.answers:
        return {}
    try:
        reasons = engine.unreadable_answers(exercise, paper.packed(), variant)
    except GraderError:
        return {}
    # Emptying an answer must always be a way to hand in.
    return {name: reason for name, reason in reasons.items() if name in paper.answers}


def require_known_names(engine: Engine, exercise: Exercise, paper: Paper, variant: int) -> None:
    """Refuse a file or an answer for which the exercise has no place."""
    known_files = starter_files(exercise)
    for name, text in paper.files.items():
        if name in known_files or (name == MAIN and not text):
            continue
        if not known_files:
            raise RefusedError(say("This exercise has no code, so it takes answers only."))
        raise RefusedError(
            say(
                "This exercise has no file `%(name)s`. Its files are: %(names)s.",
                name=name[:200],
                names=", ".join(known_files),
            )
        )
    asked = questions(engine, exercise, variant) if paper.answers else ()
    if asked is None:
        return
    known_answers = [question.name for question in asked if question.kind is not Kind.CHECKPOINT]
    for name in paper.answers:
        if name in known_answers:
            continue
        if not known_answers:
            raise RefusedError(say("This exercise has no question to answer."))
        raise RefusedError(
            say(
                "This exercise has no question `%(name)s` to answer. Its questions are: %(names)s.",
                name=name[:200],
                names=", ".join(known_answers),
            )
        )
