"""A value or a printed text to predict. The right answer comes from running the question's code after the reference."""

import math
import zlib
from dataclasses import replace
from typing import Any

from grader.exercise.problems import ExerciseError
from grader.grading import packages
from grader.grading.answer_key import MAX_TIME, AnswerKey
from grader.grading.causes import cause, place_of
from grader.grading.compare import difference, same_output, tidy_output
from grader.grading.questions import literals
from grader.grading.questions.declared import Declaration, about, taken_by_ask_value
from grader.grading.questions.keys import Marking, QuestionKey
from grader.grading.questions.model import Kind, Question
from grader.grading.questions.typed_text import with_plain_signs
from grader.grading.reference_faults import require_loaded
from grader.i18n import Text, say, verbatim
from grader.sandbox import runner, values
from grader.sandbox.protocol import Call, End, Outcome

# Nobody can be asked to type more.
MAX_EXPECTED = 2000


def build(key: AnswerKey, declaration: Declaration, seed: str) -> QuestionKey:
    """Run the code in a child of its own, so that no case and no other question can change what it gives."""
    outcome = _run(key, declaration, seed)
    value = values.decode(outcome.value)
    if value is None and outcome.printed:
        kind, expected = Kind.OUTPUT, _typable_output(declaration, outcome.printed)
    else:
        kind, expected = Kind.VALUE, _typable_value(declaration, value)
    question = Question(declaration.name, kind, declaration.points, code=declaration.shown_code)
    return QuestionKey(question, declaration, expected, also_prints=kind is Kind.VALUE and bool(outcome.printed))


def _run(key: AnswerKey, declaration: Declaration, seed: str) -> Outcome:
    reference = key.reference_program
    program = replace(
        reference,
        exported_names=None,
        runs_top_level="run_program" not in declaration.names,
        runtime=packages.runtime_for(key.sandbox, declaration.code, at_least=reference.runtime),
    )
    call = Call(declaration.code, declaration.given, seed=zlib.crc32(seed.encode()), whole_output=True)
    facts = runner.run(key.sandbox, program, replace(key.limits, cpu=MAX_TIME, steps=None), [call])
    require_loaded(key.exercise, facts.top_level)
    [outcome] = facts.cases
    if outcome.end is End.RETURNED:
        return outcome
    if outcome.error and outcome.error.kind == "NameError" and outcome.error.name == "points":
        raise _fault(declaration, taken_by_ask_value("points"))
    place = place_of(outcome, declaration.place)
    raise place.error(about(declaration.name, say("Its code fails. %(cause)s", cause=cause(outcome))))


def _fault(declaration: Declaration, what: Text) -> ExerciseError:
    return declaration.place.error(about(declaration.name, what))


def _too_long(declaration: Declaration) -> ExerciseError:
    return _fault(declaration, say("Its answer has over %(most)s characters, too many to type.", most=MAX_EXPECTED))


def _typable_output(declaration: Declaration, printed: str) -> str:
    expected = tidy_output(printed)
    if len(expected) > MAX_EXPECTED:
        raise _too_long(declaration)
    if not expected:
        raise _fault(declaration, say("Its code prints only blanks, which nobody can type."))
    return expected


def _typable_value(declaration: Declaration, value: Any) -> Any:
    if value is None and not declaration.ends_with_expression:
        raise _fault(declaration, say("Its code gives nothing. End it with an expression, or have it print."))
    written = values.display(value, MAX_EXPECTED)
    if len(written) > MAX_EXPECTED:
        raise _too_long(declaration)
    is_not_finite = isinstance(value, float) and not math.isfinite(value)
    if is_not_finite or not _is_value_of(written, value):
        advice = say(
            "Its code gives `%(value)s`, which is no Python literal. Turn it into a number, a text or a list.",
            value=values.display(value, 100).replace("`", "'"),
        )
        raise _fault(declaration, advice)
    return value


def _is_value_of(typed: str, expected: Any) -> bool:
    try:
        value = literals.read(typed)
    except literals.UnreadableError:
        return False
    return difference(literals.with_plain_strings(value), literals.with_plain_strings(expected)) is None


def why_unreadable(question: Question, typed: str) -> Text | None:
    """Say what to correct in an answer. Any text will do as a printed one."""
    if question.kind is Kind.OUTPUT:
        return None
    try:
        literals.read(typed)
    except literals.UnreadableError as error:
        return error.text
    return literals.comma_advice(typed)


def mark(key: QuestionKey, typed: str) -> Marking:
    if key.question.kind is Kind.OUTPUT:
        is_right = same_output(with_plain_signs(typed).lstrip("\n"), with_plain_signs(key.expected).lstrip("\n"))
        why_wrong = say("This is not what the code prints.")
    else:
        is_right = _is_value_of(typed, key.expected)
        why_wrong = why_unreadable(key.question, typed) or say("This is not the value of the code.")
    return Marking(1, say("This answer is right.")) if is_right else Marking(0, why_wrong)


def right_answer(key: QuestionKey) -> Text:
    return verbatim(key.expected if key.question.kind is Kind.OUTPUT else values.display(key.expected, MAX_EXPECTED))
