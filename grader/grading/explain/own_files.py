"""Explains a name that was sought in vain in one of the program's own files."""

import re

from grader.grading.explain.context import Context
from grader.grading.report import Explanation
from grader.grading.wording import short, then
from grader.i18n import say
from grader.sandbox.protocol import Error

_ABSENT_ATTRIBUTE = re.compile(
    r"(?:partially initialized )?module '(?P<module>\w+)'.* has no attribute '(?P<name>\w+)'"
)
_FAILED_IMPORT = re.compile(
    r"cannot import name '(?P<name>\w+)' from (?:partially initialized module )?'(?P<module>\w+)'"
)


def _absent_name(error: Error, context: Context) -> tuple[str, str] | None:
    """Return the file in which a name was not found, and that name, if this is what `error` is about."""
    pattern = {"AttributeError": _ABSENT_ATTRIBUTE, "ImportError": _FAILED_IMPORT}.get(error.kind)
    sought = pattern and pattern.match(error.message)
    if not sought or len(context.files) == 1 or all(file.module != sought["module"] for file in context.files):
        return None
    return sought["module"] + ".py", short(sought["name"])


def explain(error: Error, context: Context) -> Explanation | None:
    if not (absent := _absent_name(error, context)):
        return None
    file, name = absent
    if "partially initialized" in error.message:
        text = say(
            "`%(name)s` does not exist yet: `%(file)s` is still being loaded, since two files import each other. "
            "Move this import into the function that needs it.",
            name=name,
            file=file,
        )
        return Explanation("circular_import", text)
    text = say("`%(file)s` does not define `%(name)s`.", file=file, name=name)
    if error.suggestion:
        text = then(text, say("It has `%(name)s`: check the spelling.", name=short(error.suggestion)))
    return Explanation("absent_from_file", text)


def not_imported(error: Error, context: Context) -> Explanation | None:
    """Explain a NameError on one of the program's files, or on a name that another file defines."""
    if len(context.files) == 1 or error.role not in ("", "called"):
        return None
    name = error.name
    if any(file.module == name for file in context.files[1:]):
        return Explanation("import_missing", say("`%(name)s` is a module: write `import %(name)s` first.", name=name))
    definition = rf"^((def|class) +{re.escape(name)}\b|{re.escape(name)} *=)"
    for file in context.files[1:]:
        if re.search(definition, file.text, re.MULTILINE) and not error.suggestion:
            text = say(
                "`%(name)s` must be imported: write `from %(module)s import %(name)s` first.",
                name=name,
                module=file.module,
            )
            return Explanation("import_from_missing", text)
    return None
