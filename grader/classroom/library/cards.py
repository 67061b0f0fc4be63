"""What the library says of an exercise, and the words by which a search finds it."""

import string
import unicodedata
from dataclasses import dataclass

from grader.exercise.front_matter import FrontMatter
from grader.exercise.model import Exercise, ExerciseError
from grader.exercise.settings import Level
from grader.i18n import LANGUAGES, Text, say

_PUNCTUATION = (string.punctuation + string.whitespace).encode()
_TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))


def searchable(text: str) -> bytes:
    """Return a text in lower case, with no accent or punctuation, and a space before each word.

    `names.fold` knows more alphabets, but would take seconds over the prompts of a large library.
    """
    plain = unicodedata.normalize("NFKD", text.lower().replace("œ", "oe").replace("’", " "))
    return b" " + plain.encode("ascii", "ignore").translate(_TO_SPACES)


def level_label(level: Level) -> Text:
    return {
        Level.SECONDE: say("Seconde (SNT)"),
        Level.PREMIERE: say("Première (NSI)"),
        Level.TERMINALE: say("Terminale (NSI)"),
        Level.SUPERIEUR: say("Higher education"),
    }[level]


@dataclass(frozen=True)
class Card:
    """The description of one revision of an exercise."""

    slug: str
    title: Text
    level: Level | None
    # From 1 to 3, within its level.
    difficulty: int | None
    tags: tuple[Text, ...]
    # These are `searchable` and in both languages: first its name, title and tags, and then its prompt.
    heading_words: bytes
    prompt_words: bytes

    @staticmethod
    def of(exercise: Exercise) -> "Card":
        settings, tags = exercise.settings, _tags(exercise)
        headings = [text[language] for text in (exercise.title, *tags) for language in LANGUAGES]
        prompts = dict.fromkeys(exercise.prompt(language) for language in LANGUAGES)
        return Card(
            slug=exercise.slug,
            title=exercise.title,
            level=settings.level,
            difficulty=settings.difficulty,
            tags=tags,
            heading_words=searchable(" ".join([exercise.slug, *headings])),
            prompt_words=searchable(" ".join(prompts)),
        )


def _tags(exercise: Exercise) -> tuple[Text, ...]:
    """Pair the tags of the prompt with those of its translation, if that has as many."""
    french = exercise.settings.tags
    try:
        english = FrontMatter(exercise.read("prompt.en.md")).settings.tags if french else ()
    except ExerciseError:  # The front matter of a translation is free, and refuses no exercise.
        english = ()
    return tuple(map(Text, french, english if len(english) == len(french) else french))
