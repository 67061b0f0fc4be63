"""A question as `cases.py` declares it, and the rules that a declaration must keep."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.exercise.model import Attempt, Exercise
from grader.exercise.problems import Place
from grader.grading.questions.typed_text import comparable
from grader.i18n import LANGUAGES, Text, say
from grader.sandbox.protocol import Error

MAX_QUESTIONS = 100
MAX_NAME = 40
MAX_OPTIONS = 30
MAX_ITEMS = 30
MAX_WORDING = 500
MAX_AGAINST = 20
# The prompt has these placeholders of its own.
_RESERVED_NAMES = ("examples", "database")
_NAME = re.compile(r"[^\W\d]\w*")
_GIVEN_TWICE = re.compile(r"ask_value\(\) got multiple values for argument '(\w+)'")


@dataclass(frozen=True)
class DeclaredItem:
    """An item of a rubric. With no points of its own, it takes an equal share of those that remain."""

    text: Text
    points: float | None


@dataclass(frozen=True)
class Declaration:
    """One call of `cases.py` that asks a question. `call` is the name of the function."""

    call: str
    name: str
    points: float
    place: Place
    right: tuple[Text, ...] = ()
    wrong: tuple[Text, ...] = ()
    rubric: tuple[DeclaredItem, ...] = ()
    against: tuple[str, ...] = ()
    # The code of `ask_value` as it is run and as it is shown, its encoded variables, and the other names that it uses.
    code: str = ""
    shown_code: str = ""
    given: str = ""
    names: tuple[str, ...] = ()
    ends_with_expression: bool = False


def misuse(error: Error) -> Text | None:
    """Say how a question was given an argument of the wrong type, if that is what `error` is about."""
    if error.kind == "TypeError" and (repeated := _GIVEN_TWICE.match(error.message)):
        return taken_by_ask_value(repeated[1])
    if error.kind != "MisuseError":
        return None
    return {
        "question_name": say("The first argument of a question is its name, between quotes."),
        "question_points": say(
            "The points of a question are a number, 0 or more. Name its other arguments, as in `n=3` or `rubric=[…]`."
        ),
        "question_option": say('`right` and `wrong` are lists of texts, as in `right=["a list"]`.'),
        "question_rubric": say('An item of a rubric is a text, or a text and its points, as in `("Clear", 0.5)`.'),
        "question_against": say('`against` lists the names of attempts, as in `against=["wrong.idea"]`.'),
        "question_code": say('`ask_value` takes code between quotes, as in `ask_value("result", "f(n)", n=3)`.'),
        "question_given": say("A given value is not plain data, such as a number or a list. Build it in the code."),
        "question_given_size": say("A given value is too long to be shown to a student."),
    }.get(error.message)


def taken_by_ask_value(name: str) -> Text:
    return say("`%(name)s` is a parameter of `ask_value` itself. Give your variable another name.", name=name)


def require_sound(exercise: Exercise, declarations: Sequence[Declaration], illustrations: Sequence[str]) -> None:
    """Raise ExerciseError for the first declaration that breaks a rule."""
    if len(declarations) > MAX_QUESTIONS:
        too_many = say("An exercise may have %(most)s questions at most.", most=MAX_QUESTIONS)
        raise declarations[MAX_QUESTIONS].place.error(too_many)
    earlier: dict[str, Declaration] = {}
    for declaration in declarations:
        fault = _fault_of_name(declaration.name, earlier, illustrations) or _fault_of_arguments(exercise, declaration)
        if fault:
            raise declaration.place.error(fault)
        earlier[declaration.name] = declaration


def about(name: str, what: Text) -> Text:
    """Start a sentence with the name of the question that it is about."""
    return say("Question `%(name)s`: %(what)s", name=name, what=what)


def attempt_named(exercise: Exercise, name: str) -> Attempt | None:
    """Return the attempt that a name of `against` stands for, be it a file or a folder."""
    names = (name, name.removeprefix("attempts/").removesuffix("/").removesuffix(".py"))
    return next((attempt for attempt in exercise.attempts if attempt.name in names), None)


def _fault_of_name(name: str, earlier: dict[str, Declaration], illustrations: Sequence[str]) -> Text | None:
    if not _NAME.fullmatch(name) or len(name) > MAX_NAME:
        return say(
            "`%(name)s` cannot name a question. Name it as a variable, in %(most)s characters at most. "
            "Its wording goes in the prompt.",
            name=name[: 2 * MAX_NAME].replace("`", "'"),
            most=MAX_NAME,
        )
    if name in _RESERVED_NAMES or name in illustrations:
        return say("`%(name)s` already stands for something else in a prompt. Rename the question.", name=name)
    if name in earlier:
        return say("A question is already named `%(name)s` (%(place)s).", name=name, place=earlier[name].place.name)
    return None


def _fault_of_arguments(exercise: Exercise, declaration: Declaration) -> Text | None:
    fault = None
    if exercise.is_sql and declaration.call in ("ask_value", "ask_tests"):
        fault = say(
            "`%(call)s` is for Python. An SQL exercise may use `ask_choice`, `ask_text` and `checkpoint`.",
            call=declaration.call,
        )
    elif declaration.call == "ask_choice":
        fault = _fault_of_options(declaration)
    elif declaration.call == "ask_text":
        fault = _fault_of_rubric(declaration)
    elif declaration.call == "ask_tests":
        fault = _fault_of_against(exercise, declaration)
    return about(declaration.name, fault) if fault else None


def _fault_of_wordings(texts: Sequence[Text]) -> Text | None:
    """Find a text among options or items that is blank, too long, or like an earlier one."""
    for language in LANGUAGES:
        seen = set()
        for text in texts:
            wording = comparable(text[language])
            if not 0 < len(wording) <= MAX_WORDING:
                return say("An option or an item must have from 1 to %(most)s characters.", most=MAX_WORDING)
            if wording in seen:
                return say("“%(text)s” is listed twice.", text=wording)
            seen.add(wording)
    return None


def _fault_of_options(declaration: Declaration) -> Text | None:
    if not declaration.right:
        return say("It has no right option. List at least one under `right`.")
    options = declaration.right + declaration.wrong
    if len(options) > MAX_OPTIONS:
        return say("It may have %(most)s options at most.", most=MAX_OPTIONS)
    right_wordings = {comparable(option.fr) for option in declaration.right}
    for option in declaration.wrong:
        if comparable(option.fr) in right_wordings:
            return say("The option “%(text)s” is both right and wrong.", text=option)
    return _fault_of_wordings(options)


def _fault_of_rubric(declaration: Declaration) -> Text | None:
    items = declaration.rubric
    if len(items) > MAX_ITEMS:
        return say("Its rubric may have %(most)s items at most.", most=MAX_ITEMS)
    own_points = [item.points for item in items if item.points is not None]
    total = math.fsum(own_points)
    takes_all = math.isclose(total, declaration.points)
    numbers = {"total": f"{total:g}", "points": f"{declaration.points:g}"}
    if own_points and len(own_points) == len(items) and not takes_all:
        return say("The points of its rubric add up to %(total)s, and the question is worth %(points)s.", **numbers)
    if 0 < len(own_points) < len(items) and (takes_all or total > declaration.points):
        return say(
            "The items that have points take %(total)s of its %(points)s, which leaves none for the others.", **numbers
        )
    return _fault_of_wordings([item.text for item in items])


def _fault_of_against(exercise: Exercise, declaration: Declaration) -> Text | None:
    if not 0 < len(declaration.against) <= MAX_AGAINST:
        return say("`against` must list from 1 to %(most)s attempts for the tests to catch.", most=MAX_AGAINST)
    seen_files = set()
    for name in declaration.against:
        attempt = attempt_named(exercise, name)
        if attempt is None:
            known = ", ".join(f"`{other.name}`" for other in exercise.attempts)
            if not known:
                return say("There is no attempt `%(name)s`. Put it in the folder `attempts`.", name=name)
            return say("There is no attempt `%(name)s`. The attempts are: %(known)s.", name=name, known=known)
        if attempt.file in seen_files:
            return say("“%(text)s” is listed twice.", text=name)
        seen_files.add(attempt.file)
    return None
