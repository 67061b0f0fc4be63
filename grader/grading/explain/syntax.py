"""Explains why Python cannot read a program, from Python's own message and the line that it points at."""

import keyword
import re
from dataclasses import replace

from grader.grading.explain import causes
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
# The words that stand for an operator in mathematics or in pseudocode.
_OPERATOR_WORDS = {"x": "*", "X": "*", "mod": "%", "div": "//", "et": "and", "ou": "or"}
_INVALID_CHARACTER = re.compile(
    r"invalid (?:non-printable )?character (?:'(?P<character>.)' \()?(?P<code_point>U\+\w+)"
)

# These match the student's line.
_STRING_OR_COMMENT = re.compile(r"""(['"]).*?\1|#.*""")
_BLOCK_KEYWORD = re.compile(r"\s*(if|elif|else|for|while|def|class|try|except|finally|with)\b")
_FOREIGN_OPERATOR = re.compile(r"=[<>]|<>|&&|\|\||\+\+\s*$")
_WORD_BETWEEN_VALUES = re.compile(r"(\w+|[)\]])\s+(?=(\w+)\s+(\w+|\())")
_TIMES_BETWEEN_NUMBERS = re.compile(r"\b[1-9]\d*[xX]\d")
_SAME_QUOTE_IN_BRACES = re.compile(r"""\b[fF](['"])(?:(?!\1).)*\{(?:(?!\1)[^}])*\1.*\}""")
_ASSIGNED_WORD = re.compile(r"\s*(\w+)\s*=(?!=)")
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
        or _wrong_indentation(message, source_line, context.source)
        or _wrong_f_string(message, source_line)
        or _not_python(message, code)
        or _mathematics(message, code)
        or _left_open(message)
        or _wrong_statement(message, code, error.column)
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


def _wrong_indentation(message: str, source_line: str, source: str) -> Explanation | None:
    has_tab = source_line.lstrip(" ").startswith("\t") and "\n " in source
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


def _wrong_f_string(message: str, source_line: str) -> Explanation | None:
    if not message.startswith("f-string"):
        return None
    # From Python 3.12 on these quotes are allowed, and the messages are others.
    if re.match("f-string: (unmatched|expecting '}')", message) and _SAME_QUOTE_IN_BRACES.search(source_line):
        text = say("Between the braces of an f-string, use other quotes than those around it: `f\"{d['key']}\"`.")
        return Explanation("f_string_quotes", text)
    return Explanation("f_string", say("Python cannot read the braces `{...}` of an f-string on this line."))


def _mathematics(message: str, code: str) -> Explanation | None:
    """Recognise what is written as on paper."""
    if "leading zeros" in message and re.search(r"\d,0\d", code):
        return Explanation("decimal_comma_and_zero", causes.decimal_comma())
    if not re.match("invalid (syntax|decimal literal)|expected ':'", message):
        return None
    words = ["x"] if _TIMES_BETWEEN_NUMBERS.search(code) else []
    for before, word, after in _WORD_BETWEEN_VALUES.findall(code):
        if word in _OPERATOR_WORDS and not _is_keyword(before) and not _is_keyword(after):
            words.append(word)
    if not words:
        return None
    text = say(
        "In Python, this `%(word)s` is written `%(operator)s`.", word=words[0], operator=_OPERATOR_WORDS[words[0]]
    )
    return Explanation("operator_word", text)


def _is_keyword(word: str) -> bool:
    return keyword.iskeyword(word) or word in ("print", "case", "match")


def _not_python(message: str, code: str) -> Explanation | None:
    """Recognise what was copied from the console or the starter code, and the habits of other languages."""
    if code.lstrip().startswith(">>>"):
        return Explanation("console_prompt", say("`>>>` is the console's prompt, not code: remove it."))
    if "cannot assign to ellipsis" in message or ("invalid syntax" in message and "..." in code):
        return Explanation("hole_in_syntax", say("This line still has `...`: replace it with your own code."))
    if (assigned := _ASSIGNED_WORD.match(code)) and keyword.iskeyword(assigned[1]):
        text = say("`%(word)s` is one of Python's own words, and cannot name a variable.", word=assigned[1])
        return Explanation("keyword_as_name", text)
    if re.match(r"\s*else\s+if\b", code):
        return Explanation("else_if", say("In Python, “else if” is written `elif`."))
    if re.match(r"\s*else\s+[^:\s].*:$", code):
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
    if match := re.match(r"closing parenthesis '(.)' does not match opening parenthesis '(.)'", message):
        text = say("This `%(closing)s` comes while a `%(opening)s` is still open.", closing=match[1], opening=match[2])
        return Explanation("brackets_crossed", text)
    if match := re.match(r"unmatched '(.)'", message):
        text = say("This `%(bracket)s` matches no opening bracket.", bracket=match[1])
        return Explanation("bracket_unmatched", text)
    if message.startswith("unterminated"):
        text = say("A string is never closed. If it holds an apostrophe, put it between double quotes.")
        return Explanation("string_open", text)
    return None


def _wrong_statement(message: str, code: str, column: int | None) -> Explanation:
    block = _BLOCK_KEYWORD.match(code)
    goes_on_below = sum(map(code.count, "([{")) > sum(map(code.count, ")]}")) or code.endswith("\\")
    if block and not code.endswith(":") and not goes_on_below and ("expected ':'" in message or ":" not in code):
        text = say("A line that starts with `%(word)s` must end with `:`.", word=block[1])
        return Explanation("colon_missing", text)
    if block and block[1] in ("else", "elif") and message == "invalid syntax" and column == block.start(1) + 1:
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
    return Explanation("syntax", say("Python cannot read this line."))
