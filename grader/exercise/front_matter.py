"""Reads the YAML at the top of a prompt. A mistake is told by its line, in our own words and not in a library's."""

import datetime
import difflib
import re
from collections.abc import Iterator, Sequence
from typing import Any

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from grader.exercise.problems import Place, Problem
from grader.exercise.settings import Level, LimitSettings, Settings
from grader.i18n import Text, say

FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^---[ \t]*$\n?", re.DOTALL | re.MULTILINE)
FILE = "prompt.md"

_MAX_QUOTED = 80
# In a list, YAML gives a meaning of its own to most of Python's operators.
_BARE_OPERATOR = re.compile(r"(?:^\s*-\s|[\[,:])\s*([-+*/%&|^<>=!@]{1,2})\s*(?=[,\]]|$)")
_NON_BREAKING_SPACE = re.compile("[\u00a0\u202f]")
_TEXT_SETTINGS = ("author", "license", "source", "tags")
_NUMBER_TAGS = ("tag:yaml.org,2002:int", "tag:yaml.org,2002:float")
_DAY = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)")
_LINE_OF_A_RULE = re.compile(r"^(bans|requires|imports|modules|limits|attempts|hide_preamble) ?:", re.MULTILINE)

# The way to a value: its key, then the keys and the indexes below it.
KeyPath = Sequence[str | int]


class _Loader(yaml.SafeLoader):
    """No setting is a date, so one is kept as the text that was typed. So is a number where a text is expected."""

    def construct_document(self, node: yaml.Node) -> Any:
        for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
            members = value.value if isinstance(value, yaml.SequenceNode) else [value]
            for member in members if key.value in _TEXT_SETTINGS else ():
                if member.tag in _NUMBER_TAGS:  # YAML reads `3.10` as 3.1, and `12:30` as 750.
                    member.tag = "tag:yaml.org,2002:str"
        return super().construct_document(node)

    def construct_scalar(self, node: yaml.ScalarNode | yaml.MappingNode) -> Any:
        """Refuse an escape such as `\\ud800`, which is no character, and which no page could show."""
        text = super().construct_scalar(node)
        if re.search("[\ud800-\udfff]", str(text)):
            raise yaml.MarkedYAMLError(problem_mark=node.start_mark)
        return text

    def date_as_text(self, node: yaml.ScalarNode) -> str:
        day = _DAY.match(node.value)
        if day:
            try:
                datetime.date(*map(int, day.groups()))
            except ValueError as error:
                raise _ImpossibleDateError(problem=node.value, problem_mark=node.start_mark) from error
        return str(node.value)


