"""Text in French and English, from gettext catalogues that need no Flask."""

import ctypes
import functools
import json
import locale
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

LANGUAGES = ("fr", "en")
# There is one for each subject. A message is in one of them only.
CATALOGUES = sorted((Path(__file__).parent / "locale" / "fr").glob("*.po"))


@dataclass(frozen=True)
class Text:
    """A sentence in every language. Stored reports hold these, so rewording never affects them."""

    fr: str
    en: str

    def __getitem__(self, language: str) -> str:
        return self.fr if language == "fr" else self.en

    def to_json(self) -> str:
        return json.dumps({"fr": self.fr, "en": self.en})

    @staticmethod
    def from_json(stored: str) -> "Text":
        return Text(**json.loads(stored))


class GraderError(Exception):
    """A failure with a message for the user."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.en)
        self.text = text


@functools.cache
def _french() -> dict[str, str]:
    from babel.messages.pofile import read_po

    translations: dict[str, str] = {}
    for catalogue in CATALOGUES:
        with catalogue.open("rb") as file:
            translations |= {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id and entry.string}
    return translations


def translate(message: str, language: str) -> str:
    return _french().get(message, message) if language == "fr" else message


@functools.cache
def _fixed(message: str) -> Text:
    return Text(translate(message, "fr") % {}, message % {})


def say(message: str, /, **values: object) -> Text:
    """Translate `message` and fill its `%(name)s` fields; a value may itself be a `Text`."""
    if not values:
        return _fixed(message)

    def render(language: str) -> str:
        fields = {name: v[language] if isinstance(v, Text) else v for name, v in values.items()}
        return translate(message, language) % fields

    return Text(render("fr"), render("en"))


def verbatim(text: str) -> Text:
    return Text(text, text)


def joined(pieces: Iterable[Text | str], separator: str = ", ") -> Text:
    """Join texts in each language. A plain string is the same in both."""
    texts = [verbatim(piece) if isinstance(piece, str) else piece for piece in pieces]
    return Text(separator.join(text.fr for text in texts), separator.join(text.en for text in texts))


def terminal_language() -> str:
    """Return the language that the environment asks for. Windows sets no such variable, and has a display language."""
    setting = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    if sys.platform == "win32" and not setting:
        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return "fr" if setting.startswith("fr") else "en"


def in_terminal_language(message: str) -> str:
    """Translate the commands' help, which is built before `--lang` has been read."""
    return translate(message, terminal_language())
