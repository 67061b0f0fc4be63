"""Draws values that resemble some samples: the same types, alphabets and ranges, and the same evident properties.

Each draw takes one sample as its model, so that a property which only some samples have comes up too.
"""

import itertools
import random
import re
import string
from collections.abc import Sequence
from typing import Any

# A range of integers that is narrower than this says little about its bounds, and is widened.
_NARROW = 8
_LONGEST = 12
# Deeper than this, a value is its model, so that drawing a tree ends.
_DEEPEST = 4
_SEQUENCES = (list, tuple, str)


def _is_integer(value: Any) -> bool:
    return type(value) is int


def is_sorted(members: Sequence[Any]) -> bool:
    try:
        return all(first <= second for first, second in itertools.pairwise(members))
    except TypeError:
        return False


def _are_distinct(members: Sequence[Any]) -> bool:
    return len(set(map(repr, members))) == len(members)


def form_of(text: str) -> str:
    """Return the form of a text, such as `99:99` for a time."""
    return re.sub(r"[A-Z]", "A", re.sub(r"[a-z]", "a", re.sub(r"[0-9]", "9", text)))


class Drawer:
    """Draws values and lists of arguments with one source of chance."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def arguments(self, examples: Sequence[tuple[Any, ...]]) -> tuple[Any, ...]:
        """Draw arguments like those of the examples, with the relations that they have with one another."""
        model = self._rng.choice(examples)
        alike = [example for example in examples if list(map(type, example)) == list(map(type, model))]
        columns = list(zip(*alike, strict=True))
        drawn: list[Any] = []
        for index, column in enumerate(columns):
            twins = [other for other in range(index) if _have_equal_lengths(columns[other], column)]
            drawn.append(self.value(model[index], column, length=len(drawn[twins[0]]) if twins else None))
        for first, second in itertools.permutations(range(len(model)), 2):
            self._relate(drawn, first, second, model, list(zip(columns[first], columns[second], strict=True)))
        return tuple(drawn)

    def _relate(
        self, drawn: list[Any], first: int, second: int, model: Sequence[Any], pairs: list[tuple[Any, Any]]
    ) -> None:
        """Give the argument `first` the relation that it has with `second` in the examples."""
        one, other = model[first], model[second]
        if _is_integer(one) and _is_integer(other):
            if len(pairs) > 1 and all(low <= high for low, high in pairs) and drawn[first] > drawn[second]:
                drawn[first], drawn[second] = drawn[second], drawn[first]
            return
        if not isinstance(other, (*_SEQUENCES, dict, set)) or isinstance(one, list | dict | set):
            return
        members = sorted(drawn[second], key=repr)
        if _is_integer(one) and len(pairs) > 1 and all(count == len(whole) for count, whole in pairs):
            drawn[first] = len(members)
        elif one in list(other) and members:
            drawn[first] = self._rng.choice(members)
        elif _is_integer(one) and members and all(0 <= place < len(whole) for place, whole in pairs):
            drawn[first] = self._rng.randrange(len(members))
        elif isinstance(one, str) and isinstance(other, str) and one and one != other and one in other:
            start = self._rng.randrange(max(1, len(members) - len(one) + 1))
            drawn[first] = drawn[second][start : start + len(one)]

    def value(self, model: Any, samples: Sequence[Any], depth: int = 0, length: int | None = None) -> Any:
        """Draw a value like `model`, which is one of `samples`. A sequence has `length` members if that is given."""
        alike = [sample for sample in samples if type(sample) is type(model)]
        if depth > _DEEPEST:
            return model
        match model:
            case bool():
                return self._rng.random() < 0.5
            case int():
                return self._integer(alike)
            case float():
                return self._float(alike)
            case str():
                return self._text(model, alike, length)
            case list() | tuple():
                return type(model)(self._members(model, alike, depth, length))
            case set():
                as_lists = [sorted(sample, key=repr) for sample in alike]
                return set(self._members(sorted(model, key=repr), as_lists, depth, length))
            case dict():
                return self._dictionary(model, alike, depth)
        return model

    def _like_any(self, samples: Sequence[Any], depth: int, length: int | None = None) -> Any:
        return self.value(self._rng.choice(samples), samples, depth + 1, length)

    def _integer(self, samples: Sequence[int]) -> int:
        bounds = sorted(set(samples))
        low, high = bounds[0], bounds[-1]
        # A few values that come back again and again are a code, such as bits or the cells of a board.
        if len(samples) >= 2 * len(bounds) and 1 < len(bounds) <= 3:
            return self._rng.choice(bounds)
        if high - low < _NARROW:
            floor = min(low, 1) if low >= 0 else low - _NARROW
            return self._rng.randint(max(floor, low - _NARROW), high + _NARROW)
        # Drawing between two neighbours keeps small values likely beside one very large sample.
        index = self._rng.randrange(len(bounds) - 1)
        return self._rng.randint(bounds[index], bounds[index + 1])

    def _float(self, samples: Sequence[float]) -> float:
        low, high = min(samples), max(samples)
        if low == high:
            low, high = sorted((low / 2, 2 * low or 1.0))
        decimals = max(len(repr(sample).partition(".")[2]) for sample in samples)
        drawn = self._rng.uniform(low, high)
        return drawn if any("e" in repr(sample) for sample in samples) else round(drawn, decimals)

    def _length(self, samples: Sequence[Any]) -> int:
        lengths = [len(sample) for sample in samples]
        if len(lengths) > 2 and len(set(lengths)) == 1:
            return lengths[0]
        return self._rng.randint(min(*lengths, 2), min(max(lengths) + 2, max(_LONGEST, min(lengths))))

    def _text(self, model: str, samples: Sequence[str], length: int | None) -> str:
        kinds = sorted(set(samples))
        if length is None and len(samples) >= 2 * len(kinds):  # The same few words come back: they are choices.
            return self._rng.choice(kinds)
        alphabet = "".join(samples)
        if not alphabet:
            return model
        has_form = re.search("9[^9]+9", form_of(model)) and all(form_of(sample) == form_of(model) for sample in samples)
        if has_form:
            return "".join(self._character(column) for column in zip(*samples, strict=True))
        if length is None and " " in model.strip():
            words = [word for sample in samples for word in sample.split()]
            return " ".join(self._rng.choices(words, k=max(1, self._length([sample.split() for sample in samples]))))
        if length is None:
            length = 1 if all(len(sample) == 1 for sample in samples) else self._length(samples)
        return "".join(self._arranged(self._rng.choices(alphabet, k=length), model, samples))

    def _character(self, column: Sequence[str]) -> str:
        """Draw one character of a text with a fixed form. A digit is no larger than those seen in its place."""
        return self._rng.choice(string.digits[: int(max(column)) + 1] if column[0] in string.digits else column)

    def _members(
        self, model: Sequence[Any], samples: Sequence[Sequence[Any]], depth: int, length: int | None
    ) -> list[Any]:
        same_length = [sample for sample in samples if len(sample) == len(model)]
        is_mixed = len({float if _is_integer(member) else type(member) for member in model}) > 1
        is_record = is_mixed or (isinstance(model, tuple) and len(same_length) == len(samples) and len(model) <= 4)
        if is_record and length in (None, len(model)):
            return [self._like_any(column, depth) for column in zip(*same_length, strict=True)]
        pool = [member for sample in samples for member in sample]
        if not pool:
            return []
        if length is None:
            length = self._length(samples)
        for start in (0, 1):
            if _are_permutations(samples, start):
                return self._arranged(self._rng.sample(range(start, start + length), length), model, samples)
        width = self._width(samples, length)
        members = [self._like_any(pool, depth, width) for _ in range(length)]
        if len(pool) > 3 and all(map(_are_distinct, samples)):
            spare = [self._like_any(pool, depth, width) for _ in range(5 * length)]
            distinct = list({repr(member): member for member in members + spare}.values())
            members = distinct[:length] if len(distinct) >= length else members
        return self._arranged(members, model, samples)

    def _width(self, tables: Sequence[Sequence[Any]], height: int) -> int | None:
        """Return the length of every row, if the samples are rectangular tables."""
        rows = [row for table in tables for row in table]
        if not all(isinstance(row, list | str) for row in rows) or not any(len(table) > 1 for table in tables):
            return None
        if any(len({len(row) for row in table}) > 1 for table in tables):
            return None
        if all(len(table[0]) == len(table) for table in tables if table) and isinstance(rows[0], list):
            return height
        return len(self._rng.choice(rows))

    def _arranged(self, members: list[Any], model: Sequence[Any], samples: Sequence[Sequence[Any]]) -> list[Any]:
        """Give members the order that all the samples have or, for a palindrome, that the model has."""
        is_telling = any(len(set(map(repr, sample))) > 2 for sample in samples)
        try:
            if is_telling and all(map(is_sorted, samples)):
                return sorted(members)
            if is_telling and all(is_sorted(sample[::-1]) for sample in samples):
                return sorted(members, reverse=True)
            if len(model) > 2 and model == model[::-1]:
                return [members[min(index, len(members) - 1 - index)] for index in range(len(members))]
            if len(model) > 2 and not isinstance(model, str) and is_sorted(model):
                return sorted(members)
        except TypeError:  # The members are of types that have no order between them.
            pass
        return members

    def _dictionary(self, model: dict[Any, Any], samples: Sequence[dict[Any, Any]], depth: int) -> dict[Any, Any]:
        if _is_graph(model):
            return self._graph(model)
        is_record = len(samples) > 1 and all(sample.keys() == model.keys() for sample in samples)
        if is_record or len(set(map(type, model.values()))) > 1:
            return {key: self._like_any([sample[key] for sample in samples if key in sample], depth) for key in model}
        keys = list(dict.fromkeys(key for sample in samples for key in sample))
        pool = [member for sample in samples for member in sample.values()]
        chosen = self._rng.sample(keys, min(len(keys), self._length(samples)))
        return {key: self._like_any(pool, depth) for key in chosen}

    def _graph(self, model: dict[Any, Any]) -> dict[Any, Any]:
        """Draw other edges between the same vertices. They go both ways if the model's do."""
        is_symmetric = all(start in model[end] for start, ends in model.items() for end in ends)
        density = sum(map(len, model.values())) / max(1, len(model) * (len(model) - 1))
        pairs = itertools.combinations(model, 2) if is_symmetric else itertools.permutations(model, 2)
        edges = {pair for pair in pairs if self._rng.random() < density}
        edges |= {(end, start) for start, end in edges if is_symmetric}
        return {start: type(ends)(end for end in model if (start, end) in edges) for start, ends in model.items()}


def _is_graph(model: dict[Any, Any]) -> bool:
    """Say whether a dictionary gives each of its keys some of the others."""
    vertices = list(model)
    has_lists = all(isinstance(ends, list | set | tuple) for ends in model.values())
    return has_lists and any(model.values()) and all(end in vertices for ends in model.values() for end in ends)


def _are_permutations(samples: Sequence[Sequence[Any]], start: int) -> bool:
    """Say whether each sample holds the integers from `start` on, once each, and one of them is out of order."""
    if not all(_is_integer(member) for sample in samples for member in sample) or all(map(is_sorted, samples)):
        return False
    is_telling = sum(map(len, samples)) > 5
    return is_telling and all(sorted(sample) == list(range(start, start + len(sample))) for sample in samples)


def _have_equal_lengths(first: Sequence[Any], second: Sequence[Any]) -> bool:
    are_sequences = isinstance(first[0], _SEQUENCES) and isinstance(second[0], _SEQUENCES)
    return are_sequences and all(len(one) == len(other) for one, other in zip(first, second, strict=True))
