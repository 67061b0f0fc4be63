"""Reads the questions of a Moodle XML export, and turns their HTML into Markdown."""

import base64
import binascii
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree  # type: ignore[import-untyped]

from grader.authoring.importing import embedded_images
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Material
from grader.exercise.archives import MAX_ZIPPED
from grader.exercise.model import ExerciseError
from grader.i18n import say

_ATTACHED = re.compile(r"""@@PLUGINFILE@@/([^"'?)<>\n]+)(?:\?[^"')<>\s]*)?""")
_FORMULA = re.compile(r"\\\((.+?)\\\)|\\\[(.+?)\\\]|\$\$(.+?)\$\$", re.DOTALL)
# These characters are for private use, so no conversion alters what they enclose.
_FORMULA_MARK = re.compile("\ue000(\\d+)\ue001")


@dataclass(frozen=True)
class Question:
    """One `<question>`, or one of its `<testcase>` elements. An absent field reads as an empty one."""

    element: Element

    def __getitem__(self, field: str) -> str:
        """Return a field's text, which is either in its element or in a `<text>` inside it."""
        text = self.element.findtext(f"{field}/text")
        return re.sub(r"\r\n?", "\n", self.element.findtext(field, "") if text is None else text)

    @property
    def name(self) -> str:
        return " ".join(self["name"].split())

    @property
    def kind(self) -> str:
        return self.element.get("type", "")

    @property
    def is_prototype(self) -> bool:
        """Whether it defines a type of question for others to use."""
        return self["prototypetype"].strip() in ("1", "2")

    @property
    def tests(self) -> list["Question"]:
        return [Question(element) for element in self.element.findall("testcases/testcase")]

    @property
    def tags(self) -> list[str]:
        return [tag.text.strip() for tag in self.element.findall("tags/tag/text") if tag.text]

    def files(self, field: str) -> dict[str, bytes]:
        """Return the files that are stored in a field, by name."""
        try:
            return {
                file.get("name", ""): base64.b64decode(file.text or "")
                for file in self.element.findall(f"{field}/file")
            }
        except (binascii.Error, ValueError) as error:
            raise ExerciseError(say("A file of this question is damaged. Export it from Moodle again.")) from error

    def parameters(self) -> dict[str, Any] | None:
        """Return the template's parameters, or None if Twig or a program computes them and no result was exported."""
        for source in (self["templateparams"].strip() or "{}", self["templateparamsevald"]):
            parameters = json_object(source)
            if parameters is not None and not re.search(r"\{\{|\{%", source):
                return parameters
        return None


def json_object(source: str) -> dict[str, Any] | None:
    try:
        value = json.loads(source)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def questions(collection: Collection, path: Path) -> list[Question]:
    """Return the questions of an export, or raise ExerciseError."""
    try:
        quiz = ElementTree.fromstring(collection.content(path, MAX_ZIPPED).lstrip(b" \t\r\n"))
    except ParseError as error:
        text = say("This is not valid XML. Export the questions from Moodle again.")
        raise collection.place(path, error.position[0]).error(text) from error
    except DefusedXmlException as error:
        raise ExerciseError(say("This file declares XML entities, which no Moodle export does.")) from error
    return [Question(element) for element in quiz.findall("question")]


def markdown(material: Material, text: str, text_format: str, files: Mapping[str, bytes]) -> str:
    """Return a field's text as Markdown. Its images go in `material`."""

    def kept_image(found: re.Match[str]) -> str:
        name = unquote(found[1])
        return (name in files and embedded_images.keep(material, name, files[name])) or found[1]

    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        formulas.append(f"${found[1].strip()}$" if found[1] else f"\n\n$${(found[2] or found[3]).strip()}$$\n\n")
        return f"\ue000{len(formulas) - 1}\ue001"

    text = embedded_images.keep_inline(material, _ATTACHED.sub(kept_image, text))
    if text_format in ("markdown", "plain_text"):
        return text
    # Few servers ever read HTML, so these are not kept in memory by all.
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    page = BeautifulSoup(f"<div>{text}</div>", "html.parser")
    for words in page.find_all(string=_FORMULA):
        if not words.find_parent(("pre", "code", "tt")):
            words.replace_with(_FORMULA.sub(set_aside, words))
    for typewritten in page.find_all("tt"):
        typewritten.name = "pre" if typewritten.find("br") else "code"
    for block in page.find_all("pre"):
        for line_break in block.find_all("br"):
            line_break.replace_with("\n")
        block.string = block.get_text().replace("\u00a0", " ")
    # The question's name is the only title.
    for heading in page.find_all("h1"):
        heading.name = "h2"
    for words in page.find_all(string=re.compile("[<&$]")):
        if not words.find_parent(("pre", "code")) and words.PREFIX == "":  # A comment has a prefix.
            words.replace_with(words.replace("&", "&amp;").replace("<", "&lt;").replace("$", r"\$"))
    converter = MarkdownConverter(
        heading_style="atx",
        sub_symbol="<sub>",
        sup_symbol="<sup>",
        table_infer_header=True,
        keep_inline_images_in=["td", "th", "span", "h2", "h3", "h4", "h5"],
    )
    converted = str(converter.convert_soup(page)).strip()
    return _FORMULA_MARK.sub(lambda mark: formulas[int(mark[1])] if int(mark[1]) < len(formulas) else "", converted)
