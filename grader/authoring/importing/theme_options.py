"""Reads the options of an `IDE` macro of pyodide-mkdocs-theme, and turns its rules into ours.

The theme takes an option from the macro, or else from `args: IDE:` in the page's front matter, in the nearest
`.meta.pmt.yml`, or in `mkdocs.yml`. A macro is a Jinja call, whose values may be variables set in those same files.
"""

import keyword
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import jinja2
import yaml
from jinja2 import nodes

from grader.authoring.importing import places
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Material
from grader.exercise.model import FRONT_MATTER
from grader.exercise.problems import Place
from grader.i18n import Text, say
from grader.sandbox.guest.policy import KEYWORDS, OPERATORS

_ASSIGNMENT = re.compile(r"\{%-?\s*set\s+(\w+)\s*=(.*?)-?%\}", re.DOTALL)
_BLOCK_START = re.compile(r"\{%-?\s*(?:if|for|macro)\b")
_BLOCK_END = re.compile(r"\{%-?\s*end(?:if|for|macro)\b")
_RULE_SETTING = re.compile(r"^[^#\n]*\b(SANS|WHITE|REC_LIMIT|MAX|MODE)\W*:", re.MULTILINE)
_UNLIMITED_ATTEMPTS = 1000
_LONGEST_VALUE = 2000
# These options are about the look of the editor or the building of the site, and change no verdict.
_NOT_RULES = set(
    "py_name ID MERMAID AUTO_RUN SHOW RUN_GROUP extra_class LOGS SIZE MIN_SIZE MAX_SIZE TERM_H TEST TWO_COLS STD_KEY "
    "EXPORT".split()
)
# An option with one of these values is not in use.
_UNSET = ("", "-1", "None", "null", "~")
# What the theme's ban on a keyword covers, and ours does not.
_BEYOND_OUR_BAN = {"if": "[x for x in t if x]", "not": "x not in t", "-": "-x", "+": "+x"}


@dataclass(frozen=True)
class Option:
    # It is None if it is computed in a way that only building the site would tell.
    value: str | None
    place: Place


def _expression(source: str) -> nodes.Node | None:
    """Parse a Jinja expression. Nothing of it is ever run."""
    try:
        output = jinja2.Environment(autoescape=True).parse("{{ " + source + " }}").find(nodes.Output)
    except (jinja2.TemplateSyntaxError, RecursionError):
        return None
    return output.nodes[0] if output else None


def _value(node: nodes.Node | None, variables: dict[str, object]) -> object:
    """Return the value of a constant, a variable, or texts that are joined. Return None for anything else."""
    match node:
        case nodes.Const():
            return str(node.value)
        case nodes.Neg(node=nodes.Const(value=number)):
            return f"-{number}"
        case nodes.Name():
            return variables.get(node.name)
        case nodes.Getattr():
            return _under(_value(node.node, variables), node.attr)
        case nodes.Getitem(arg=nodes.Const(value=str(key))):
            return _under(_value(node.node, variables), key)
        case nodes.Add() | nodes.Concat():
            pieces = [_value(child, variables) for child in node.iter_child_nodes()]
            texts = [piece for piece in pieces if isinstance(piece, str)]
            is_a_sum = isinstance(node, nodes.Add) and all(text.isdigit() for text in texts)
            if len(texts) == len(pieces) and not is_a_sum and sum(map(len, texts)) <= _LONGEST_VALUE:
                return "".join(texts)
    return None


def _under(tree: object, *keys: str) -> object:
    for key in keys:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def _mapping(tree: object) -> dict[str, object]:
    return tree if isinstance(tree, dict) else {}


def script_name(call: str) -> str | None:
    """Return the name of the script that a call such as `IDE('exo', MAX=3)` opens."""
    found = re.search(r"""(?:\A\w+\s*\(|\bpy_name\s*=)\s*["']([^"'\n]+)["']""", call)
    return found[1] if found else None


