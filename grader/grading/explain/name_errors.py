"""Explains a name or an attribute that Python cannot find."""

import re
import sys

from grader.grading.explain import own_files, type_errors
from grader.grading.explain.context import Context
from grader.grading.report import Explanation
from grader.grading.wording import short
from grader.i18n import say
from grader.sandbox.protocol import Error

_LIST_METHODS = ("append", "extend", "insert", "pop", "remove", "sort", "reverse")
_POPULAR_PACKAGES = ("numpy", "matplotlib", "pandas", "PIL")
# The names under which lessons import a module, with the line that does it.
_USUAL_IMPORTS = {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
    "pyplot": "from matplotlib import pyplot",
    "Image": "from PIL import Image",
    "ImageDraw": "from PIL import ImageDraw",
}
# Only the turtle has functions of the first names. A student may well have meant the others as their own.
_TURTLE_NAMES = (
    "forward backward fd bk penup pendown pensize pencolor fillcolor begin_fill end_fill setheading hideturtle "
    "showturtle bgcolor colormode exitonclick Turtle Screen"
).split()
_COMMON_TURTLE_NAMES = (
    "back left right lt rt up down pu pd goto setx sety setpos home circle dot stamp write color width speed shape "
    "tracer setup reset clear done mainloop"
).split()
_IMPORT_OF_TURTLE = re.compile(r"^import turtle\b(?: as (\w+))?", re.MULTILINE)
_MODULE_IN_MESSAGE = re.compile(r"module '([\w.]+)' has no attribute")
# The names that beginners often use without importing them, by module.
_OFTEN_NOT_IMPORTED = {
    "random": ("choice", "randint", "randrange", "shuffle", "uniform"),
    "math": ("ceil", "floor", "pi", "sqrt", "cos", "sin", "exp", "log"),
    "collections": ("Counter", "OrderedDict", "defaultdict", "deque", "namedtuple"),
    "copy": ("deepcopy",),
}


def unknown_name(error: Error, code: str, context: Context) -> Explanation | None:
    """Explain a NameError that the line `code` raised."""
    name = error.name
    if not name:
        return None
    if "local variable" in error.message or "free variable" in error.message:
        return _unset_variable(error)
    if explanation := own_files.not_imported(error, context):
        return explanation
    if name in context.key.reference_program.required_names and error.role == "called" and not error.suggestion:
        text = say("This line calls `%(name)s`, which your program must define too.", name=name)
        return Explanation("function_needed", text)
    if explanation := _defined_elsewhere(error) or _not_imported(error, code) or _of_turtle(error, context):
        return explanation
    if error.suggestion:
        return _misspelt(error)
    if error.role == "called":
        return Explanation("function_unknown", say("No function named `%(name)s` is defined.", name=name))
    text = say("`%(name)s` is not defined here: no variable or parameter has this name.", name=name)
    return Explanation("name_unknown", text)


def _misspelt(error: Error) -> Explanation:
    text = say(
        "`%(name)s` is not defined. Did you mean `%(suggestion)s`?", name=error.name, suggestion=error.suggestion
    )
    return Explanation("name_misspelt", text)


def _defined_elsewhere(error: Error) -> Explanation | None:
    name = error.name
    match error.role:
        case "attribute":
            text = say("`%(name)s` belongs to the object: write `self.%(name)s`.", name=name)
        case "local" | "nested":
            text = say(
                "`%(name)s` is not defined here. The one in `%(function)s` exists only inside that function.",
                name=name,
                function=error.owner,
            )
        case "later":
            text = say("`%(name)s` has no value yet: the line that gives it one has not run.", name=name)
        case _:
            return None
    return Explanation(f"name_{error.role}", text)


