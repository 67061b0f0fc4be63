"""Turns an author's Markdown and SVG into HTML that is safe to put in a page."""

import base64
import html
import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

import markdown
import nh3
from pygments.token import STANDARD_TYPES
from pymdownx import emoji

from grader.exercise.archives import composed
from grader.exercise.as_typed import AsTyped
from grader.exercise.model import Exercise
from grader.exercise.problems import ExerciseError
from grader.i18n import Text, say

_EXTENSIONS = [
    "admonition",
    "attr_list",
    "def_list",
    "md_in_html",
    "sane_lists",
    "tables",
    "pymdownx.arithmatex",
    "pymdownx.details",
    "pymdownx.emoji",
    "pymdownx.highlight",
    "pymdownx.inlinehilite",
    "pymdownx.keys",
    "pymdownx.superfences",
    "pymdownx.tabbed",
]
_CONFIGURATION: dict[str, dict[str, object]] = {
    "pymdownx.arithmatex": {"generic": True},
    "pymdownx.emoji": {"emoji_generator": emoji.to_alt},
    "pymdownx.highlight": {"linenums_style": "pymdownx-inline"},
}
_IMAGES = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "svg": "svg+xml", "webp": "webp"}
_FORMULA = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)

_MATH_TAGS = set(
    "math menclose merror mfrac mi mn mo mover mpadded mphantom mroot mrow ms mspace msqrt mstyle msub "
    "msubsup msup mtable mtd mtext mtr munder munderover".split()
)
_MATH_ATTRIBUTES = {"display", "displaystyle", "fence", "linethickness", "mathvariant", "stretchy", "width"}
_CLASSES = {
    *STANDARD_TYPES.values(),
    *"admonition admonition-title highlight note tip info warning danger example question".split(),
    *("tabbed-set", "tabbed-content"),
} - {""}

_SVG_TAGS = {"svg", "g", "path", "line", "rect", "circle", "ellipse", "polyline", "polygon", "text", "tspan"}
_SVG_ATTRIBUTES = set(
    "viewBox width height x y x1 y1 x2 y2 cx cy r rx ry d points transform fill stroke stroke-width "
    "stroke-dasharray stroke-linecap stroke-linejoin opacity fill-opacity font-size font-weight "
    "text-anchor dominant-baseline".split()
)
# The stylesheet gives these a colour that suits the light and the dark theme.
_SVG_CLASSES = {"faint", "good", "bad", "accent"}
# A backslash could spell `url` with the escapes of CSS.
_MAY_NAME_AN_ADDRESS = re.compile(r"(?i)url|\\")

_SVG_CLEANER = nh3.Cleaner(
    tags=_SVG_TAGS,
    attributes=dict.fromkeys(_SVG_TAGS, _SVG_ATTRIBUTES),
    allowed_classes=dict.fromkeys(_SVG_TAGS, _SVG_CLASSES),
    attribute_filter=lambda _tag, _name, value: None if _MAY_NAME_AN_ADDRESS.search(value) else value,
)


class MarkupError(ExerciseError):
    """A part of a text does not render. `snippet` is that part, by which its line can be found."""

    def __init__(self, text: Text, snippet: str) -> None:
        super().__init__(text)
        self.snippet = snippet


def clean_svg(svg: str) -> str:
    return _SVG_CLEANER.clean(svg)


def _formula(found: re.Match[str]) -> str:
    # Its table of symbols takes 1.5 MB, which a server need not hold until a prompt has a formula.
    from latex2mathml.converter import convert

    latex = html.unescape(found[2])
    try:
        return convert(latex, display="inline" if found[1] == "span" else "block")
    except Exception as error:  # latex2mathml's errors share no base class.
        raise MarkupError(say("This formula does not render: %(latex)s", latex=latex), latex.strip()) from error


def _explain_absent_image(address: str) -> Text:
    if re.match(r"(https?:)?//|data:", address):
        return say("A prompt cannot show an image from elsewhere. Put its file with the exercise, and give its name.")
    return say("The image %(name)s is not in the exercise's folder.", name=unquote(address))


def render_file(exercise: Exercise, file: str, text: str) -> str:
    """Render `text`, which comes from one of an exercise's files. A failure names its line in that file."""
    try:
        return render(text, exercise.files)
    except MarkupError as error:
        raise exercise.place_of(error.snippet, file).error(error.text) from error


def image_link(name: str) -> str:
    """Return the Markdown that shows an image, whatever its file is called."""
    label = re.sub(r"[\W_]+", " ", name.rpartition("/")[2].rpartition(".")[0]).strip()
    address = re.sub(r"[^\w./-]", lambda sign: quote(sign[0], safe=""), name)
    return f"![{label}]({address})"


def render(text: str, files: Mapping[str, bytes]) -> str:
    """Return Markdown as safe HTML. Images are embedded from `files`: a page asks nothing of another host."""
    absent: list[str] = []
    files = {composed(name): content for name, content in files.items()}

    def embed(tag: str, attribute: str, value: str) -> str | None:
        if tag in ("input", "label"):  # Only the radio buttons that switch tabs.
            return value if attribute in ("checked", "type") or value.startswith("__tabbed_") else None
        if (tag, attribute) != ("img", "src"):
            return value
        name = composed(value if value in files else unquote(value)).removeprefix("./")
        if name in files and (kind := _IMAGES.get(name.rpartition(".")[2].lower())):
            return f"data:image/{kind};base64,{base64.b64encode(files[name]).decode()}"
        absent.append(value)
        return None

    page = markdown.markdown(text, extensions=[*_EXTENSIONS, AsTyped(text)], extension_configs=_CONFIGURATION)
    # Sanitised last, because latex2mathml lets HTML through.
    page = nh3.clean(
        _FORMULA.sub(_formula, page),
        tags=nh3.ALLOWED_TAGS | _MATH_TAGS | {"input", "label"},
        set_tag_attribute_values={"input": {"type": "radio"}},
        attributes={
            **nh3.ALLOWED_ATTRIBUTES,
            **dict.fromkeys(_MATH_TAGS, _MATH_ATTRIBUTES),
            "details": {"open"},
            "input": {"checked", "id", "name"},
            "label": {"for"},
        },
        allowed_classes=dict.fromkeys(("code", "details", "div", "p", "span"), _CLASSES),
        attribute_filter=embed,
    )
    if absent:
        raise MarkupError(_explain_absent_image(absent[0]), absent[0])
    return page.replace("<pre>", '<pre tabindex="0">')
