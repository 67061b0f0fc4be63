"""An exercise's data files, to download or to look at."""

import io

from flask import render_template, request, send_file
from flask.typing import ResponseReturnValue

from grader.classroom.errors import NotFoundError
from grader.exercise.data_files import PICTURE_SUFFIXES
from grader.web.context import wants_json
from grader.web.forms import id_argument
from grader.web.student.blueprint import enter, pages

_MOST_LINES_SHOWN = 200
_MOST_CHARACTERS_SHOWN = 20_000


def _start_of(content: bytes) -> tuple[str | None, bool]:
    """Return as much of a file's text as a page shows, and whether it has more. A file that is not text has none."""
    if b"\0" in content:
        return None, False
    text = content.decode(errors="replace")
    start = "".join(text[:_MOST_CHARACTERS_SHOWN].splitlines(keepends=True)[:_MOST_LINES_SHOWN])
    return start, len(start) < len(text)


@pages.get("/exercises/<slug>/files/<path:filename>")
def data_file(slug: str, filename: str) -> ResponseReturnValue:
    place = enter(slug, id_argument("assignment"))
    content = place.exercise.data.get(filename)
    if content is None:
        raise NotFoundError
    if "view" not in request.args:
        name = filename.rpartition("/")[2]
        return send_file(io.BytesIO(content), "application/octet-stream", as_attachment=True, download_name=name)
    is_picture = filename.lower().endswith(PICTURE_SUFFIXES)
    text, is_cut = (None, False) if is_picture else _start_of(content)
    fields = {"place": place, "name": filename, "text": text, "is_cut": is_cut, "is_picture": is_picture}
    if wants_json():
        return {"view": render_template("paper/data_view.html", **fields)}
    return render_template("paper/data_file.html", **fields)