class _ImpossibleDateError(yaml.MarkedYAMLError):
    """A value has the form of a date, and is no day of the calendar."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", _Loader.date_as_text)


class FrontMatter:
    """The settings of a prompt, and where each was typed. Raises ExerciseError at the first mistake."""

    def __init__(self, prompt: str) -> None:
        block = FRONT_MATTER.match(prompt)
        self._yaml = block[1] if block else ""
        self._lines_above = prompt.count("\n", 0, block.start(1)) if block else 0
        self._root: yaml.Node | None = None
        try:
            self.settings = Settings.model_validate(self._load() or {})
        except ValidationError as error:
            mistake = min(error.errors(), key=lambda details: self.place(*details["loc"]).line or 0)
            raise self.place(*mistake["loc"]).error(self._explain_value(mistake)) from error

    def place(self, *path: str | int) -> Place:
        """Return where a setting is, as in `place("limits", "time")` or `place("bans", 2)`."""
        node = self._node_at(path)
        return self._place_at(node.start_mark.index if node else 0)

    def repeated_keys(self) -> Iterator[Problem]:
        """Warn of each key that is there twice. YAML keeps the last value, and drops the other."""
        for mapping in (self._root, self._node_at(["limits"], wants_value=True)):
            if not isinstance(mapping, yaml.MappingNode):
                continue
            earlier_places: dict[str, Place] = {}
            for key, _value in mapping.value:
                place = self._place_at(key.start_mark.index)
                if key.value in earlier_places:
                    yield place.problem(
                        say(
                            "`%(key)s` is already set on line %(line)s, which is ignored. Put all on one line.",
                            key=key.value,
                            line=earlier_places[key.value].line,
                        )
                    )
                earlier_places[key.value] = place

    def _place_at(self, offset: int) -> Place:
        # YAML may point past the last line, which is the closing `---`.
        offset = min(offset, len(self._yaml.rstrip()))
        return Place(FILE, self._lines_above + self._yaml.count("\n", 0, offset) + 1)

    def _line_at(self, offset: int) -> str:
        return self._yaml.split("\n")[self._yaml.count("\n", 0, min(offset, len(self._yaml.rstrip())))]

    def _load(self) -> Any:
        try:
            loader = _Loader(self._yaml)
            self._root = loader.get_single_node()
            return loader.construct_document(self._root) if self._root else None
        except _ImpossibleDateError as error:
            advice = say(
                "`%(text)s` is no date of the calendar. Correct it, or put it between quotes.", text=error.problem
            )
            raise self._place_at(self._offset_of(error)).error(advice) from error
        except Exception as error:  # PyYAML lets out whatever its conversions raise, as for `!!int x`.
            offset = self._offset_of(error)
            raise self._place_at(offset).error(_explain_unreadable_line(self._line_at(offset))) from error

    def _offset_of(self, error: Exception) -> int:
        """Return where YAML could not go on, or else where it found what was then left open."""
        if isinstance(error, yaml.reader.ReaderError):
            return int(error.position)
        if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
            return 0
        if error.context_mark and re.search("flow (sequence|mapping)|quoted scalar|simple key", error.context or ""):
            return error.context_mark.index
        offset = error.problem_mark.index
        # A line that lacks its `: ` reads as the start of a long text, and YAML stops only at the next key.
        line_start = self._yaml.rfind("\n", 0, offset) + 1
        if "mapping values" in (error.problem or "") and ": " not in self._yaml[:line_start]:
            first_word = re.search(r"^[^#\s]", self._yaml, re.MULTILINE)
            return first_word.start() if first_word else offset
        return offset

    def _node_at(self, path: KeyPath, *, wants_value: bool = False) -> yaml.Node | None:
        """Follow `path` as far as it goes. Return the last key or item that was reached, or that key's value."""
        reached = node = self._root
        for step in path:
            if isinstance(node, yaml.MappingNode):
                pairs = [pair for pair in node.value if pair[0].value == str(step)]
                if not pairs:
                    return None if wants_value else reached
                reached, node = pairs[-1]
            elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
                reached = node = node.value[step]
        return node if wants_value else reached

    def _typed_at(self, path: KeyPath) -> str:
        node = self._node_at(path, wants_value=True)
        typed = self._yaml[node.start_mark.index : node.end_mark.index] if node else ""
        return " ".join(typed.split())[:_MAX_QUOTED]

    def _explain_value(self, mistake: ErrorDetails) -> Text:
        """Say what is wrong with a key or a value that YAML could read."""
        path, kind = mistake["loc"], mistake["type"]
        if not path:
            return _explain_unreadable_line(self._line_at(self._root.start_mark.index if self._root else 0))
        if kind in ("extra_forbidden", "invalid_key"):
            return _explain_unknown_key(str(path[-1])[:_MAX_QUOTED], is_a_limit=len(path) > 1)
        key = ".".join(step for step in path if isinstance(step, str))
        typed = self._typed_at(path)
        if not typed:
            return say("`%(key)s` has no value. Give it one, or remove the line.", key=key)
        if kind == "string_pattern_mismatch" and typed in (">", "|"):  # To YAML, each starts a text of several lines.
            return _quote_operator(typed)
        if kind == "string_pattern_mismatch":
            return _explain_ban(str(mistake["input"])[:_MAX_QUOTED] or typed)
        if kind == "string_type":
            return say(
                'In `%(key)s`, YAML does not read `%(text)s` as a text. Write `"%(text)s"`.', key=key, text=typed
            )
        return say("`%(key)s` must be %(what)s, and not `%(text)s`.", key=key, what=_expected(mistake), text=typed)


