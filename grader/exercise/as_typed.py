"""Keeps as they were typed the signs of Python and of prices that Markdown would take for its own.

A teacher writes `Hello <name>`, `2*x*y`, `__init__` or `3$` outside backticks, and means neither a tag, nor
emphasis, nor a formula. Each rule below gives such signs back as plain text, before Markdown's own rule sees them.
"""

import re
from collections.abc import Callable
from typing import Any

import nh3
from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor

# The elements that a page cannot show. Their tags are removed.
UNSHOWN_ELEMENTS = frozenset("audio button embed form iframe object script style svg video".split())
_ELEMENTS = nh3.ALLOWED_TAGS | UNSHOWN_ELEMENTS | set("big font label main math section tfoot".split())
NEVER_CLOSED = {"br", "col", "hr", "img", "wbr"}
# HTML lets an author leave these open.
MAY_STAY_OPEN = {"dd", "dt", "li", "p", "tbody", "td", "th", "thead", "tr"}
_ATTRIBUTE_WITH_VALUE = r"""\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'=<>]+)"""
_ATTRIBUTE = rf"(?:{_ATTRIBUTE_WITH_VALUE}|\s+(?:allowfullscreen|checked|controls|hidden|markdown|open|reversed))"
_WELL_FORMED_TAG = re.compile(rf"</?[a-zA-Z][a-zA-Z0-9-]*(?P<attributes>{_ATTRIBUTE}*)\s*/?>")
_START_OF_TAG = r"(?P<signs><)(?P<slash>/?)(?P<name>[a-zA-Z][\w-]*)"

_COMMON_TYPES: tuple[type, ...] = (type, int, float, list, dict, set, property, type(iter("")), type(re))
_SPECIAL_NAMES = {
    *(name for kind in _COMMON_TYPES for name in dir(kind)),
    *("__all__", "__enter__", "__exit__", "__file__", "__future__", "__getattr__", "__main__", "__missing__"),
    *("__del__", "__iadd__", "__import__", "__matmul__", "__post_init__", "__pycache__", "__slots__"),
}
_STARS_BETWEEN_OPERANDS = r"(?:(?<=[^\W_])|(?<=[)\]]))(?P<signs>\*{1,2})(?=[^\W_]|[(\[]|-\w)"
_QUOTED_STARS = r"""(?P<signs>(?P<quote>['"])\*+ ?(?P=quote)(?:\*(?=[\w(]))?)"""
_DOLLARS_OF_A_FORMULA = r"(?<![\\$])(?P<signs>\$)(?![\s$])(?P<formula>(?:\\.|[^\\$])+?)(?<!\s)\$"

Match = re.Match[str]


class _Literal(InlineProcessor):
    """Turns the group `signs` of a pattern into plain text, wherever `is_literal` says so."""

    def __init__(self, pattern: str, is_literal: Callable[[Match], bool] = lambda _match: True) -> None:
        super().__init__(pattern)
        self._is_literal = is_literal

    def handleMatch(self, match: Match, _text: str) -> Any:  # type: ignore[override]
        if not self._is_literal(match):
            return None, None, None
        return match["signs"], *match.span("signs")


