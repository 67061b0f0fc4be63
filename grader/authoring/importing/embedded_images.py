"""Makes files of the images that are stored inside a notebook or a Moodle export."""

import base64
import binascii
import hashlib
import mimetypes
import re
from pathlib import PurePosixPath

from anyascii import anyascii

from grader.authoring.importing.collection import MAX_FILE
from grader.authoring.importing.material import Material
from grader.exercise.folders import IMAGE_SUFFIXES

_INLINE = re.compile(r"data:(image/[\w+]+);base64,([A-Za-z0-9+/=]+)")


def keep(material: Material, name: str, content: bytes, media_type: str = "") -> str | None:
    """Put an image in `material` and return its name there, or None if a prompt cannot show it."""
    original = PurePosixPath(name)
    suffix = mimetypes.guess_extension(media_type) or original.suffix.lower()
    if suffix not in IMAGE_SUFFIXES or len(content) > MAX_FILE:
        return None
    stem = re.sub(r"\W+", "-", anyascii(original.stem)).strip("-")[:40] or "image"
    # Jupyter calls every pasted picture `image.png`.
    own_name = f"{stem}-{hashlib.sha256(content).hexdigest()[:6]}{suffix}"
    material.binaries[own_name] = content
    return own_name


def keep_inline(material: Material, text: str) -> str:
    """Return `text` with the name of a file in place of each image that is written out in its address."""

    def kept(found: re.Match[str]) -> str:
        try:
            return keep(material, "image", base64.b64decode(found[2]), found[1]) or found[1]
        except binascii.Error:
            return found[1]

    return _INLINE.sub(kept, text)
