"""The teacher's guide. Its pages and pictures are those of `docs/guide`, which a wheel carries beside the course."""

import functools
import re

from flask import abort, render_template, url_for

from grader.exercise import folders, markup
from grader.web.context import language
from grader.web.teacher.blueprint import pages

FOLDER = folders.BUNDLED.parent / "docs" / "guide"
PAGES = ("first-class", "first-lesson", "a-test", "the-week", "writing-an-exercise", "from-moodle")

_CONTENTS = "README"
_PICTURE = re.compile(r"\]\((pictures/[\w.-]+)\)")
_LINK_TO_A_PAGE = re.compile(r"\]\(([\w-]+)(?:\.fr)?\.md\)")


@functools.cache
def _title_and_text(name: str, language: str) -> tuple[str, str]:
    """Read a page, whose first line is its title."""
    file = FOLDER / (f"{name}.fr.md" if language == "fr" else f"{name}.md")
    heading, _newline, text = file.read_text("utf-8").partition("\n")
    return heading.removeprefix("# "), text


def _address_of(name: str) -> str:
    return url_for("teacher.guide", page=None if name == _CONTENTS else name)


@pages.get("/guide")
@pages.get("/guide/<page>")
def guide(page: str | None = None) -> str:
    if page is not None and page not in PAGES:
        abort(404)
    title, text = _title_and_text(page or _CONTENTS, language())
    pictures = {name: (FOLDER / name).read_bytes() for name in _PICTURE.findall(text)}
    linked = _LINK_TO_A_PAGE.sub(lambda link: f"]({_address_of(link[1])})", text)
    return render_template(
        "teacher/guide.html",
        page=page,
        title=title,
        body=markup.render(linked, pictures),
        titles={name: _title_and_text(name, language())[0] for name in PAGES},
    )
