"""Explains why Python cannot read a program, from Python's own message and the line that it points at."""

import re
from dataclasses import replace

from grader.grading.explain.context import Context
from grader.grading.report import Explanation
from grader.i18n import say
from grader.sandbox.protocol import Error

# The characters that come from a word processor, and what to type in their place.
_PLAIN_SPELLINGS = {
    **dict.fromkeys("“”„«»″", '"'),
    **dict.fromkeys("‘’‚′´", "'"),
    **dict.fromkeys("–—−‐‑", "-"),
    **dict.fromkeys("×⋅∗", "*"),
    **{power: f"**{digit}" for digit, power in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{"÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "…": "...", "←": "=", "→": "->", "√": "math.sqrt"},
    **{"（": "(", "）": ")", "，": ",", "：": ":"},
}
_INVALID_CHARACTER = re.compile(
    r"invalid (?:non-printable )?character (?:'(?P<character>.)' \()?(?P<code_point>U\+\w+)"
)

# These match the student's line.
_STRING_OR_COMMENT = re.compile(r"""(['"]).*?\1|#.*""")
_BLOCK_KEYWORD = re.compile(r"\s*(if|elif|else|for|while|def|class|try|except|finally|with)\b")
_FOREIGN_OPERATOR = re.compile(r"=[<>]|<>|&&|\|\||\+\+\s*$")
_CALL_ARGUMENTS = re.compile(r"\w\([^()]*\)")
_TEST_WITH_SINGLE_EQUALS = re.compile(r"\s*(if|elif|while)\b[^:]*(?<![=!<>:])=(?!=)")
_KEYWORD_BEFORE_TEST = re.compile(r"\s*(if|elif|while|return|assert)\b")


def explain(error: Error, line: int | None, context: Context) -> Explanation:
    """Explain a syntax error. The last step always gives an answer, if only a general one."""
    message = error.message
    source_line = context.source_line(line)
    code = _STRING_OR_COMMENT.sub("", source_line).rstrip()
    explanation = (
        _wrong_character(message)
        or _wrong_indentation(message, source_line)
        or _not_python(message, code)
        or _left_open(message)
        or _wrong_statement(message, code)
    )
    return replace(explanation, line=line)


def _wrong_character(message: str) -> Explanation | None:
    if match := _INVALID_CHARACTER.match(message):
        character = match["character"] or match["code_point"]
        if character in _PLAIN_SPELLINGS:
            text = say(
                "Python does not know the character `%(character)s`, which comes from a word processor. "
                "Type `%(instead)s` instead.",
                character=character,
                instead=_PLAIN_SPELLINGS[character],
            )
            return Explanation("typography", text)
        text = say("The character `%(character)s` cannot be used in code.", character=character)
        return Explanation("odd_character", text)
    if "null bytes" in message:
        return Explanation("not_text", say("This file is not UTF-8 text: save it as UTF-8, as a `.py` file."))
    return None


def _wrong_indentation(message: str, source_line: str) -> Explanation | None:
    has_tab = source_line.lstrip(" ").startswith("\t")
    is_misaligned = "indent" in message and "expected" not in message
    if "tabs and spaces" in message or (has_tab and is_misaligned):
        text = say("The indentation mixes tabs and spaces, which only look alike. Indent with spaces only.")
        return Explanation("tabs_and_spaces", text)
    if message.startswith("expected an indented block"):
        text = say("After a line that ends in `:`, the next line must be indented further.")
        return Explanation("indent_missing", text)
    if message.startswith("unexpected indent"):
        text = say("This line is indented further than the one before, which opens no block.")
        return Explanation("indent_unexpected", text)
    if message.startswith("unindent"):
        text = say("This line lines up with none of the blocks above it. Use 4 spaces a level.")
        return Explanation("indent_uneven", text)
    return None


def _not_python(message: str, code: str) -> Explanation | None:
    """Recognise what was copied from the console or the starter code, and the habits of other languages."""
    if code.lstrip().startswith(">>>"):
        return Explanation("console_prompt", say("`>>>` is the console's prompt, not code: remove it."))
    if "cannot assign to ellipsis" in message or ("invalid syntax" in message and "..." in code):
        return Explanation("hole_in_syntax", say("This line still has `...`: replace it with your own code."))
    if re.match(r"\s*else\s+if\b", code):
        return Explanation("else_if", say("In Python, “else if” is written `elif`."))
    if re.match(r"\s*else\s+[^:\s]", code):
        return Explanation("else_condition", say("`else` takes no condition. Write `elif` for a further test."))
    if _FOREIGN_OPERATOR.search(code):
        text = say("Python's operators are written `<=`, `>=`, `!=`, `and`, `or` and `+= 1`.")
        return Explanation("foreign_operator", text)
    if _compares_with_single_equals(message, code):
        return Explanation("assignment_in_test", say("`=` stores a value. To compare two values, write `==`."))
    return None


def _compares_with_single_equals(message: str, code: str) -> bool:
    outside_calls = _CALL_ARGUMENTS.sub("", code)  # In a call, `=` rightly names an argument.
    if _TEST_WITH_SINGLE_EQUALS.match(outside_calls):
        return True
    return "'=='" in message and _KEYWORD_BEFORE_TEST.match(code) is not None


def _left_open(message: str) -> Explanation | None:
    """Recognise a bracket or a quote that has no partner."""
    if match := re.match(r"'(.)' was never closed", message):
        text = say("The `%(bracket)s` opened on this line is never closed.", bracket=match[1])
        return Explanation("bracket_open", text)
    if match := re.match(r"(?:unmatched|closing parenthesis) '(.)'", message):
        text = say("This `%(bracket)s` matches no opening bracket.", bracket=match[1])
        return Explanation("bracket_unmatched", text)
    if message.startswith("unterminated"):
        text = say("A string is never closed. If it holds an apostrophe, put it between double quotes.")
        return Explanation("string_open", text)
    return None


def _wrong_statement(message: str, code: str) -> Explanation:
    keyword = _BLOCK_KEYWORD.match(code)
    if keyword and ("expected ':'" in message or ":" not in code):
        text = say("A line that starts with `%(word)s` must end with `:`.", word=keyword[1])
        return Explanation("colon_missing", text)
    if keyword and keyword[1] in ("else", "elif") and message == "invalid syntax":
        text = say("`else` and `elif` must line up with their `if`, and come just after its block.")
        return Explanation("else_alone", text)
    if "call to 'print'" in message:
        return Explanation("print_brackets", say("`print` needs brackets: write `print(x)`."))
    if match := re.match(r"'(\w+)' (?:outside|not properly in)", message):
        text = say("This `%(word)s` is outside its function or loop. Check its indentation.", word=match[1])
        return Explanation("outside_block", text)
    if "forgot a comma" in message or "invalid decimal literal" in message:
        text = say("Two values stand side by side: a comma or an operator such as `*` is missing.")
        return Explanation("separator_missing", text)
    if "cannot assign to" in message:
        text = say("On the left of `=` there must be a variable, an element or an attribute.")
        return Explanation("assignment_target", text)
    text = say("Python cannot read this line. The slip may also be at the end of the line before.")
    return Explanation("syntax", text)
