"""A text in SQL, with what is needed to point at a place in it."""

import re
from collections.abc import Sequence

from werkzeug.utils import cached_property

from grader.sandbox.guest.sql import tokens
from grader.sandbox.guest.sql.tokens import Token


class Script:
    """The statement of `source` that lies between two offsets, or else all of it."""

    def __init__(self, source: str, start: int = 0, end: int | None = None) -> None:
        self.source = source
        self._start = min(start, len(source))
        self._end = end
        self._statements: dict[tuple[int, int | None], Script] = {}

    @cached_property
    def tokens(self) -> list[Token]:
        own_tokens = tokens.tokens(self.source[self._start : self._end])
        return [token._replace(offset=token.offset + self._start) for token in own_tokens]

    def statement(self, start: int, end: int | None) -> "Script":
        """Return a part of the source. Several cases may fail on the same one, which is then cut into tokens once."""
        if (start, end) not in self._statements:
            self._statements[start, end] = Script(self.source, start, end)
        return self._statements[start, end]

    def line(self, token: Token | None = None) -> int:
        """Return the line of a token, or else that of the statement."""
        return self.source.count("\n", 0, token.offset if token else self._start) + 1

    def key_at(self, index: int) -> str:
        return self.tokens[index].key if 0 <= index < len(self.tokens) else ""

    def find(self, *words: str, depth: int | None = None) -> Token | None:
        """Return the first token of these keywords or signs, if they follow each other somewhere."""
        index = tokens.index_of(words, self.tokens, depth)
        return None if index is None else self.tokens[index]

    def index_of_name(self, parts: Sequence[str]) -> int | None:
        """Return where a name such as `livre.titre` first stands by itself, and is not being given by `AS`."""
        wanted = ".".join(parts).lower()
        length = 2 * len(parts) - 1
        for index, token in enumerate(self.tokens):
            if token.name.lower() == parts[0].lower() and self.key_at(index - 1) not in (".", "AS"):
                written = "".join(part.name for part in self.tokens[index : index + length]).lower()
                if written == wanted and self.key_at(index + length) != ".":
                    return index
        return None

    def line_of_name(self, name: str) -> int:
        index = self.index_of_name(name.split("."))
        return self.line(None if index is None else self.tokens[index])

    def has_phrase(self, phrase: str) -> Token | None:
        """Find a word of the front matter's rules, such as `GROUP BY` or `*`."""
        words = re.findall(r"\w+|[^\w\s]+", phrase.upper())
        return self.find(*words) if words else None
