"""Carries a statement over: its front matter, title, macros, formulas and images."""

import re
import textwrap
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

import yaml

from grader.authoring.importing import places
from grader.authoring.importing.collection import MAX_FILE, Collection
from grader.authoring.importing.footnotes import Footnotes
from grader.authoring.importing.material import Material
from grader.exercise import markup
from grader.exercise.folders import IMAGE_SUFFIXES
from grader.exercise.model import FRONT_MATTER, ExerciseError
from grader.i18n import say

FENCE = re.compile(r"^([ \t]*)(`{3,}|~{3,})([^`\n]*)\n(.*?)^[ \t]*\2[ \t]*$", re.DOTALL | re.MULTILINE)
_TITLE = re.compile(r"^# +(\S.*?)(?: *\{.*\})? *$", re.MULTILINE)
_MACRO = re.compile(r"\{\{-?\s*(\w+)\s*(?:\(((?:(?!\}\})[\s\S])*?)\))?\s*-?\}\}|\{%[\s\S]*?%\}|\{#.*?#\}")
_INCLUSION = re.compile(r"""^([ \t]*)(?:-+8<-+ +|\{\{ *py *\( *)["']([^"'\n]+)["'].*$""", re.MULTILINE)
_IMAGE = re.compile(r"""!\[([^]]*)\]\( *([^)\s]+)[^)]*\)(?:\{[^}\n]*\})?|<img\b[^>]*?src=["']([^"']+)[^>]*>""")
_REFERENCE = re.compile(r"!\[([^]]*)\]\[([^]]+)\]")
_FORMULA = re.compile(r"`[^`\n]+`|\$\$[^$]+\$\$|\$[^$\n]+\$")
_ANSWER = re.compile(
    r"""^([ \t]*)(?:!!!|\?\?\?\+?|===) [^"\n]*"\W*(?:solution|corrig|correction|r[ée]ponse).*\n"""
    r"""(?:\1[ \t].*\n|[ \t]*\n)*""",
    re.MULTILINE | re.IGNORECASE,
)
_RULE_OPTION = re.compile(r"\b(SANS|REC_LIMIT|MODE)\s*=")
_WIDGETS = re.compile(r"IDE\w*|terminal|py_btn|run")


def blanked(text: str) -> str:
    """Return `text` with spaces in place of its blocks of code, so that positions stay."""
    return FENCE.sub(lambda fence: re.sub(r"[^\n]", " ", fence[0]), text)


def outside_code(text: str, change: Callable[[str], str]) -> str:
    pieces, end = [], 0
    for fence in FENCE.finditer(text):
        pieces += [change(text[end : fence.start()]), fence[0]]
        end = fence.end()
    return "".join(pieces) + change(text[end:])


def _listed(value: object) -> list[str]:
    return [str(each) for each in (value if isinstance(value, list) else [value]) if isinstance(each, str | int)]


def take_heading(material: Material, text: str) -> str:
    """Notes the title, author, licence and tags of a page, and returns the rest."""
    found = FRONT_MATTER.match(text)
    try:
        front = yaml.safe_load(found[1]) if found else None
    except (yaml.YAMLError, ValueError, RecursionError):
        front = None
    front, text = front if isinstance(front, dict) else {}, FRONT_MATTER.sub("", text)
    material.title = "".join(_listed(front.get("title"))[:1])
    heading = _TITLE.search(blanked(text))
    if heading and (not material.title or not text[: heading.start()].strip()):
        material.title, text = heading[1], text[: heading.start()] + text[heading.end() :]
    material.settings |= {
        "author": ", ".join(_listed(front.get("author") or front.get("authors"))),
        "license": ", ".join(_listed(front.get("license") or front.get("licence"))),
        "tags": _listed(front.get("tags")),
    }
    return text


class _Page:
    def __init__(self, material: Material, collection: Collection, path: Path, *, may_answer: bool) -> None:
        self._material, self._collection, self._path, self._may_answer = material, collection, path, may_answer

    def include(self, found: re.Match[str]) -> str:
        is_macro = "{{" in found[0]
        name = found[2] + ".py" * is_macro
        file = self._collection.first(*(each / name for each in self._collection.upwards(self._path)))
        if not file or (re.search("corr|test", file.stem) and not self._may_answer):
            return self.left_out(found[0].strip())
        text = self._collection.text(file).strip("\n")
        if is_macro and re.search(r"(?m)^#.*(PYODIDE|PMT) *:", text):
            return self.left_out(found[0].strip())
        return textwrap.indent(f"```python\n{text}\n```" if is_macro else text, found[1])

    def left_out(self, what: str) -> str:
        source = self._collection.glance(self._path)
        line = places.line_at(source, source.index(what)) if what in source else None
        warning = say("Left out of the text: `%(what)s`.", what=" ".join(what.split())[:100])
        self._material.warnings.append(places.at(self._collection, self._path, line, warning))
        return ""

    def macro(self, found: re.Match[str]) -> str:
        is_a_mere_widget = found[1] and _WIDGETS.fullmatch(found[1]) and not _RULE_OPTION.search(found[0])
        return "" if not found[1] or is_a_mere_widget else self.left_out(found[0])

    def image(self, found: re.Match[str]) -> str:
        label, address = found[1] or "image", found[2] or found[3]
        if address in self._material.binaries and not self._collection.has(self._path.parent / address):
            return f"![{label}]({address})"  # It was inside the source file.
        if re.match(r"https?://", address):  # Pages load nothing from another host.
            return f"[{label}]({address})"
        file = self._collection.image(self._path, unquote(re.split("[#?]", address)[0]))
        if not file or file.suffix.lower() not in IMAGE_SUFFIXES or file.stat().st_size > MAX_FILE:
            return self.left_out(address)
        content, name = self._collection.content(file), re.sub(r"[^\w.-]", "-", file.name).lstrip(".")
        while self._material.binaries.setdefault(name, content) != content:
            name = "other-" + name
        return f"![{label}]({name})"

    @staticmethod
    def formula(found: re.Match[str]) -> str:
        try:
            markup.render(found[0] if found[0].startswith("$") else "", {})
        except ExerciseError:
            return f"`{found[0].strip('$')}`"
        return found[0]

    def convert(self, text: str) -> str:
        addresses = dict(re.findall(r"(?m)^\[([^]]+)\]: *(\S+)", text))
        text = _REFERENCE.sub(lambda found: f"![{found[1]}]({addresses.get(found[2], found[2])})", text)
        return _FORMULA.sub(self.formula, _IMAGE.sub(self.image, _MACRO.sub(self.macro, text)))


def add(material: Material, name: str, collection: Collection, path: Path, text: str) -> None:
    """Appends `text`, which comes from `path`, to the file `name`. Answers in a prompt move to the remarks."""
    text = FRONT_MATTER.sub("", text) + "\n"
    if name == "prompt.md":
        for answer in _ANSWER.finditer(text):
            add(material, "remarks.md", collection, path, textwrap.dedent(answer[0]))
        text = _ANSWER.sub("", text)
    page = _Page(material, collection, path, may_answer=name != "prompt.md")
    footnotes = Footnotes(blanked(collection.glance(path) if path.suffix == ".md" else text))
    text = outside_code(_INCLUSION.sub(page.include, text), footnotes.marked)
    text = outside_code(text + footnotes.ending(text), page.convert)
    if path not in material.origins.setdefault(name, []):
        material.origins[name].append(path)
    material.texts[name] = (material.texts.get(name, "") + "\n\n" + re.sub(r"\n{4,}", "\n\n\n", text)).strip()
