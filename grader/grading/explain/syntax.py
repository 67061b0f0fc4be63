"""Why Python cannot read a program."""

import re
from collections.abc import Iterator

from grader.grading.explain.context import Context
from grader.grading.report import Explanation
from grader.i18n import Text, say
from grader.sandbox.protocol import Error

_TO_TYPE = {
    **dict.fromkeys("“”„«»″", '"'),
    **dict.fromkeys("‘’‚′´", "'"),
    **dict.fromkeys("–—−‐‑", "-"),
    **dict.fromkeys("×⋅∗", "*"),
    **{power: f"**{digit}" for digit, power in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{"÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "…": "...", "←": "=", "→": "->", "√": "math.sqrt"},
    **{"（": "(", "）": ")", "，": ",", "：": ":"},
}
_BLOCK = re.compile(r"\s*(if|elif|else|for|while|def|class|try|except|finally|with)\b")


def explain(error: Error, line: int | None, context: Context) -> Explanation:
    rule, text = next(_rules(error.message, context.source_line(line)))
    return Explanation(rule, text, line)


def _rules(message: str, code: str) -> Iterator[tuple[str, Text]]:
    """Every rule that applies, the most precise first."""
    # Without strings and comments, so that only code is looked at.
    bare = re.sub(r"""(['"]).*?\1|#.*""", "", code).rstrip()
    if found := re.match(r"invalid (?:non-printable )?character (?:'(.)' \()?(U\+\w+)", message):
        character = found[1] or found[2]
        if character in _TO_TYPE:
            yield (
                "typography",
                say(
                    "Python does not know the character `%(character)s`, which comes from a word processor. "
                    "Type `%(instead)s` instead.",
                    character=character,
                    instead=_TO_TYPE[character],
                ),
            )
        yield ("odd_character", say("The character `%(character)s` cannot be used in code.", character=character))
    if "null bytes" in message:
        yield "not_text", say("This file is not UTF-8 text: save it as UTF-8, as a `.py` file.")
    if "tabs and spaces" in message or ("indent" in message and re.match(r" *\t", code) and "expected" not in message):
        yield (
            "tabs_and_spaces",
            say("The indentation mixes tabs and spaces, which only look alike. Indent with spaces only."),
        )
    if message.startswith("expected an indented block"):
        yield "indent_missing", say("After a line that ends in `:`, the next line must be indented further.")
    if message.startswith("unexpected indent"):
        yield ("indent_unexpected", say("This line is indented further than the one before, which opens no block."))
    if message.startswith("unindent"):
        yield ("indent_uneven", say("This line lines up with none of the blocks above it. Use 4 spaces a level."))
    if bare.lstrip().startswith(">>>"):
        yield "console_prompt", say("`>>>` is the console's prompt, not code: remove it.")
    if "cannot assign to ellipsis" in message or ("invalid syntax" in message and "..." in bare):
        yield "hole_in_syntax", say("This line still has `...`: replace it with your own code.")
    if re.match(r"\s*else\s+if\b", bare):
        yield "else_if", say("In Python, “else if” is written `elif`.")
    if re.match(r"\s*else\s+[^:\s]", bare):
        yield "else_condition", say("`else` takes no condition. Write `elif` for a further test.")
    if re.search(r"=[<>]|<>|&&|\|\||\+\+\s*$", bare):
        yield ("foreign_operator", say("Python's operators are written `<=`, `>=`, `!=`, `and`, `or` and `+= 1`."))
    is_test = re.match(r"\s*(if|elif|while)\b[^:]*(?<![=!<>:])=(?!=)", re.sub(r"\w\([^()]*\)", "", bare))
    if is_test or ("'=='" in message and re.match(r"\s*(if|elif|while|return|assert)\b", bare)):
        yield "assignment_in_test", say("`=` stores a value. To compare two values, write `==`.")
    if found := re.match(r"'(.)' was never closed", message):
        yield "bracket_open", say("The `%(bracket)s` opened on this line is never closed.", bracket=found[1])
    if found := re.match(r"(?:unmatched|closing parenthesis) '(.)'", message):
        yield "bracket_unmatched", say("This `%(bracket)s` matches no opening bracket.", bracket=found[1])
    if message.startswith("unterminated"):
        yield ("string_open", say("A string is never closed. If it holds an apostrophe, put it between double quotes."))
    if (found := _BLOCK.match(bare)) and ("expected ':'" in message or ":" not in bare):
        yield "colon_missing", say("A line that starts with `%(word)s` must end with `:`.", word=found[1])
    if re.match(r"\s*(else|elif)\b", bare) and message == "invalid syntax":
        yield ("else_alone", say("`else` and `elif` must line up with their `if`, and come just after its block."))
    if "call to 'print'" in message:
        yield "print_brackets", say("`print` needs brackets: write `print(x)`.")
    if found := re.match(r"'(\w+)' (?:outside|not properly in)", message):
        yield (
            "outside_block",
            say("This `%(word)s` is outside its function or loop. Check its indentation.", word=found[1]),
        )
    if "forgot a comma" in message or "invalid decimal literal" in message:
        yield (
            "separator_missing",
            say("Two values stand side by side: a comma or an operator such as `*` is missing."),
        )
    if "cannot assign to" in message:
        yield ("assignment_target", say("On the left of `=` there must be a variable, an element or an attribute."))
    yield "syntax", say("Python cannot read this line. The slip may also be at the end of the line before.")
