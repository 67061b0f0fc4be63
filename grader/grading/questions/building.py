"""Makes the key of each question that `cases.py` declares."""

from collections.abc import Sequence

from grader.grading.answer_key import AnswerKey
from grader.grading.questions import choices, predictions, student_tests
from grader.grading.questions.declared import Declaration
from grader.grading.questions.keys import QuestionKey
from grader.grading.questions.model import Kind, Question, RubricItem


def build(key: AnswerKey, declarations: Sequence[Declaration]) -> tuple[QuestionKey, ...]:
    """Return the keys in the order of `cases.py`. Raises ExerciseError for a question that cannot have one."""
    return tuple(_key_of(key, declaration) for declaration in declarations)


def _key_of(key: AnswerKey, declaration: Declaration) -> QuestionKey:
    match declaration.call:
        case "ask_choice":
            return choices.build(declaration, key.teacher_code.seed)
        case "ask_value":
            return predictions.build(key, declaration, key.teacher_code.seed)
        case "ask_tests":
            return student_tests.build(key, declaration)
    kind = Kind.TEXT if declaration.call == "ask_text" else Kind.CHECKPOINT
    return QuestionKey(Question(declaration.name, kind, declaration.points), declaration, rubric=_rubric(declaration))


def _rubric(declaration: Declaration) -> tuple[RubricItem, ...]:
    """Return the items. Those with no points of their own share what the others leave."""
    remaining = declaration.points - sum(item.points or 0 for item in declaration.rubric)
    sharing = sum(item.points is None for item in declaration.rubric)
    return tuple(
        RubricItem(item.text, remaining / sharing if item.points is None else item.points)
        for item in declaration.rubric
    )