class AsTyped(Extension):
    """The rules for one text, `source`, which is needed whole to tell whether a tag is ever closed."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self._closed_elements = {name.lower() for name in re.findall(r"</(\w+)\s*>", source)}
        self._elements_with_attributes = {
            name.lower() for name in re.findall(rf"<(\w+){_ATTRIBUTE_WITH_VALUE}", source)
        }

    def extendMarkdown(self, md: Markdown) -> None:
        md.block_level_elements = [name for name in md.block_level_elements if self._may_start_block(name)]
        # Markdown tries the highest priority first: code is 190, formulas 189.9, tags 90, emoji 75, keys 70, stars 60.
        md.inlinePatterns.register(_Literal(_DOLLARS_OF_A_FORMULA, _is_a_price), "price", 189.95)
        md.inlinePatterns.register(
            _Literal(r"\b(?P<signs>[A-Z]:\\[\w\\*.-]+)"), "windows-path", 181
        )  # Escapes are 180.
        md.inlinePatterns.register(_Literal(_START_OF_TAG, self._is_no_tag), "no-tag", 95)
        md.inlinePatterns.register(_Literal(r"(?<=[\w\[])(?P<signs>:[\w+-]+:)(?=[\w\]-])"), "slice", 76)
        md.inlinePatterns.register(_Literal(r"(?<=\w)(?P<signs>\+\+)(?=[\s,;.)]|$)", _is_no_key), "increment", 71)
        md.inlinePatterns.register(_Literal(r"(?<!\w)(?P<signs>__\w+?__)(?!\w)", _is_special_name), "special", 66)
        md.inlinePatterns.register(_Literal(_STARS_BETWEEN_OPERANDS, _is_an_operator), "operator", 65)
        md.inlinePatterns.register(_Literal(_QUOTED_STARS), "quoted-star", 67)
        md.inlinePatterns.register(_Literal(r"(?P<signs>\(\*{1,2}\))"), "named-operator", 68)

    def _may_start_block(self, name: str) -> bool:
        """Say whether a line that starts with this tag is HTML. `<output>`, say, is more likely a placeholder."""
        return name in nh3.ALLOWED_TAGS or name in self._closed_elements

    def _is_no_tag(self, match: Match) -> bool:
        """Say whether a `<` is a sign of the text: it starts neither an element of HTML nor a well-formed tag."""
        name = match["name"].lower()
        tag = _WELL_FORMED_TAG.match(match.string, match.start())
        if not tag:
            return True
        if name not in _ELEMENTS:
            return not (name in self._elements_with_attributes and "svg" in self._closed_elements)
        if match["slash"] or tag["attributes"] or name in NEVER_CLOSED or name in self._closed_elements:
            return False
        is_in_list_or_table = bool(self._closed_elements & {"dl", "ol", "table", "ul"})
        return not (name in MAY_STAY_OPEN and is_in_list_or_table)


def _is_a_price(match: Match) -> bool:
    """Say whether the `$` that would open a formula goes with a number, as in `3$` or `$3-$5`."""
    before, formula, after = match.string[: match.start()], match["formula"], match.string[match.end() :]
    if formula[0] in "^_" or "\\" in formula:
        return False
    follows_number = before[-1:].isdigit() or (before.rstrip()[-1:].isdigit() and formula[0] in ",.;:)!?/")
    precedes_numbers = formula[0].isdigit() and after[:1].isdigit()
    return follows_number or precedes_numbers


def _is_no_key(match: Match) -> bool:
    """Say whether `++` closes no key of the keyboard, such as `++ctrl+c++`."""
    return not re.search(r"\+\+[\w+-]+$", match.string[: match.start()])


def _is_special_name(match: Match) -> bool:
    return match["signs"] in _SPECIAL_NAMES


def _is_an_operator(match: Match) -> bool:
    """Say whether stars between two operands multiply them, rather than start or end emphasis within a word."""
    stars = re.escape(match["signs"])
    before, after = match.string[: match.start()], match.string[match.end() :]
    opens_words = rf"(?<![\w*)\]]){stars}[^\W\d_][\w '’-]*$"
    opens_within_word = rf"[^\W\d_]{{2}}{stars}[^\W\d_]+$"
    is_open = re.search(opens_words, before) or re.search(opens_within_word, before)
    if is_open and not re.match(r"[^\s*]*\*", after):
        return False  # They end emphasis, as in `**L**ast`.
    is_in_long_word = re.search(r"[^\W\d_]{2}$", before) and re.match(r"[^\W\d_]+\*\*(?!\*)", after)
    return not (match["signs"] == "**" and is_in_long_word)
