"""Finds exercises by their words, their level and their tags."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from grader.classroom.errors import RefusedError
from grader.classroom.library.cards import Card, searchable
from grader.exercise.chapters import Chapter, of_the_rest
from grader.i18n import Text, say

MAX_WORDS = 12


@dataclass(frozen=True)
class Query:
    """What a teacher looks for. An empty field accepts everything."""

    words: str = ""
    level: str = ""
    # A tag is named by its French text.
    tag: str = ""
    is_for_loose: bool = False


def _word_starts(typed: str) -> list[bytes]:
    """Return what must start a word of an exercise. A plural finds its singular."""
    words = searchable(typed).split()
    if len(words) > MAX_WORDS:
        raise RefusedError(say("Search for %(most)s words at most.", most=MAX_WORDS))
    return [b" " + (word.removesuffix(b"s") if len(word) > 3 else word) for word in words]


def find(cards: Mapping[str, Card], chapters: Sequence[Chapter], query: Query) -> list[Card]:
    """Return the exercises that have every word. Those that need their prompt for it come after the others."""
    starts = _word_starts(query.words)
    if query.words.strip() and not starts:
        return []
    if query.is_for_loose:
        candidates = [cards[slug] for slug in of_the_rest(chapters, cards).slugs]
    else:
        candidates = list(cards.values())
    if query.level:
        candidates = [card for card in candidates if card.level == query.level]
    if query.tag:
        candidates = [card for card in candidates if any(tag.fr == query.tag for tag in card.tags)]
    best = candidates
    for start in starts:
        best = [card for card in best if start in card.heading_words]
        candidates = [card for card in candidates if start in card.heading_words or start in card.prompt_words]
    best_slugs = {card.slug for card in best}
    return best + [card for card in candidates if card.slug not in best_slugs]


def tags_of(cards: Iterable[Card], language: str) -> list[Text]:
    """Return each tag once, in alphabetical order."""
    by_name = {tag.fr: tag for card in cards for tag in card.tags}
    return sorted(by_name.values(), key=lambda tag: searchable(tag[language]))
