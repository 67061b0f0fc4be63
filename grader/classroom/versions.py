"""Saves typed text so that no save destroys another. The students' editor and the teachers' both use this.

A page says which version it has seen. If somebody has saved another since, both texts are kept, and the page is told.
While one page goes on typing, its version is updated in place, so the versions that are kept differ usefully.
"""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy.orm import Session

from grader.store.drafts import DraftVersion, ExerciseDraft

KEPT_VERSIONS = 20
# A program keeps fewer versions if they would have more characters than this in all.
KEPT_CHARACTERS = 500_000
# A text that loses half of its size and this many characters in one save keeps its earlier version.
_LARGE_DELETION = 100

Version = TypeVar("Version", bound=DraftVersion)


@dataclass(frozen=True)
class Edit:
    """Where a text comes from. The default is no page at all, as for a restore: it always starts a new version."""

    # The page's random name.
    editor: str = ""
    # The fingerprint of the version that the page last loaded or saved.
    seen: str = ""
    # How many edits the page has made. It is 0 for a page with no script, which cannot count.
    turn: int = 0
    # If the page is out of date, this text becomes the draft all the same. Otherwise it is set aside.
    takes_over: bool = True


@dataclass(frozen=True)
class Saved:
    """What a page must know after a save."""

    # The fingerprint that it sends as `seen` from now on.
    seen: str
    # If the page was out of date, this is the version that it had not seen.
    rival: DraftVersion | None = None
    # If its text did not become the draft, this is where it was kept.
    aside: DraftVersion | None = None


def fingerprint(pieces: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(b"%d:" % len(piece) + piece)
    return digest.hexdigest()[:32]


def current(versions: Iterable[Version]) -> Version | None:
    """Return the draft itself, among versions that come newest first."""
    return next((version for version in versions if not version.is_aside), None)


def earlier(versions: Iterable[Version], shown_fingerprint: str) -> list[Version]:
    """Return one version of each text other than the one that is shown, newest first."""
    distinct: dict[str, Version] = {}
    for version in versions:
        if version.fingerprint != shown_fingerprint:
            distinct.setdefault(version.fingerprint, version)
    return list(distinct.values())


def save(db: Session, versions: Sequence[Version], new: Version, edit: Edit, frozen: Collection[Version] = ()) -> Saved:
    """Add `new` to the `versions` of a draft, which come newest first. The caller holds a lock, and commits.

    The versions in `frozen` are neither updated nor removed.
    """
    draft = current(versions)
    if draft and draft.fingerprint == new.fingerprint:
        return Saved(new.fingerprint)

    own_last = next((version for version in versions if edit.editor and version.editor == edit.editor), None)
    is_out_of_date = draft is not None and draft is not own_last and edit.seen not in ("", draft.fingerprint)
    rival = draft if is_out_of_date else None
    if is_out_of_date and new.fingerprint == edit.seen:  # Nothing was typed in this page.
        return Saved(edit.seen, rival)
    if own_last and 0 < edit.turn <= own_last.turn and (is_out_of_date or edit.turn < own_last.turn):
        # This save came twice, or a later one overtook it.
        return Saved(edit.seen, rival, own_last if is_out_of_date else None)

    new.editor, new.turn = edit.editor, edit.turn
    new.is_aside = is_out_of_date and not edit.takes_over
    if own_last and own_last not in frozen and _continues(own_last, new, draft):
        versions = [version for version in versions if version is not own_last]
        new.id = own_last.id
        new = db.merge(new)
    else:
        db.add(new)
    for version in _oldest(versions, new):
        if version not in frozen and version is not draft:
            db.delete(version)
    db.flush()
    return Saved(edit.seen, rival, new) if new.is_aside else Saved(new.fingerprint, rival)


def _oldest(versions: Sequence[Version], new: Version) -> Sequence[Version]:
    """Return the versions that make way for a new one. The size of an exercise's is bounded in `library/space.py`."""
    kept = list(versions[: KEPT_VERSIONS - 1])
    if not isinstance(new, ExerciseDraft):
        while kept and new.size + sum(version.size for version in kept) > KEPT_CHARACTERS:
            kept.pop()
    return versions[len(kept) :]


def _continues(own_last: DraftVersion, new: DraftVersion, draft: DraftVersion | None) -> bool:
    """Say whether a page's new text is only its last one, typed further."""
    deleted = own_last.size - new.size
    if deleted >= max(_LARGE_DELETION, new.size):
        return False
    return own_last.is_aside if new.is_aside else own_last is draft
