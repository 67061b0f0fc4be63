"""Chooses the inputs to try for a family of cases, and says which of two is the better one to offer."""

import itertools
import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from grader.authoring.generation.example_calls import Arguments, is_literal
from grader.authoring.generation.killing.edge_values import EdgeValues
from grader.authoring.generation.killing.families import Family
from grader.authoring.generation.shapes import Drawer, form_of, is_sorted
from grader.sandbox import values

# A teacher must be able to read an input, which is no longer than this when it is written.
_LONGEST = 400
_MOST_VARIATIONS = 300
_MOST_MODELS, _MOST_SAMPLES = 5, 40


class Rank(NamedTuple):
    """The lowest is offered. An input that is unlike all the examples is the likeliest to be outside the prompt."""

    is_unusual: bool
    length: int
    magnitude: float


def _parts(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, list | tuple | set | dict):
        for member in value.items() if isinstance(value, dict) else value:
            yield from _parts(member)


def _traits(arguments: Arguments) -> set[tuple[int, str]]:
    """Return what a prompt often rules out, with the place of the argument that has it."""
    traits = set()
    for place, argument in enumerate(arguments):
        for part in _parts(argument):
            traits.add((place, type(part).__name__))
            if isinstance(part, int | float) and part < 0:
                traits.add((place, "negative"))
            if isinstance(part, str) and (not part or "9" in form_of(part)):
                traits.add((place, f"form {form_of(part)}"))
            if isinstance(part, list) and not is_sorted(part):
                traits.add((place, "unsorted"))
            if isinstance(part, list) and len({len(row) for row in part if isinstance(row, list)}) > 1:
                traits.add((place, "ragged"))
    return traits


class Inputs:
    """The inputs for one family. They are the same each time."""

    def __init__(self, family: Family, relatives: Sequence[Family], edge_values: EdgeValues) -> None:
        """`relatives` are the families that have the same code and variables, in any section and with any options."""
        self._family = family
        self._edge_values = edge_values
        self._rng = random.Random(family.pattern.code)
        self._all_examples = [example for relative in relatives for example in relative.examples]
        self._usual_traits = {trait for example in self._all_examples for trait in _traits(example)}
        self._made: set[str] = set()

    def rank(self, arguments: Arguments) -> Rank:
        magnitude = sum(abs(part) for part in _parts(arguments) if isinstance(part, int | float) and abs(part) < 1e300)
        return Rank(not _traits(arguments) <= self._usual_traits, len(values.display(arguments)), magnitude)

    def first(self, count: int) -> list[Arguments]:
        """Return inputs of every sort in turn, so that a search which is cut short has tried some of each."""
        examples = self._family.examples
        models = sorted(examples, key=self.rank)[: _MOST_MODELS - 1] + examples[:1]
        drawer = Drawer(self._rng)
        sorts = [
            iter(examples),
            _in_turns([self._variations(model) for model in models]),
            _in_turns([self._variations(model) for model in reversed(models)]),
            (drawer.arguments(examples[:_MOST_SAMPLES]) for _ in range(count)),
            (self._varied_repeatedly(self._rng.choice(models)) for _ in range(count)),
            (self._varied_repeatedly(self._rng.choice(self._all_examples)) for _ in range(count)),
        ]
        return self._new(_in_turns(sorts), count)

    def simpler_than(self, found: Iterable[Arguments], count: int) -> list[Arguments]:
        """Return inputs that are near those that were found, and better to offer."""
        simpler = [
            sorted((other for other in self._variations(model) if self.rank(other) < self.rank(model)), key=self.rank)
            for model in found
        ]
        return self._new(_in_turns(simpler), count)

    def _new(self, inputs: Iterable[Arguments], count: int) -> list[Arguments]:
        chosen: list[Arguments] = []
        for arguments in map(self._with_typing_habits, inputs):
            if len(chosen) >= count:
                break
            text = values.display(arguments)
            if text not in self._made and len(text) <= _LONGEST and is_literal(arguments):
                self._made.add(text)
                chosen.append(arguments)
        return chosen

    def _choices(self, arguments: Arguments, place: int) -> list[Any]:
        """Return other values for one argument: first those that make it equal to another, or to its length."""
        value = arguments[place]
        related: list[Any] = []
        for other in arguments[:place] + arguments[place + 1 :]:
            related.append(other)
            if isinstance(other, int):
                related += [other - 1, other + 1]
            elif isinstance(other, list | tuple | str | dict):
                members = list(other)
                related += [len(members), len(members) - 1, *members[:1], *members[-1:]]
        alike = [other for other in related if type(other) is type(value)]
        return [*alike, *itertools.islice(self._edge_values.variations(value), _MOST_VARIATIONS)]

    def _variations(self, arguments: Arguments) -> Iterator[Arguments]:
        """Yield the inputs that differ in one argument."""
        return _in_turns(
            [
                [_replaced(arguments, place, value) for value in self._choices(arguments, place)]
                for place in range(len(arguments))
            ]
        )

    def _varied_repeatedly(self, arguments: Arguments) -> Arguments:
        for _ in range(self._rng.randint(2, 2 + len(arguments))):
            place = self._rng.randrange(len(arguments))
            if choices := self._choices(arguments, place):
                arguments = _replaced(arguments, place, self._rng.choice(choices))
        return arguments

    def _with_typing_habits(self, arguments: Arguments) -> Arguments:
        """Make typed lines start with their count, or stop at an end mark, if those of every example do."""
        if not self._family.pattern.has_typed_lines:
            return arguments
        examples = [example[-1] for example in self._all_examples]
        lines = list(arguments[-1])
        lengths_vary = len(set(map(len, examples))) > 1
        end_mark = examples[0][-1]
        if lines and all(1 < len(example) == _count_of(example) for example in examples):
            lines[0] = len(lines) - 1
        elif lengths_vary and all(example[-1] == end_mark for example in examples):
            lines = [*itertools.takewhile(lambda line: line != end_mark, lines), end_mark]
        return (*arguments[:-1], lines)


def _count_of(lines: Sequence[Any]) -> int | None:
    """Return how many lines there are in all, if the first says how many follow."""
    return lines[0] + 1 if isinstance(lines[0], int) else None


def _replaced(arguments: Arguments, place: int, value: Any) -> Arguments:
    return (*arguments[:place], value, *arguments[place + 1 :])


def _in_turns(sources: Sequence[Iterable[Arguments]]) -> Iterator[Arguments]:
    for turn in itertools.zip_longest(*sources):
        yield from (arguments for arguments in turn if arguments is not None)