def _expected(mistake: ErrorDetails) -> Text:
    kind, bounds = mistake["type"], mistake.get("ctx", {})
    if kind == "greater_than_equal":
        return say("%(least)s or more", least=int(bounds["ge"]))
    if kind == "less_than_equal":
        return say("%(most)s at most", most=int(bounds["le"]))
    if kind.startswith("int_"):
        return say("a whole number")
    if kind.startswith("bool_"):
        return say("`true` or `false`")
    if kind == "enum":
        return say("one of %(values)s", values=", ".join(f"`{level}`" for level in Level))
    if kind == "tuple_type":
        return say("a list, such as `[a, b]`")
    if kind == "model_type":
        return say("a list of limits, such as `{time: 2, memory: 128}`")
    return say("a number with no unit, such as `2.5`")


def _quote_operator(operator: str) -> Text:
    return say('An operator goes between quotes: write `"%(operator)s"`.', operator=operator)


def _explain_unreadable_line(line: str) -> Text:
    if _NON_BREAKING_SPACE.search(line):
        return say("This line has a non-breaking space, which YAML does not take for a space. Type the line again.")
    if "\t" in line:
        return say("This line has a tab, which YAML refuses. Use spaces.")
    if operator := _BARE_OPERATOR.search(line):
        return _quote_operator(operator[1])
    if line.count("[") + line.count("{") != line.count("]") + line.count("}"):
        return say("A bracket of this line has no partner.")
    if not re.match(r"\s*(-\s|[^:]+:(\s|$))", line):
        return say("Each line of the front matter is a key, a colon, a space and a value, as in `bans: [for]`.")
    if line.startswith((" ", "-")):
        return say("This line of the front matter cannot be read. Check how it lines up with the others.")
    return say('This value cannot be read. If it is a text, put all of it between quotes, as in `author: "A: B"`.')


def _explain_unknown_key(key: str, *, is_a_limit: bool) -> Text:
    known = list(LimitSettings.model_fields if is_a_limit else Settings.model_fields)
    if _NON_BREAKING_SPACE.search(key):
        return _explain_unreadable_line(key)
    if ":" in key:
        return say("A space must follow the colon of `%(text)s`.", text=key)
    if is_a_limit and key.isdigit():
        return say("A decimal number is written with a point, as in `2.5`.")
    if not is_a_limit and key in LimitSettings.model_fields:
        return say("`%(key)s` goes inside `limits`, as in `limits: {%(key)s: …}`.", key=key)
    if closest := difflib.get_close_matches(key.lower(), known, n=1):
        return say("`%(key)s` is not a setting. Did you mean `%(closest)s`?", key=key, closest=closest[0])
    return say("`%(key)s` is not a setting. Here, the settings are: %(known)s.", key=key, known=", ".join(known))


def _explain_ban(ban: str) -> Text:
    """Say how to write a ban that is neither a name, a method, a keyword nor an operator."""
    if call := re.fullmatch(r"(?:\w+(?=\.))?(?P<name>\.?\w+)\s*(?:\(.*)?", ban):
        return say("`%(ban)s` cannot be banned as it is written. Write `%(plain)s`.", ban=ban, plain=call["name"])
    return say(
        "`%(ban)s` is not a ban. Put commas between bans, each of which is a name, a method, a keyword or an operator: "
        '`[sorted, .sort, while, "**"]`.',
        ban=ban,
    )


def ignored_settings(file: str, text: str, main_prompt: str) -> Iterator[Problem]:
    """Warn of a rule that a prompt's file has where it does not apply. `text` has its blocks of code blanked."""
    block = FRONT_MATTER.match(text)
    if block and file != FILE:
        for rule in _LINE_OF_A_RULE.finditer(text, 0, block.end()):
            line = text[rule.start() :].partition("\n")[0]
            if line not in main_prompt.split("\n"):
                advice = say("`%(key)s` is ignored here: only the front matter of prompt.md counts.", key=rule[1])
                yield Place.at_offset(file, text, rule.start()).problem(advice)
    if rule_in_text := _LINE_OF_A_RULE.search(text, block.end() if block else 0):
        advice = say(
            "`%(key)s` is shown to students, and does not apply. "
            "Settings go at the very top of prompt.md, between two lines of `---`.",
            key=rule_in_text[1],
        )
        yield Place.at_offset(file, text, rule_in_text.start()).problem(advice)
