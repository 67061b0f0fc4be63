"""Searches, within a bound, for the smallest input that kills each surviving mutant."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from grader.authoring.check import Checker
from grader.authoring.generation.example_calls import Arguments
from grader.authoring.generation.killing import confirmation, families, results
from grader.authoring.generation.killing.bench import Bench, is_failed
from grader.authoring.generation.killing.cases_file import CasesFile, NewCase
from grader.authoring.generation.killing.edge_values import EdgeValues
from grader.authoring.generation.killing.families import Family
from grader.authoring.generation.killing.inputs import Inputs, Rank
from grader.authoring.generation.killing.offers import (
    Killed,
    KillingCase,
    Offers,
    Unkilled,
    fingerprint_of_other_files,
)
from grader.authoring.mutants import Survivor
from grader.exercise.model import Exercise
from grader.grading.answer_key import VARIANTS, AnswerKey
from grader.grading.graded import GradedCase
from grader.grading.reference_faults import MAX_CASES
from grader.grading.teacher_code import CASES_FILE
from grader.i18n import Text, joined, say
from grader.sandbox.protocol import Sandbox

# No input is tried after this long. What was found by then is still confirmed.
MAX_SECONDS = 60
MAX_INPUTS = 2000
# The first round shares this many inputs between the families. The later rounds simplify what it found.
_FIRST_INPUTS = 1200
_MOST_FAMILIES, _MOST_INPUTS_OF_A_FAMILY = 20, 400
_SIMPLIFYING_ROUNDS, _SIMPLER_INPUTS = 4, 100
_CONFIRMING_ROUNDS = 3

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class _Candidate:
    family: Family
    arguments: Arguments
    rank: Rank
    new_case: NewCase


class _Search:
    """One search, with the candidates that each mutant has failed so far."""

    def __init__(
        self, key: AnswerKey, other_sandbox: Sandbox, cases_file: CasesFile, progress: Progress, seconds: float
    ) -> None:
        self._key = key
        self._cases_file = cases_file
        self._bench = Bench(key, other_sandbox, cases_file, self._may_go_on)
        self._progress = progress
        self._deadline = time.monotonic() + seconds
        self._steps_done, self._step_count = 0, 1
        self._killers: dict[Survivor, dict[str, _Candidate]] = defaultdict(dict)
        self._tried_lines: set[str] = set()
        self.tried_count = 0
        self.is_cut_short = False

    def _may_go_on(self) -> bool:
        self._progress(self._steps_done, self._step_count)
        self.is_cut_short = time.monotonic() >= self._deadline
        return not self.is_cut_short

    def explore(self, all_families: Sequence[Family], survivors: Sequence[Survivor]) -> None:
        """Try inputs of each family on every survivor, then simpler ones near the best that were found."""
        edge_values = EdgeValues(self._key.reference_program.source)
        searched = all_families[:_MOST_FAMILIES]
        inputs = {family: Inputs(family, _relatives(family, all_families), edge_values) for family in searched}
        count = min(_MOST_INPUTS_OF_A_FAMILY, _FIRST_INPUTS // len(searched))
        self._step_count = len(searched) + _SIMPLIFYING_ROUNDS + 1
        for family in searched:
            if self._may_go_on():
                self._try(family, inputs[family], inputs[family].first(count), survivors)
            self._steps_done += 1
        for _ in range(_SIMPLIFYING_ROUNDS):
            best = self._best(survivors)
            for family in searched:
                found = {survivor: killer.arguments for survivor, killer in best.items() if killer.family is family}
                count = min(_SIMPLER_INPUTS, MAX_INPUTS - self.tried_count)
                if found and self._may_go_on():
                    self._try(family, inputs[family], inputs[family].simpler_than(found.values(), count), list(best))
            self._steps_done += 1

    def _try(self, family: Family, inputs: Inputs, drawn: Sequence[Arguments], survivors: Sequence[Survivor]) -> None:
        made = [
            _Candidate(family, arguments, inputs.rank(arguments), family.new_case(arguments)) for arguments in drawn
        ]
        # The reference is likeliest to run for ever on the unusual inputs, so they come last.
        made.sort(key=lambda candidate: candidate.rank.is_unusual)
        candidates = {new.new_case.line: new for new in made if new.new_case.line not in self._tried_lines}
        if not candidates:
            return
        self._tried_lines.update(candidates)
        batch = self._bench.prepare(family, [candidate.new_case for candidate in candidates.values()])
        self.tried_count += batch.tried_count
        lines = sorted(batch.entries, key=lambda line: candidates[line].rank)
        lines_by_number = {batch.entries[line].case.number: line for line in lines}
        for survivor in survivors:
            graded = self._bench.grade(batch.key, survivor.mutant.source, [batch.entries[line] for line in lines])
            for case in filter(is_failed, graded):
                line = lines_by_number[case.entry.case.number]
                self._killers[survivor][line] = candidates[line]

    def _best(self, survivors: Sequence[Survivor]) -> dict[Survivor, _Candidate]:
        return {
            survivor: min(self._killers[survivor].values(), key=lambda candidate: candidate.rank)
            for survivor in survivors
            if self._killers[survivor]
        }

    def _fewest(self, survivors: Sequence[Survivor]) -> dict[Survivor, _Candidate]:
        """Give each survivor its best killer, unless one that another survivor needs does as well."""
        best = self._best(survivors)
        chosen: dict[Survivor, _Candidate] = {}
        for survivor in sorted(best, key=lambda survivor: best[survivor].rank, reverse=True):
            shared = [
                killer
                for killer in chosen.values()
                if killer.new_case.line in self._killers[survivor]
                and killer.rank.is_unusual == best[survivor].rank.is_unusual
            ]
            chosen[survivor] = min(shared, key=lambda killer: killer.rank, default=best[survivor])
        return chosen

    def confirm(self, survivors: Sequence[Survivor]) -> dict[Survivor, tuple[NewCase, GradedCase]]:
        """Return the case that kills each survivor, and what it does on it. If one does not, the next is tried."""
        kills: dict[Survivor, tuple[NewCase, GradedCase]] = {}
        for round_number in range(_CONFIRMING_ROUNDS):
            chosen = self._fewest([survivor for survivor in survivors if survivor not in kills])
            if not chosen or (round_number and not self._may_go_on()):
                break
            claims = {survivor: killer.new_case for survivor, killer in chosen.items()}
            failures = confirmation.confirmed(
                self._key, self._cases_file, claims, lambda: self._progress(self._steps_done, self._step_count)
            )
            for survivor, new_case in claims.items():
                del self._killers[survivor][new_case.line]
                if survivor in failures:
                    kills[survivor] = new_case, failures[survivor]
        return kills


def _relatives(family: Family, all_families: Sequence[Family]) -> list[Family]:
    def call_of(other: Family) -> tuple[object, ...]:
        return other.pattern.code, other.pattern.variables, other.pattern.has_typed_lines

    return [other for other in all_families if call_of(other) == call_of(family)]


def _why_not_searched(key: AnswerKey) -> Text | None:
    if key.exercise.is_sql:
        return say("No case is searched for in an SQL exercise.")
    if all(entry.case.test for entry in key.entries):
        return say("No case is searched for in an exercise whose cases are all imported tests.")
    if len(key.entries) >= MAX_CASES:
        return say("No case is searched for, since the exercise has as many as it may have.")
    return None


def _why_not_found(key: AnswerKey, found_families: Sequence[Family], finished: _Search) -> Text:
    sentences = [say("No case was found for the mutants below. Inputs tried: %(count)s.", count=finished.tried_count)]
    if finished.is_cut_short:
        sentences.append(say("The search stopped at its time limit."))
    searched = {name for family in found_families[:_MOST_FAMILIES] for name in family.model.call.subject.functions}
    called = {name for entry in key.entries for name in entry.call.subject.functions}
    if others := sorted((called - searched) & set(key.reference_program.required_names)):
        sentences.append(say("No input could be generated for `%(names)s`.", names=", ".join(others)))
    return joined(sentences, " ")


def _killing_cases(
    key: AnswerKey, survivors: Sequence[Survivor], kills: Mapping[Survivor, tuple[NewCase, GradedCase]]
) -> tuple[KillingCase, ...]:
    by_case: dict[NewCase, list[tuple[Survivor, GradedCase]]] = defaultdict(list)
    for survivor in survivors:
        if survivor in kills:
            new_case, failure = kills[survivor]
            by_case[new_case].append((survivor, failure))
    cases = []
    for new_case, failures in by_case.items():
        _survivor, first_failure = failures[0]
        case = first_failure.entry.case
        killed = tuple(Killed(survivor.text, results.of_mutant(failure)) for survivor, failure in failures)
        title = key.sections[min(case.section, len(key.sections) - 1)].title  # Another variant may have more.
        cases.append(KillingCase(new_case, case.label, results.of_reference(first_failure), title, killed))
    return tuple(cases)


def search(
    checker: Checker,
    exercise: Exercise,
    survivors: Sequence[Survivor],
    progress: Progress = lambda _done, _total: None,
    seconds: float = MAX_SECONDS,
) -> Offers:
    """Return the cases to offer for the survivors of an exercise that passes its check."""
    keys = [checker.engine.key(exercise, variant) for variant in range(VARIANTS)]
    cases_file = CasesFile(exercise.read(CASES_FILE))
    kills: dict[Survivor, tuple[NewCase, GradedCase]] = {}
    why_unkilled = _why_not_searched(keys[0])
    found_families = [] if why_unkilled else families.find(keys, cases_file)
    if found_families:
        running = _Search(keys[0], checker.other_sandbox, cases_file, progress, seconds)
        running.explore(found_families, survivors)
        kills = running.confirm(survivors)
        why_unkilled = _why_not_found(keys[0], found_families, running)
    nothing_to_vary = say(
        "No case is searched for, since none can serve as a model. A model gives plain values, such as numbers, texts, "
        "lists or typed lines, and neither its judge nor its section comes from a loop."
    )
    return Offers(
        _killing_cases(keys[0], survivors, kills),
        tuple(Unkilled(survivor.text, survivor.mutant.change) for survivor in survivors if survivor not in kills),
        why_unkilled or nothing_to_vary,
        cases_file.fingerprints,
        fingerprint_of_other_files(exercise),
    )