class Site:
    """The settings that apply to the macros of one page."""

    def __init__(self, collection: Collection, page: Path) -> None:
        self._collection = collection
        self._page = page
        self._defaults: dict[str, Option] = {}
        self._variables: dict[str, object] = {}
        self.warnings: list[Text] = []
        for path, settings in self._settings():
            if path.name == "mkdocs.yml":
                self._variables |= _mapping(settings.get("extra")) | {"config": settings}
                plugins = settings.get("plugins")
                listed = plugins if isinstance(plugins, list) else [plugins]
                theme = [_under(plugin, "pyodide_macros") for plugin in listed]
                settings = _mapping(next(filter(None, theme), None))
            else:
                self._variables |= settings | {"page": {"meta": settings}}
            for name, value in _mapping(_under(settings, "args", "IDE")).items():
                self._defaults[name] = Option(value if isinstance(value, str) else None, self._place_of(path, name))

    def _settings(self) -> Iterator[tuple[Path, dict[str, object]]]:
        """Yield each file of settings and its content, from the whole site's down to the page's."""
        folders = self._collection.upwards(self._page)[::-1]
        paths = [folder / name for folder in folders for name in ("mkdocs.yml", ".meta.pmt.yml")]
        for path in filter(self._collection.has, [*paths, self._page]):
            text = self._collection.glance(path)
            if path == self._page:
                front_matter = FRONT_MATTER.match(text)
                text = front_matter[1] if front_matter else ""
            try:
                # This loader gives texts only, and passes over the tags with which mkdocs.yml names Python objects.
                settings = _mapping(yaml.load(text, yaml.BaseLoader))
            except (yaml.YAMLError, RecursionError):
                settings = {}
            # With no plain space after its colon, YAML reads a setting as mere text.
            is_misread = not settings or isinstance(_under(settings, "args", "IDE"), str)
            if is_misread and (rule := _RULE_SETTING.search(text)):
                unreadable = say("Its settings cannot be read, so any ban in them is lost.")
                self.warnings.append(self._place_of(path, rule[1]).problem(unreadable))
            yield path, settings

    def _place_of(self, path: Path, name: str) -> Place:
        text = self._collection.glance(path)
        setting = re.compile(rf"^[^#\n]*\b{re.escape(name)}\W*:", re.MULTILINE)
        found = setting.search(text, text.rfind("\n", 0, max(text.find("IDE:"), 0)) + 1)
        return self._collection.place(path, places.line_at(text, found.end()) if found else None)

    def defaults(self) -> dict[str, Option]:
        return dict(self._defaults)

    def options(self, macro: re.Match[str]) -> dict[str, Option]:
        """Return the options of a macro that was found in the page's whole text. Its group 1 is the call."""
        first_line = places.line_at(macro.string, macro.start(1))
        variables = dict(self._variables)
        for assignment in _ASSIGNMENT.finditer(macro.string, 0, macro.start()):
            before = macro.string[: assignment.start()]
            is_conditional = len(_BLOCK_START.findall(before)) > len(_BLOCK_END.findall(before))
            variables[assignment[1]] = None if is_conditional else _value(_expression(assignment[2]), variables)
        options = self.defaults()
        call = _expression(macro[1])
        if not isinstance(call, nodes.Call) or len(call.args) > 1 or call.dyn_args or call.dyn_kwargs:
            options[" ".join(macro[1].split())[:100]] = Option(None, self._collection.place(self._page, first_line))
        for argument in call.kwargs if isinstance(call, nodes.Call) else ():
            value = _value(argument.value, variables)
            place = self._collection.place(self._page, first_line + argument.lineno - 1)
            options[argument.key] = Option(value if isinstance(value, str) else None, place)
        return options


def _take_bans(material: Material, listed: str) -> Iterator[Text]:
    """Take the bans of `SANS`, as in `sorted, max ; .find AST: for`. Yield what cannot be kept of them."""
    names, _, syntax = re.sub("[,;]", " ", listed).partition("AST:")
    bans = []
    for word in dict.fromkeys(names.split() + syntax.split()):
        is_a_name = word in names.split() and re.fullmatch(r"\.?\w+", word) and not keyword.iskeyword(word)
        if not (is_a_name or word in KEYWORDS or word in OPERATORS):
            yield say("The ban on `%(word)s` is lost: it cannot be banned here.", word=word)
            continue
        bans.append(word)
        if word in _BEYOND_OUR_BAN:
            example = _BEYOND_OUR_BAN[word]
            yield say("The ban on `%(word)s` is kept, but here it allows `%(code)s`.", word=word, code=example)
    material.settings["bans"] = bans


def _take_option(material: Material, name: str, value: str | None) -> Iterator[Text]:
    """Take one option, and yield what cannot be kept of it."""
    if value is None:
        yield say("`%(name)s` cannot be worked out, so its rules are lost. Add them to prompt.md.", name=name)
    elif name == "SANS":
        yield from _take_bans(material, value)
    elif name == "MAX" and (value.isdecimal() or value == "+"):
        is_limited = value != "+" and 0 < int(value) < _UNLIMITED_ATTEMPTS
        material.settings["attempts"] = int(value) if is_limited else None
    elif name == "MODE":
        yield say("`MODE=%(mode)s` is not kept: here each assignment says when the solution is shown.", mode=value)
    else:
        yield say(
            "The rule `%(name)s=%(value)s` is not kept: there is none like it here.", name=name, value=value[:100]
        )


def take_rules(material: Material, options: dict[str, Option]) -> None:
    """Give `material` the bans and attempts of a macro, and a warning for each rule that it cannot have."""
    for name, option in options.items():
        if name not in _NOT_RULES and option.value not in _UNSET:
            material.warnings += map(option.place.problem, _take_option(material, name, option.value))
    if "MODE" in options and options["MODE"].value == "no_reveal":
        material.settings["attempts"] = None  # Running out of attempts would show the solution.


def rules_differ(first: dict[str, Option], second: dict[str, Option]) -> bool:
    rules = [
        {name: option.value for name, option in options.items() if name not in _NOT_RULES}
        for options in (first, second)
    ]
    return rules[0] != rules[1]
