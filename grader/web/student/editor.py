"""What the editor of an exercise and that of a scratch file share."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

from flask import request, send_file
from flask.typing import ResponseReturnValue

from grader.classroom import versions
from grader.classroom.errors import RefusedError
from grader.classroom.work import drafts
from grader.grading import source
from grader.i18n import GraderError, say
from grader.store.consoles import ScratchDraft
from grader.store.drafts import Draft, DraftVersion
from grader.store.work import Submission
from grader.web.context import field, tell


def fields(opening_text: str, kept_drafts: Sequence[DraftVersion], sent_text: str | None = None) -> dict[str, Any]:
    """Return what a template needs to show an editor. A text that was just sent wins over the draft."""
    fingerprint = drafts.fingerprint(opening_text)
    code = opening_text if sent_text is None else sent_text
    return {
        "code": code,
        "seen": fingerprint if code == opening_text else field("seen"),
        "earlier_drafts": versions.earlier(kept_drafts, fingerprint),
        "aside": kept_drafts[0] if kept_drafts and kept_drafts[0].is_aside else None,
    }


def tell_of_rival(saved: versions.Saved) -> None:
    if saved.rival:
        tell(say("This draft was also changed in another tab or on another computer. Both texts are kept."), "warn")


def uploaded(suffix: str = ".py") -> str:
    if not request.files.get("file"):
        raise RefusedError(say("Choose a file first."))
    try:
        return source.uploaded(request.files["file"].stream, suffix)
    except GraderError as error:
        raise RefusedError(error.text) from error


def text_with_id(rows: Iterable[Submission | Draft | ScratchDraft], row_id: int | None) -> str:
    """Return the text of the submission or the version that the user chose."""
    for row in rows:
        if row.id == row_id:
            return row.code
    raise RefusedError(say("This version is no longer kept. Choose another from the list."))


def download(name: str) -> ResponseReturnValue:
    return send_file(io.BytesIO(field("code").encode()), "text/plain", as_attachment=True, download_name=name)
