"""Explains where a None came from, be it returned in place of a result or used as if it were one."""

from grader.grading.explain import holes
from grader.grading.explain.context import Context
from grader.grading.explain.inquiry import Inquiry
from grader.grading.graded import GradedCase
from grader.grading.report import Explanation
from grader.grading.wording import introduced, short
from grader.i18n import say
from grader.sandbox.failures import Error, Origin
from grader.sandbox.values import display

# These explanations say by themselves that there is a None where a value is needed.
COMPLETE_RULES = ("hole", "print_for_return", "return_missing", "recursion_dropped", "in_place")
_MAX_PRINTED_RESULT = 1000


def in_result(case: GradedCase, mismatch: Explanation, inquiry: Inquiry) -> Explanation | None:
    """Explain a None that stands where the case expects a value. `mismatch` says what was expected."""
    context, name = inquiry.context, inquiry.called_function
    is_whole_result = case.got is None
    if name and is_whole_result and (function := context.first_clue("no_return", [name])):
        return _return_missing(name, function.line)
    answers = inquiry.trace.answers
    if name and is_whole_result:
        origin = answers[-1].origin if answers else None
    else:
        origin = inquiry.odd_answer[0].origin if inquiry.odd_answer else None
    if is_whole_result and _prints_its_result(case):
        if origin and origin.kind in ("end", "return"):
            origin = Origin("printed", _last_print(origin, inquiry), origin.name)
        elif name and not origin:
            return _print_for_return(name, None)
    if origin and origin.kind == "printed" and case.entry.reference.printed:  # The case wants that `print` too.
        origin = Origin("end", origin.line, origin.name)
    cause = of_origin(origin, context) if origin else None
    if cause is None or cause.rule in COMPLETE_RULES:
        return cause
    return introduced(mismatch.text, cause)


def _prints_its_result(case: GradedCase) -> bool:
    """Say whether the last line printed is the expected value, in a case that expects nothing to be printed."""
    expected = case.entry.expected
    text = expected if isinstance(expected, str) else display(expected, _MAX_PRINTED_RESULT)
    printed = "\n" + case.outcome.printed.strip()
    return bool(text.strip()) and not case.entry.reference.printed and printed.endswith("\n" + text.strip())


def _last_print(origin: Origin, inquiry: Inquiry) -> int:
    """Return the last line with a `print` that ran in the function of `origin`, or else the origin's own line."""
    function = inquiry.context.clue_around("function", origin.line)
    lines = [line for line in inquiry.trace.lines_reached if function and function.spans(line)]
    return max((line for line in lines if "print" in inquiry.context.source_line(line)), default=origin.line)


def in_error(error: Error, inquiry: Inquiry) -> Explanation:
    """Explain an exception that the student's line raised on a None."""
    line = inquiry.outcome.line
    if not error.expression:
        return Explanation("none_used", say("A value used on this line is `None`."), line)
    what = say(
        "On line %(line)s, `%(name)s` is `None`.", line=inquiry.context.line_name(line), name=short(error.expression)
    )
    origin = inquiry.trace.origin
    is_same_place = origin is not None and (origin.kind, origin.name) == ("expression", error.expression)
    cause = of_origin(origin, inquiry.context) if origin and not is_same_place else None
    if cause is None:
        return Explanation("none_named", what, line)
    if cause.rule == "hole" or (cause.line == line and cause.rule in ("in_place", "none_from_print")):
        return cause
    return introduced(what, cause)


def of_origin(origin: Origin, context: Context) -> Explanation | None:
    """Say where a None came from."""
    line, name = origin.line, short(origin.name)
    if origin.kind == "end" and context.source_line(line).partition("#")[0].rstrip().endswith("..."):
        return holes.at_line(line)
    if origin.kind in ("end", "dropped") and (function := context.clue_around("no_return", line)):
        return _return_missing(function.name, function.line)
    is_stray_docstring = context.source_line(line).lstrip().startswith(('"""', "'''"))
    if origin.kind == "end" and is_stray_docstring and (function := context.clue_around("function", line)):
        line = function.line
    named = context.line_name(line)
    match origin.kind:
        case "end":
            text = say("With these values, `%(name)s` reaches its end without meeting a `return`.", name=name)
            return Explanation("end_without_return", text, line)
        case "printed":
            return _print_for_return(name, line)
        case "dropped":
            text = say("Line %(line)s calls `%(name)s` again but drops its result: return it.", line=named, name=name)
            return Explanation("recursion_dropped", text, line)
        case "return":
            text = say("This `None` comes from the `return` on line %(line)s.", line=named)
            return Explanation("none_from_return", text, line)
        case "literal":
            return Explanation(
                "none_written", say("This `None` is the one written on line %(line)s.", line=named), line
            )
        case "in_place":
            text = say(
                "On line %(line)s, `%(method)s(...)` works in place and gives `None`. "
                "Call it alone on its line, then use what it changed.",
                line=named,
                method=name,
            )
            return Explanation("in_place", text, line)
        case "print":
            text = say("On line %(line)s, `print(...)` shows a value but gives `None`.", line=named)
            return Explanation("none_from_print", text, line)
        case "expression":
            text = say("This `None` comes from `%(name)s`, on line %(line)s.", name=name, line=named)
            return Explanation("none_from_expression", text, line)
    return None


def _return_missing(name: str, line: int) -> Explanation:
    text = say("`%(name)s` returns nothing: it needs a `return` with its result.", name=name)
    return Explanation("return_missing", text, line)


def _print_for_return(name: str, line: int | None) -> Explanation:
    text = say("`%(name)s` prints, and returns nothing. Give its result with `return`, not `print`.", name=name)
    return Explanation("print_for_return", text, line)
