"""Why a program raised an exception."""

import difflib
import re

from grader.grading.explain import misuse
from grader.grading.explain.context import Context
from grader.grading.explain.misuse import Rules
from grader.grading.report import Explanation
from grader.i18n import Text, say
from grader.sandbox.guest.modules import SCHOOL
from grader.sandbox.protocol import Error


def explain(error: Error, line: int | None, context: Context) -> Explanation:
    if line is None and (found := _about_the_call(error, context)):
        return found
    rule, text = next(_rules(error, line, context))
    return Explanation(rule, text, line)


def _about_the_call(error: Error, context: Context) -> Explanation | None:
    """The case failed before any line of the student's ran."""
    needed = context.key.reference.needed
    if error.kind == "NameError" and error.name in needed:
        name = error.name
        if nested := context.first_clue("function", [name]):
            text = say("`%(name)s` is defined inside another block. Start its `def` at the margin.", name=name)
            return Explanation("function_nested", text, nested.line)
        others = {each.lower(): each for each in context.defined if each not in needed}
        if close := difflib.get_close_matches(name.lower(), others, 1, 0.7):
            text = say(
                "The exercise asks for `%(name)s`, and you wrote `%(typed)s`.", name=name, typed=others[close[0]]
            )
            clue = context.first_clue("function", [others[close[0]]])
            return Explanation("function_misspelt", text, clue.line if clue else None)
        return Explanation("function_missing", say("Your program must define `%(name)s`.", name=name))
    if error.kind == "TypeError" and (found := misuse.ARGUMENTS.match(error.message)):
        clue = context.first_clue("function", [found[1].rpartition(".")[2]])
        if clue:
            text = say("`%(name)s` does not have the parameters that the exercise gives it.", name=found[1])
            return Explanation("parameters", text, clue.line)
    if "NoneType" in error.message:
        return no_result(needed, context)
    return None


def no_result(names: tuple[str, ...], context: Context) -> Explanation | None:
    """Why one of the functions in `names` gave None."""
    if clue := context.first_clue("prints", names):
        text = say("`%(name)s` prints its result, and must return it: use `return`, not `print`.", name=clue.name)
        return Explanation("print_for_return", text, clue.line)
    if clue := context.first_clue("no_return", names):
        text = say("`%(name)s` returns nothing: it needs a `return` with its result.", name=clue.name)
        return Explanation("return_missing", text, clue.line)
    if clue := context.first_clue("in_place"):
        return Explanation("in_place", _in_place(clue.name, clue.line), clue.line)
    if clue := context.first_clue("recursion_dropped", names):
        text = say(
            "Line %(line)s calls `%(name)s` again but drops its result: return it.", line=clue.line, name=clue.name
        )
        return Explanation("recursion_dropped", text, clue.line)
    return None


def _in_place(method: str, line: int) -> Text:
    return say(
        "On line %(line)s, `.%(method)s(...)` changes the list itself and gives `None`. "
        "Call it alone on its line, then use the list.",
        line=line,
        method=method,
    )


