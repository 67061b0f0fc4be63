"""Runs the reference on generated inputs, and proposes as hidden cases those that it answers quickly and steadily."""

import contextlib
import itertools
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from grader.authoring import pycode
from grader.authoring.generation import example_calls
from grader.authoring.generation.example_calls import Arguments, Callee
from grader.authoring.generation.shapes import Drawer
from grader.exercise.model import ExerciseError
from grader.grading.answer_key import AnswerKey, runs_program
from grader.grading.reference_faults import MAX_CASES
from grader.i18n import Text, say
from grader.sandbox import runner, values
from grader.sandbox.protocol import MEBIBYTE, Call, End, Outcome

# For each function: how many inputs are tried, and how many of them are proposed.
_TRIED, _PROPOSED = 40, 12
_MOST_FUNCTIONS = 10
# The reference is stopped after the first number of seconds, and an input is dropped after the second.
_TIME_LIMIT, _SLOW = 1.0, 0.2
# A run stops when it has met its limits, and the remaining inputs get a new one.
_MOST_RUNS = 3
_LONGEST_RESULT = 600
IMPORT_OF_CASES = re.compile(r"(?m)^from grader\.cases import ([\w, ]+)$")


@dataclass(frozen=True)
class Proposal:
    """A case for the teacher to review: its call and the reference's result, and its line for `cases.py`."""

    call: str
    result: str
    line: str


def _distinct_draws(examples: Sequence[Arguments], seed: str) -> list[Arguments]:
    """Return inputs that differ from one another and from the examples."""
    drawer = Drawer(random.Random(seed))
    # An example that several tests repeat would make its values look like the only ones allowed.
    examples = list({values.display(example, MEBIBYTE): example for example in examples}.values())
    known = {values.display(example) for example in examples}
    draws = {values.display(drawn): drawn for drawn in (drawer.arguments(examples) for _ in range(3 * _TRIED))}
    return [drawn for text, drawn in draws.items() if text not in known and example_calls.is_literal(drawn)][:_TRIED]


def _outcomes(key: AnswerKey, calls: Sequence[Call]) -> Iterator[Outcome]:
    program = replace(key.reference_program, exported_names=None, required_names=())
    done = 0
    for _ in range(_MOST_RUNS):
        if done < len(calls):
            facts = runner.run(key.sandbox, program, replace(key.limits, cpu=_TIME_LIMIT), calls[done:])
            answered = list(itertools.takewhile(lambda outcome: outcome.end is not End.SKIPPED, facts.cases))
            done += len(answered)
            yield from answered


def _steady_outcomes(key: AnswerKey, calls: Sequence[Call]) -> dict[int, Outcome]:
    """Return, by index, the outcomes of the quick calls that give the same data in another order and another seed."""
    first = {
        index: outcome
        for index, outcome in enumerate(_outcomes(key, calls))
        if outcome.end is End.RETURNED and outcome.cpu < _SLOW and '{"opaque":' not in outcome.value
    }
    backwards = list(reversed(first))
    again = _outcomes(key, [replace(calls[index], seed=1) for index in backwards])
    steady = {
        index
        for index, outcome in zip(backwards, again, strict=False)
        if (outcome.value, outcome.printed) == (first[index].value, first[index].printed)
    }
    return {index: outcome for index, outcome in first.items() if index in steady}


def _varied(proposals: Sequence[Proposal]) -> list[Proposal]:
    """Choose some whose results differ as much as possible. If all agree, a constant would pass, so none is kept."""
    seen: Counter[str] = Counter()
    ranks = {}
    for proposal in proposals:
        if len(proposal.result) <= _LONGEST_RESULT:
            ranks[proposal] = seen[proposal.result]
            seen[proposal.result] += 1
    if len(seen) < 2:
        return []
    return sorted(
        sorted(ranks, key=ranks.__getitem__)[:_PROPOSED], key=lambda proposal: (len(proposal.call), proposal.call)
    )


def _call_code(callee: Callee, arguments: Sequence[str]) -> str:
    first_named = len(arguments) - callee.named_count
    named = [f"{name}={text}" for name, text in zip(callee.parameters, arguments, strict=True)][first_named:]
    return f"{callee.code}({', '.join([*arguments[:first_named], *named])})"


def _of_function(key: AnswerKey, callee: Callee, examples: Sequence[Arguments]) -> list[Proposal]:
    draws = _distinct_draws(examples, callee.code)
    code = _call_code(callee, callee.parameters)
    # The arguments come back too, since the function's work may be to change them.
    probe = f"{code}, [{', '.join(callee.parameters)}]"
    givens = [dict(zip(callee.parameters, drawn, strict=True)) for drawn in draws]
    outcomes = _steady_outcomes(
        key, [Call(probe, values.encode(given, MEBIBYTE), whole_output=True) for given in givens]
    )
    results = {index: values.decode(outcome.value) for index, outcome in outcomes.items()}
    changed = [
        place
        for place in range(len(callee.parameters))
        if any(after[place] != draws[index][place] for index, (_value, after) in results.items())
    ]
    works_in_place = bool(changed) and all(value is None for value, _after in results.values())
    if works_in_place:
        code += "; " + ", ".join(callee.parameters[place] for place in changed)
    proposals = []
    for index, (value, after) in results.items():
        texts = [values.display(argument, MEBIBYTE) for argument in draws[index]]
        printed = outcomes[index].printed
        if works_in_place:
            result = ", ".join(f"{callee.parameters[place]} = {values.display(after[place])}" for place in changed)
        else:
            result = "" if printed and value is None else values.display(value)
        given = ", ".join(f"{name}={text}" for name, text in zip(callee.parameters, texts, strict=True))
        line = f'hide("{code}", {given}){callee.options}'
        proposals.append(Proposal(_call_code(callee, texts), values.printable(printed + result).rstrip("\n"), line))
    return _varied(proposals)


