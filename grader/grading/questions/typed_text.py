"""Undoes what keyboards, phones and word processors do to a typed answer."""

import re
import unicodedata

from grader.sandbox.values import printable

_PLAIN_SIGNS = str.maketrans(
    {
        **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
        **dict.fromkeys([0x200B, 0x2060, 0xFEFF], ""),
        **dict.fromkeys([0x2018, 0x2019, 0x201A, 0x2032], "'"),
        **dict.fromkeys([0x201C, 0x201D, 0x201E, 0x2033], '"'),
        **dict.fromkeys([0x2010, 0x2011, 0x2012, 0x2013, 0x2212], "-"),
    }
)
# A French keyboard puts a space inside each of these quotes.
_GUILLEMET = re.compile(r"« ?| ?»")


def with_plain_lines(text: str) -> str:
    """Return a text that can be stored, with plain line ends."""
    return printable(re.sub(r"\r\n?", "\n", text))


def with_plain_signs(text: str) -> str:
    """Return a text with ordinary spaces, quotes and minus signs, and composed accents."""
    composed = unicodedata.normalize("NFC", with_plain_lines(text))
    return _GUILLEMET.sub('"', composed.translate(_PLAIN_SIGNS))


def comparable(wording: str) -> str:
    """Return the form in which two wordings of one option are equal."""
    return unicodedata.normalize("NFC", with_plain_lines(wording)).replace("\N{NO-BREAK SPACE}", " ").strip()