def _rules(error: Error, line: int | None, context: Context) -> Rules:
    """Every rule that applies, the most precise first."""
    kind, message = error.kind, error.message
    if "NoneType" in message and kind in ("TypeError", "AttributeError"):
        if clue := context.first_clue("in_place"):
            yield "in_place", _in_place(clue.name, clue.line)
        yield (
            "none_used",
            say("A value used here is `None`. It often comes from a function that ends without `return`."),
        )
    if kind in ("NameError", "UnboundLocalError"):
        yield from _names(error)
    if kind == "AttributeError":
        yield from _attributes(error)
    if kind == "IndexError":
        yield from _indexes(error)
    if kind == "TypeError":
        yield from misuse.rules(message, context.source_line(line), context)
    if kind == "ValueError":
        yield from _values(message)
    if kind == "KeyError":
        yield ("key_missing", say("The key `%(key)s` is not there. Test for it first with `in`.", key=message[:80]))
    if kind == "ZeroDivisionError":
        yield ("division_by_zero", say("This line divides by zero. Treat the case where the divisor is 0 apart."))
    if kind == "RecursionError":
        yield (
            "recursion",
            say("The function calls itself without end. It needs a base case, and each call must come closer to it."),
        )
    if kind == "RuntimeError" and "during iteration" in message:
        yield ("changed_while_looping", say("A dictionary or set changes while a loop runs over it. Loop over a copy."))
    if kind == "AssertionError":
        yield "assertion", say("The condition of this `assert` is false.")
    if kind == "EOFError":
        yield ("no_input", say("`input()` has nothing to read here. A function gets its data from its parameters."))
    if "SystemExit" in error.bases:
        yield "exit", say("The program stops itself with `exit`. Let it end, and give results with `return`.")
    if kind == "ImportError":
        yield "import_name", say("The module has no such name. Check its spelling.")
    yield "exception", say("The program stopped with `%(kind)s`.", kind=kind)


def _names(error: Error) -> Rules:
    if found := re.search(r"(?:local|free) variable '(\w+)'", error.message):
        yield (
            "not_yet_set",
            say(
                "`%(name)s` is read before it has a value. Set it earlier in the function, on every path.",
                name=found[1],
            ),
        )
    name = error.name
    if name in SCHOOL:
        yield "import_missing", say("`%(name)s` is a module: write `import %(name)s` first.", name=name)
    for module, members in (("random", "choice randint randrange"), ("math", "ceil floor pi sqrt")):
        if name in members.split():
            yield (
                "import_from_missing",
                say(
                    "`%(name)s` must be imported: write `from %(module)s import %(name)s` first.",
                    name=name,
                    module=module,
                ),
            )
    if error.suggestion:
        yield (
            "name_misspelt",
            say("`%(name)s` is not defined. Did you mean `%(suggestion)s`?", name=name, suggestion=error.suggestion),
        )
    if name:
        yield (
            "name_unknown",
            say("`%(name)s` is not defined at this point. Give it a value before using it.", name=name),
        )


def _attributes(error: Error) -> Rules:
    if error.owner in ("tuple", "str") and error.name in ("append", "extend", "insert", "pop", "remove", "sort"):
        yield "immutable", misuse.immutable(error.owner)
    if error.suggestion:
        yield (
            "attribute_misspelt",
            say(
                "A value of type `%(type)s` has no `%(name)s`. Did you mean `%(suggestion)s`?",
                type=error.owner,
                name=error.name,
                suggestion=error.suggestion,
            ),
        )
    if error.name:
        yield (
            "attribute_unknown",
            say(
                "What stands before the dot is of type `%(type)s`, which has no `%(name)s`.",
                type=error.owner,
                name=error.name,
            ),
        )


def _indexes(error: Error) -> Rules:
    if error.length == 0:
        yield (
            "index_in_empty",
            say("`%(name)s` is empty, so it has no index %(index)s.", name=error.name, index=error.index),
        )
    if error.length:
        yield (
            "index_known",
            say(
                "The index is %(index)s, but `%(name)s` has length %(length)s: its last index is %(last)s.",
                index=error.index,
                name=error.name,
                length=error.length,
                last=error.length - 1,
            ),
        )
    if "empty" in error.message:
        yield "empty_sequence", _empty()
    yield "index", say("An index is out of range. Indexes go from 0 to the length minus 1.")


def _empty() -> Text:
    return say("This line takes an element from something that is empty. Treat that case apart.")


def _values(message: str) -> Rules:
    if "values to unpack" in message:
        yield "unpacking", misuse.unpacking()
    if re.search(r"not in (list|tuple)|not found", message):
        yield "value_absent", say("The value sought is not there. Test for it first with `in`.")
    if "empty" in message:
        yield "empty_sequence", _empty()
    if re.match(r"invalid literal|could not convert", message):
        yield "not_a_number", say("This text does not spell a number, so it cannot be converted to one.")