def typed_value(line: str) -> Any:
    """Return a typed line as a number, if it is one."""
    for kind in (int, float):
        with contextlib.suppress(ValueError):
            if str(kind(line)) == line and example_calls.is_literal(kind(line)):
                return kind(line)
    return line


def _typed_examples(key: AnswerKey) -> list[list[Arguments]]:
    """Return the lines that the examples type into a whole program, in groups that have as many lines."""
    groups = defaultdict(list)
    for case in example_calls.plain_cases(key):
        if runs_program(case) and case.code == "run_program()" and case.stdin.strip():
            typed = tuple(map(typed_value, case.stdin.splitlines()))
            groups[len(typed)].append(typed)
    return list(groups.values())


def _of_program(key: AnswerKey, groups: Sequence[Sequence[Arguments]]) -> list[Proposal]:
    typed_texts = []
    has_count = all(example[0] == len(example) - 1 for group in groups for example in group)
    last_lines = [example[-1] for group in groups for example in group]
    has_end_mark = len(groups) > 1 and len({str(line).lower() for line in last_lines}) == 1
    for group in groups:
        for drawn in _distinct_draws(group, "run_program")[: max(1, _TRIED // len(groups))]:
            lines = list(drawn)
            if has_count:
                lines[0] = len(lines) - 1
            if has_end_mark:
                lines[-1] = last_lines[0]
            if tuple(lines) not in group:
                typed_texts.append("".join(f"{line}\n" for line in lines))
    outcomes = _steady_outcomes(key, [Call("run_program()", stdin=typed, whole_output=True) for typed in typed_texts])
    proposals = [
        Proposal(
            "input() → " + ", ".join(map(repr, typed_texts[index].splitlines())),
            values.printable(outcome.printed).rstrip("\n"),
            f'hide("run_program()").stdin({typed_texts[index]!r})',
        )
        for index, outcome in outcomes.items()
        if outcome.printed.strip()
    ]
    return _varied(proposals)


@dataclass(frozen=True)
class Offer:
    """The proposals for an exercise, and warnings about the functions for which there is none."""

    proposals: tuple[Proposal, ...]
    warnings: tuple[Text, ...]
    # The points of the section that they get. With None they join the only one, and the examples alone earn nothing.
    points: float | None

    @property
    def summary(self) -> Text:
        return say("Hidden cases to review: %(count)s.", count=len(self.proposals))


def offer(key: AnswerKey, progress: Callable[[int, int], None] = lambda _done, _total: None) -> Offer:
    """Propose hidden cases, the same ones each time, or raise ExerciseError with the reason why there are none."""
    if key.exercise.is_sql:
        raise ExerciseError(
            say('No input can be generated for SQL. Write cases such as `hide("run_query(setup)", setup="INSERT …")`.')
        )
    examples = example_calls.find(key)
    typed_examples = _typed_examples(key)
    if not examples and not typed_examples:
        raise ExerciseError(
            say(
                "No input can be generated: no example gives plain values, such as numbers, texts or lists, "
                "to a function of the solution. Write `hide(…)` cases in cases.py."
            )
        )
    callees = sorted(examples, key=lambda callee: -len(examples[callee]))[:_MOST_FUNCTIONS]
    proposals = _of_program(key, typed_examples) if typed_examples else []
    covered = set()
    for done, callee in enumerate(callees):
        progress(done, len(callees))
        if of_function := _of_function(key, callee, examples[callee]):
            proposals += of_function
            covered.add(callee.code.partition("(")[0].rpartition(".")[2])
    if not proposals:
        raise ExerciseError(
            say(
                "No input can be generated: on those that were tried, the solution fails, takes too long, "
                "depends on chance or always gives the same result. Write `hide(…)` cases in cases.py."
            )
        )
    definitions = [
        node.name
        for node, _text in pycode.statements(key.reference_program.source)
        if isinstance(node, pycode.DEFINITIONS)
    ]
    tested = {name for entry in key.entries for name in re.findall(r"\w+", entry.case.label)}
    uncovered = ", ".join(name for name in definitions if name in tested - covered)
    warnings = [say("No input could be generated for `%(names)s`.", names=uncovered)] if uncovered else []
    points = sum(section.points for section in key.sections) if len(key.sections) > 1 else None
    return Offer(tuple(proposals[: MAX_CASES - len(key.entries)]), tuple(warnings), points)


def with_cases(cases_source: str, chosen: Sequence[Proposal], points: float | None) -> str:
    """Return the text of `cases.py` with the chosen cases at its end, in a new section if it has `points`."""
    lines = [proposal.line for proposal in chosen]
    words = {"hide"}
    if points is not None:
        words |= {"section", "text"}
        title = say("Other inputs")
        lines.insert(0, f'section(text("{title.fr}", en="{title.en}"), points={points:g})')
    source = cases_source.rstrip() + "\n"
    own_import = IMPORT_OF_CASES.search(source)
    if own_import and not words & pycode.defined(source.replace(own_import[0], "")):
        imported = sorted(words | {word.strip() for word in own_import[1].split(",")})
        source = source.replace(own_import[0], f"from grader.cases import {', '.join(imported)}", 1)
    else:
        lines.insert(0, f"from grader.cases import {', '.join(sorted(words))}\n")
    return "\n".join([source, *lines, ""])
