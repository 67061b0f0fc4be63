"""Marks the answers of a paper, and adds them to the report on its program."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from grader.exercise.paper import Answer
from grader.grading.answer_key import AnswerKey
from grader.grading.questions import choices, predictions, student_tests
from grader.grading.questions.declared import about
from grader.grading.questions.keys import Marking, QuestionKey
from grader.grading.questions.model import Kind, Question, QuestionResult
from grader.grading.questions.typed_text import with_plain_lines
from grader.grading.report import Explanation, Report, Verdict
from grader.grading.wording import short
from grader.i18n import Text, joined, say

_MAX_NAMED = 10
# Points and shares are read as the simple ratios that they stand for, so that 0.1 and 0.2 make 3/10.
_MAX_DENOMINATOR = 10**6


def with_marked_answers(report: Report, key: AnswerKey, answers: Mapping[str, Answer]) -> Report:
    """Return the report on a whole paper, given that on its program."""
    question_keys = key.teacher_code.questions
    notes = report.notes + tuple(_notes_on_what_is_ignored(question_keys, answers))
    if not question_keys:
        return replace(report, notes=notes) if answers else report
    total = _sum(section.points for section in key.sections)
    total += _sum(question_key.question.points for question_key in question_keys)
    results = tuple(_result(key, question_key, answers, total) for question_key in question_keys)
    earned = _sum(section.points for index, section in enumerate(key.sections) if report.section_passed(index))
    earned += sum(_exact(result.question.points) * _exact(result.earned) for result in results)
    pending = _sum(result.question.points for result in results if result.is_pending)
    is_wrong = report.verdict is Verdict.PASSED and any(result.falls_short for result in results)
    return replace(
        report,
        verdict=Verdict.WRONG if is_wrong else report.verdict,
        score=float(earned / total),
        pending=float(pending / total),
        questions=results,
        notes=notes,
    )


def with_unreadable_answers(report: Report, key: AnswerKey, answers: Mapping[str, Answer]) -> Report:
    """Return the report of a run, with a note on each answer to correct. It says of none whether it is right."""
    if not answers:
        return report
    notes = [Explanation("unreadable_answer", about(name, why)) for name, why in unreadable(key, answers).items()]
    notes += _notes_on_what_is_ignored(key.teacher_code.questions, answers)
    return replace(report, notes=(*report.notes, *notes))


def unreadable(key: AnswerKey, answers: Mapping[str, Answer]) -> dict[str, Text]:
    """Return what to correct, by question. A blank answer is a student's choice, and is not listed."""
    questions = [question_key.question for question_key in key.teacher_code.questions]
    reasons = {question.name: _why_unreadable(question, answers.get(question.name, "")) for question in questions}
    return {name: reason for name, reason in reasons.items() if reason}


def notes_on_ignored(key: AnswerKey, answers: Mapping[str, Answer]) -> list[Text]:
    """Return a sentence on the answers and the ticks that match nothing."""
    return [note.text for note in _notes_on_what_is_ignored(key.teacher_code.questions, answers)]


def _why_unreadable(question: Question, answer: Answer) -> Text | None:
    if question.kind in (Kind.CHOICE, Kind.CHECKPOINT):
        return None
    if not isinstance(answer, str):
        return _not_a_string()
    if not answer.strip() or question.kind is Kind.TEXT:
        return None
    if question.kind is Kind.TESTS:
        return student_tests.why_unreadable(answer)
    return predictions.why_unreadable(question, answer)


def _not_a_string() -> Text:
    return say("This answer must be one string in answers.json, and not a list.")


def _exact(number: float) -> Fraction:
    return Fraction(number).limit_denominator(_MAX_DENOMINATOR) or Fraction(number)


def _sum(points: Iterable[float]) -> Fraction:
    return sum(map(_exact, points), Fraction(0))


def _result(
    key: AnswerKey, question_key: QuestionKey, answers: Mapping[str, Answer], total_points: Fraction
) -> QuestionResult:
    question = question_key.question
    answer = answers.get(question.name, "")
    result = QuestionResult(question, float(_exact(question.points) / total_points), rubric=question_key.rubric)
    if question.kind is Kind.CHECKPOINT:
        return replace(result, is_pending=question.points > 0, message=say("Your teacher validates this step."))
    if question.kind is Kind.CHOICE:
        ticked, _unknown = choices.read(question, answer)
        result = replace(result, answer=tuple(option.fr for option in ticked))
        return _marked(result, choices.mark(question_key, ticked), choices.right_answer(question_key))

    typed = with_plain_lines(answer if isinstance(answer, str) else "\n".join(answer))
    result = replace(result, answer=typed)
    is_prediction = question.kind in (Kind.VALUE, Kind.OUTPUT)
    right_answer = predictions.right_answer(question_key) if is_prediction else None
    if not typed.strip():
        marking = Marking(0, say("This question has no answer."))
    elif question.kind is Kind.TEXT:
        return replace(result, is_pending=True, message=say("Your teacher marks this answer."))
    elif not isinstance(answer, str):
        marking = Marking(0, _not_a_string())
    elif is_prediction:
        marking = predictions.mark(question_key, typed)
    else:
        marking = student_tests.mark(key, question_key, typed)
    return _marked(result, marking, right_answer)


def _marked(result: QuestionResult, marking: Marking, right_answer: Text | None) -> QuestionResult:
    return replace(result, earned=marking.earned, message=marking.message, right_answer=right_answer)


def _notes_on_what_is_ignored(
    question_keys: Sequence[QuestionKey], answers: Mapping[str, Answer]
) -> Iterator[Explanation]:
    """Yield a note on the answers and the ticks that match nothing: they are misspelt, or the teacher withdrew them."""
    questions = {question_key.question.name: question_key.question for question_key in question_keys}
    if unknown_names := [name for name in answers if name not in questions]:
        text = say(
            "The exercise has no question by this name, or no longer has one, so its answer is ignored: %(names)s.",
            names=_listed([f"`{_quotable(name)}`" for name in unknown_names]),
        )
        yield Explanation("unknown_question", text)
    for name, question in questions.items():
        if name not in answers:
            continue
        if question.kind is Kind.CHECKPOINT:
            text = say("`%(name)s` is validated by your teacher, so its answer is ignored.", name=name)
            yield Explanation("answer_to_checkpoint", text)
        elif question.kind is Kind.CHOICE and (unknown_options := choices.read(question, answers[name])[1]):
            text = say(
                "The question `%(name)s` has no such option, or no longer has it, so its tick is ignored: %(options)s.",
                name=name,
                options=_listed([say("“%(option)s”", option=_quotable(option)) for option in unknown_options]),
            )
            yield Explanation("unknown_option", text)


def _quotable(text: str) -> str:
    return with_plain_lines(short(text)).replace("`", "'")


def _listed(texts: Sequence[Text | str]) -> Text:
    return joined([*texts[:_MAX_NAMED], "…"] if len(texts) > _MAX_NAMED else texts)
