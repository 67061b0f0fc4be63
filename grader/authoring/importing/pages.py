"""Finds a script's statement and rules in the MkDocs page whose `IDE` macro opens it."""

import ast
import keyword
import re
from pathlib import Path

from grader.authoring import pycode
from grader.authoring.importing import prose
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Material
from grader.i18n import say
from grader.sandbox.guest.policy import KEYWORDS, OPERATORS

_IDE = re.compile(r"""\{\{ *(IDEv? *\( *(?:py_name *= *)?["']([^"'\n]+)["'].*?\)) *\}\}""", re.DOTALL)
_UNLIMITED = 1000


def _opens(page: Path, macro: re.Match[str], script: Path) -> bool:
    name = macro[2].removesuffix(".py") + ".py"
    return any((page.parent / folder / name).resolve() == script for folder in ("", "scripts", "pythons", page.stem))


def _find(collection: Collection, script: Path) -> Path | None:
    pages = [each for folder in collection.upwards(script)[:3] for each in sorted(folder.glob("*.md"))]
    for page in (each for each in pages if not each.stem.endswith("_REM")):
        if any(_opens(page, macro, script) for macro in _IDE.finditer(collection.glance(page))):
            return page
    own = [script.with_suffix(".md"), script.parent / "sujet.md"]
    return collection.first(*own, *[script.parent / "index.md"] * (script.stem == "exo"))


def _block(text: str, position: int) -> tuple[int, int]:
    """The unindented line at or above `position`, with all that is indented below it."""
    starts = [found.start() for found in re.finditer(r"(?m)^\S", text)]
    start = max((each for each in starts if each <= position), default=0)
    return start, min((each for each in starts if each > position), default=len(text))


def _part(text: str, macros: list[re.Match[str]], own: re.Match[str]) -> str:
    """Of a page with several exercises: a short introduction, and what leads up to this one."""
    start, end = _block(text, own.start())
    blocks = [_block(text, each.start()) for each in macros]
    if any(own.start() < each.start() < end for each in macros):
        end = own.end()
    after = max((stop for _, stop in blocks if stop <= start), default=0)
    introduction = text[: blocks[0][0]] if after and blocks[0][0] < 1500 and start != own.start() else ""
    return introduction + text[after:start] + re.sub(r"\A\?\?\? ", "???+ ", text[start:end])


def _take_rules(material: Material, macro: re.Match[str]) -> None:
    calls = [node for node in ast.walk(pycode.parsed(macro[1]) or ast.Pass()) if isinstance(node, ast.keyword)]
    options = {each.arg: each.value.value for each in calls if isinstance(each.value, ast.Constant)}
    names, _, syntax = (
        part.replace(",", " ").replace(";", " ") for part in str(options.get("SANS", "")).partition("AST:")
    )
    bans = []
    for word in names.split() + syntax.split():
        is_name = word in names.split() and re.fullmatch(r"\.?\w+", word) and not keyword.iskeyword(word)
        if is_name or word in KEYWORDS or word in OPERATORS:
            bans.append(word)
        else:
            material.warnings.append(say("The keyword `%(word)s` cannot be banned.", word=word))
    most = options.get("MAX")
    material.settings |= {"bans": bans, "attempts": most if isinstance(most, int) and 0 < most < _UNLIMITED else None}


def take(material: Material, collection: Collection, script: Path) -> None:
    page = _find(collection, script)
    if not page:
        material.warnings.append(say("No statement was found: write one in prompt.md."))
        return
    text = prose.take_heading(material, collection.text(page))
    macros = [each for each in _IDE.finditer(text) if not each[2].endswith("_corr")]
    own = [each for each in macros if _opens(page, each, script)]
    if own:
        _take_rules(material, own[-1])
    if own and len(own) < len(macros) and page.name != "sujet.md":
        text = _part(text, macros, own[-1])
        material.title = f"{material.title or page.parent.name} ({macros.index(own[-1]) + 1})"
    prose.add(material, "prompt.md", collection, page, _IDE.sub("", text))