def _not_imported(error: Error, code: str) -> Explanation | None:
    name = error.name
    is_module = name in sys.stdlib_module_names or name in _POPULAR_PACKAGES
    if is_module and f"{name}." in code and not _is_used_as_data(name, code):
        return Explanation("import_missing", say("`%(name)s` is a module: write `import %(name)s` first.", name=name))
    if name in _USUAL_IMPORTS and f"{name}." in code and not error.suggestion:
        text = say("`%(name)s` must be imported: write `%(line)s` first.", name=name, line=_USUAL_IMPORTS[name])
        return Explanation("import_as_missing", text)
    if name == "random" and error.role == "called":
        return _import_from("random", name)
    for module, members in _OFTEN_NOT_IMPORTED.items():
        is_used_as_it_should = error.role == "called" or name == "pi" or name[0].isupper()
        if name in members and is_used_as_it_should:
            return _import_from(module, name)
    return None


def _of_turtle(error: Error, context: Context) -> Explanation | None:
    """Explain the call of a function of the turtle that was not imported, or not under that name."""
    name = error.name
    is_about_turtle = "turtle" in context.source or "turtle" in context.key.reference_program.source
    is_turtles = name in _TURTLE_NAMES or (is_about_turtle and name in _COMMON_TURTLE_NAMES)
    if error.role != "called" or not is_turtles or (error.suggestion and name not in _TURTLE_NAMES):
        return None
    if imported := _IMPORT_OF_TURTLE.search(context.source):
        module = short(imported[1] or "turtle")
        text = say("`%(name)s` belongs to the module: write `%(module)s.%(name)s`.", name=name, module=module)
        return Explanation("module_prefix_missing", text)
    return _import_from("turtle", name)


def _is_used_as_data(name: str, code: str) -> bool:
    """Say whether a name such as `queue` or `string` is followed by a method of a list or of a text."""
    member = code.partition(f"{name}.")[2].partition("(")[0]
    return member != "copy" and any(hasattr(kind, member) for kind in (list, str, dict))


def _import_from(module: str, name: str) -> Explanation:
    text = say("`%(name)s` must be imported: write `from %(module)s import %(name)s` first.", name=name, module=module)
    return Explanation("import_from_missing", text)


def _unset_variable(error: Error) -> Explanation:
    name = error.name
    match error.role:
        case "loop_variable":
            text = say("`%(name)s` has no value: only a `for` loop sets it, and that has made no turn.", name=name)
            return Explanation("loop_variable_unset", text)
        case "hides_function":
            text = say(
                "This function has a variable `%(name)s`, which hides the function of that name. Rename the variable.",
                name=name,
            )
            return Explanation("local_hides_function", text)
        case "hides_variable":
            text = say(
                "This function assigns to `%(name)s`, which makes it a variable of its own, with no value yet. "
                "It is not the `%(name)s` of the rest of the program.",
                name=name,
            )
            return Explanation("local_hides_variable", text)
    if error.suggestion:
        return _misspelt(error)
    text = say("`%(name)s` is read before it has a value: no line that sets it has run in this call.", name=name)
    return Explanation("not_yet_set", text)


def unknown_attribute(error: Error) -> Explanation | None:
    """Explain an AttributeError."""
    if not error.name:
        return None
    if error.owner in ("tuple", "str") and error.name in _LIST_METHODS:
        return type_errors.immutable(error.owner)
    if error.owner in ("builtin_function_or_method", "function", "method") and error.expression:
        text = say(
            "`%(function)s` is a function that was not called, so it has no `.%(name)s`.",
            function=short(error.expression),
            name=error.name,
        )
        return Explanation("attribute_of_function", text)
    if error.owner == "module":
        named = _MODULE_IN_MESSAGE.match(error.message)  # The line may know it by another name, after `import … as`.
        module = short(named[1]) if named else error.expression or "?"
        text = say("The module `%(module)s` has no `%(name)s` here.", module=module, name=error.name)
        rule = "module_member_unknown"
    else:
        text = say(
            "What stands before `.%(name)s` is of type `%(type)s`, which has no `%(name)s`.",
            type=error.owner,
            name=error.name,
        )
        rule = "attribute_unknown"
    if not error.suggestion:
        return Explanation(rule, text)
    question = say("%(what)s Did you mean `%(suggestion)s`?", what=text, suggestion=error.suggestion)
    return Explanation("attribute_misspelt", question)
