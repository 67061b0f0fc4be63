"""Explains an exception that the case or the given code raised, with no line of the student's running."""

import re

from grader.grading.explain import nones, type_errors
from grader.grading.explain.context import Context
from grader.grading.explain.inquiry import Inquiry
from grader.grading.report import Explanation
from grader.grading.wording import short
from grader.i18n import say
from grader.sandbox.guest import joined_source
from grader.sandbox.guest.unknown_names import closest
from grader.sandbox.protocol import Error


def explain(error: Error, inquiry: Inquiry) -> Explanation:
    """Explain why a case could not call the student's function, or could not use its result."""
    context = inquiry.context
    if error.kind == "NameError" and error.name in context.key.reference_program.required_names:
        return _function_not_defined(error.name, context)
    if error.kind == "TypeError" and (explanation := _call_refused(error, inquiry)):
        return explanation
    if explanation := _wrong_answer(inquiry):
        return explanation
    if error.kind == "AttributeError" and error.name and error.owner in context.defined:
        return _member_missing(error, context)
    text = say("The exercise's own code stopped with `%(kind)s` as it used what your program gave it.", kind=error.kind)
    answers = inquiry.trace.answers
    return Explanation("result_unusable", text, answers[0].line if len(answers) == 1 else None)


def _function_not_defined(name: str, context: Context) -> Explanation:
    clue = context.first_clue("function", [name])
    file = joined_source.file_at(context.files, clue.line if clue else 1)
    if clue and file is not context.files[0] and not context.source_line(clue.line)[:1].isspace():
        text = say(
            "The cases look for `%(name)s` in `main.py`: write `from %(module)s import %(name)s` there.",
            name=name,
            module=file.module,
        )
        return Explanation("function_not_imported", text)
    if clue and context.source_line(clue.line)[:1].isspace():
        text = say("`%(name)s` is defined inside another block. Start its `def` at the margin.", name=name)
        return Explanation("function_nested", text, clue.line)
    needed = context.key.reference_program.required_names
    typed = closest(name, (defined for defined in context.defined if defined not in needed))
    if not typed:
        return Explanation("function_missing", say("Your program must define `%(name)s`.", name=name))
    return _misspelt(name, typed, context)


def _misspelt(name: str, typed: str, context: Context) -> Explanation:
    text = say("The exercise asks for `%(name)s`, and you wrote `%(typed)s`.", name=name, typed=short(typed))
    clue = context.first_clue("function", [typed])
    return Explanation("function_misspelt", text, clue.line if clue else None)


def _member_missing(error: Error, context: Context) -> Explanation:
    if error.suggestion and context.first_clue("function", [error.suggestion]):
        return _misspelt(error.name, error.suggestion, context)
    text = say("The exercise uses `.%(name)s`, which your `%(type)s` does not have.", name=error.name, type=error.owner)
    return Explanation("member_not_defined", text)


def _call_refused(error: Error, inquiry: Inquiry) -> Explanation | None:
    """Explain why Python refused a call that the case made."""
    context = inquiry.context
    if function := type_errors.function_given_wrong_arguments(error.message):
        if without_self := type_errors.self_missing(function, error.message, context):
            return without_self
        if clue := context.first_clue("function", [function.split(".")[-1]]):
            text = say("`%(name)s` does not have the parameters that the exercise gives it.", name=function)
            return Explanation("parameters", text, clue.line)
    if "not callable" in error.message and inquiry.case:
        # The label of an imported test may be only its name, so its calls cannot be listed.
        case = inquiry.case.entry.case
        called = None if case.test else re.findall(r"(\w+)\s*\(", case.code)
        top_level = [clue for clue in context.clues("hides_function") if not context.clue_around("function", clue.line)]
        for clue in (*top_level, *context.clues("hides_method")):
            if called is None or clue.name in called:
                return type_errors.name_taken(clue, context)
    return None


def _wrong_answer(inquiry: Inquiry) -> Explanation | None:
    """Explain by the first call that gave the case another type of value than the reference does."""
    if inquiry.odd_answer is None:
        return None
    answer, right_type = inquiry.odd_answer
    cause = nones.of_origin(answer.origin, inquiry.context) if answer.origin else None
    if cause and cause.rule in nones.COMPLETE_RULES:
        return cause
    text = say(
        "`%(name)s` returns a value of type `%(got)s`, and the exercise needs one of type `%(expected)s`.",
        name=short(answer.function),
        got=short(answer.type_name),
        expected=right_type,
    )
    return Explanation("wrong_type_returned", text, answer.line)
