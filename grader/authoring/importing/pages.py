"""Finds a script's statement and rules in the MkDocs page whose `IDE` macro opens it."""

import re
from pathlib import Path

from grader.authoring.importing import places, prose, theme_options
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Material
from grader.i18n import say

# Its group is the call.
_IDE = re.compile(r"\{\{-?\s*(IDEv?\s*\((?:(?!\}\}).)*\))\s*-?\}\}", re.DOTALL)
# On a page with several exercises, a longer introduction is a lesson, and is not repeated in each.
_LONGEST_INTRODUCTION = 1500


def _macros(text: str) -> list[re.Match[str]]:
    """Return the macros that open a script for the student."""
    named = ((macro, theme_options.script_name(macro[1])) for macro in _IDE.finditer(text))
    return [macro for macro, name in named if name and not name.endswith("_corr")]


def _opens(page: Path, macro: re.Match[str], script: Path) -> bool:
    name = (theme_options.script_name(macro[1]) or "").removesuffix(".py") + ".py"
    if Path(name).name != script.name:
        return False
    folders = ("", f"scripts/{page.stem}", "scripts", "pythons", page.stem)
    return any((page.parent / folder / name).resolve() == script for folder in folders)


def find(collection: Collection, script: Path) -> Path | None:
    """Return the nearest page that opens `script`, or else the page that has its name."""

    def opens_it(page: Path) -> bool:
        macros = _macros(collection.glance(page))
        return not page.stem.endswith("_REM") and any(_opens(page, macro, script) for macro in macros)

    nearby = (page for folder in collection.upwards(script) for page in sorted(folder.glob("*.md")))
    named_after_it = [script.with_suffix(".md"), script.parent / "sujet.md"]
    if script.stem == "exo":
        named_after_it.append(script.parent / "index.md")
    return (
        next(filter(opens_it, nearby), None)
        or collection.first(*named_after_it)
        or next((page for page in collection.all_files if page.suffix == ".md" and opens_it(page)), None)
    )


def _block(text: str, position: int) -> tuple[int, int]:
    """Return the span of the unindented line at or above `position`, with all that is indented below it."""
    starts = [found.start() for found in re.finditer(r"(?m)^\S", text)]
    start = max((offset for offset in starts if offset <= position), default=0)
    return start, min((offset for offset in starts if offset > position), default=len(text))


def _part(text: str, macros: list[re.Match[str]], own: re.Match[str]) -> str:
    """Return, of a page with several exercises, a short introduction and what leads up to the macro `own`."""
    start, end = _block(text, own.start())
    if any(own.start() < macro.start() < end for macro in macros):
        end = own.end()
    blocks = [_block(text, macro.start()) for macro in macros]
    end_of_previous = max((stop for _, stop in blocks if stop <= start), default=0)
    introduction = text[: blocks[0][0]]
    if not end_of_previous or len(introduction) >= _LONGEST_INTRODUCTION or start == own.start():
        introduction = ""
    unfolded = re.sub(r"\A\?\?\? ", "???+ ", text[start:end])
    return introduction + text[end_of_previous:start] + unfolded


def _take_rules(material: Material, collection: Collection, page: Path, script: Path) -> None:
    """Take the rules of the page's last macro that opens `script`, or with none, those of its site."""
    site = theme_options.Site(collection, page)
    text = collection.text(collection.first(page))
    own = [macro for macro in _macros(text) if _opens(page, macro, script)]
    options = site.options(own[-1]) if own else site.defaults()
    theme_options.take_rules(material, options)
    material.warnings += site.warnings
    for macro in own[:-1]:
        if theme_options.rules_differ(site.options(macro), options):
            other_rules = say("This macro opens the same script with other rules. Those of the last one are kept.")
            material.warnings.append(places.at(collection, page, places.line_at(text, macro.start()), other_rules))
    for macro in () if own else _IDE.finditer(text):
        if theme_options.rules_differ(site.options(macro), options):
            unclaimed = say("This macro does not name `%(script)s`, so its rules are not kept.", script=script.name)
            material.warnings.append(places.at(collection, page, places.line_at(text, macro.start()), unclaimed))


def take(material: Material, collection: Collection, script: Path, page: Path | None) -> None:
    """Give `material` the statement and the rules that `page` has for `script`."""
    _take_rules(material, collection, page or script.with_suffix(".md"), script)
    if not page or not collection.text(page).strip():
        material.warnings.append(say("No statement was found: write one in prompt.md."))
        return
    text = prose.take_heading(material, collection.text(page))
    # A macro on several lines would seem to end the block that it is in.
    text = _IDE.sub(lambda macro: " ".join(macro[0].split("\n")), text)
    macros = _macros(text)
    own = [macro for macro in macros if _opens(page, macro, script)]
    if own and len(own) < len(macros) and page.name != "sujet.md":
        text = _part(text, macros, own[-1])
        number = macros.index(own[-1]) + 1
        material.guessed_title = f"{page.parent.name} ({number})"
        material.title = material.title and f"{material.title} ({number})"
    prose.add(material, "prompt.md", collection, page, _IDE.sub("", text))
