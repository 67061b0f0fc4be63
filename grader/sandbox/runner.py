"""Runs a program's cases in confined children, so that a limit met in one case or at the top level loses no other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grader.sandbox import stuck_statements
from grader.sandbox.pace import UNHURRIED, OutOfPatienceError, Pace
from grader.sandbox.protocol import Call, Child, Command, End, Limits, Outcome, Program, Sandbox, command
from grader.sandbox.runtimes import Runtime
from grader.sandbox.skipping import LimitsMet

_CLUE_LIMITS = Limits(cpu=1)

# Says from the outcomes of the first batch whether the program's source should be searched for clues.
NeedsClues = Callable[[Sequence[Outcome]], bool]


@dataclass(frozen=True)
class Facts:
    """All that the sandbox reports on a program: the outcome of loading it, and one for each case."""

    top_level: Outcome
    cases: tuple[Outcome, ...]
    # The outcome of the search for clues in its source, if its own child made one.
    clue_search: Outcome | None = None
    # The `Program.stopped_lines` with which the program can be loaded again without meeting a limit.
    stopped_lines: tuple[int, ...] = ()


def run(
    sandbox: Sandbox,
    program: Program,
    limits: Limits,
    *batches: Sequence[Call],
    pace: Pace = UNHURRIED,
    needs_clues: NeedsClues | None = None,
    stops_at_first_limit: bool = False,
) -> Facts:
    """Load `program` in a child and run the calls of each batch.

    A batch is sent only once the one before is answered. So the hidden cases, which come second, cannot leak through
    the outcomes of the shown ones, nor through the clues, which are sought between the two if `needs_clues` says so.
    Raises `OutOfPatienceError` if the program does not keep up with `pace`.
    """
    calls = [call for batch in batches for call in batch]
    if sum(call.reference_seconds or 0 for call in calls) > pace.longest / 2:
        raise OutOfPatienceError  # The reference itself takes half of the time, so most programs would not keep up.
    first = _run_in_one_child(sandbox, program, limits, batches, pace, needs_clues)
    stops: dict[int, Outcome] = {}
    while line := stuck_statements.line_to_skip(sandbox, program, limits, first.top_level, pace):
        stops[line] = first.top_level
        program = replace(program, stopped_lines=(*program.stopped_lines, line))
        first = _run_in_one_child(sandbox, program, limits, batches, pace, needs_clues)
    if first.clue_search and first.clue_search.end.is_fatal:
        # The search met a limit, which must cost the program nothing. So all starts again without it.
        first = _run_in_one_child(sandbox, program, limits, batches, pace)
    outcomes = first.cases
    if 0 < len(outcomes) < len(calls) and not stops_at_first_limit:
        outcomes = _with_remaining_cases(sandbox, program, limits, batches, pace, outcomes)
    skipped = [Outcome(End.SKIPPED)] * (len(calls) - len(outcomes))
    top_level = stuck_statements.with_stops(first.top_level, stops)
    return Facts(top_level, (*outcomes, *skipped), first.clue_search, program.stopped_lines)


def _with_remaining_cases(
    sandbox: Sandbox,
    program: Program,
    limits: Limits,
    batches: Sequence[Sequence[Call]],
    pace: Pace,
    first_outcomes: Sequence[Outcome],
) -> tuple[Outcome, ...]:
    """Return an outcome for every call, given those of a child that met a limit. Each limit takes a new child."""
    calls = [call for batch in batches for call in batch]
    batch_numbers = [number for number, batch in enumerate(batches) for _ in batch]
    outcomes = dict(enumerate(first_outcomes))
    limits_met = LimitsMet()
    while outcomes[last := max(outcomes)].end.is_fatal:
        limits_met.add(calls[last], outcomes[last])
        to_run = [index for index in range(last + 1, len(calls)) if not limits_met.rules_out(calls[index])]
        if not to_run:
            break
        remaining_batches: list[list[Call]] = [[] for _ in batches]
        for index in to_run:
            remaining_batches[batch_numbers[index]].append(calls[index])
        latest = _run_in_one_child(sandbox, program, limits, remaining_batches, pace)
        if not latest.cases:  # The top level, which ran before, has failed this time.
            break
        outcomes.update(zip(to_run, latest.cases, strict=False))
    return tuple(outcomes.get(index, Outcome(End.SKIPPED)) for index in range(len(calls)))


def _run_in_one_child(
    sandbox: Sandbox,
    program: Program,
    limits: Limits,
    batches: Sequence[Sequence[Call]],
    pace: Pace,
    needs_clues: NeedsClues | None = None,
) -> Facts:
    """Return the outcome of the top level, and those of the calls up to the first that ends the child."""
    first_batch = batches[0] if batches else ()
    with sandbox.child(limits.memory, in_background=pace.in_background, runtime=program.runtime) as child:
        # The first batch goes with the program, which saves an exchange.
        child.send([program.load_command(limits), *(call.command for call in first_batch)])
        replies = _Replies(child, pace)
        top_level = replies.take(limits, program.reference_seconds)
        if top_level.end is not End.RETURNED:
            return Facts(top_level, ())
        outcomes = replies.take_batch(limits, first_batch)
        clue_search = None
        if needs_clues and not replies.child_has_ended and needs_clues(outcomes):
            child.send([_clue_command(program.source)])
            # Searching a program takes about as long as loading it.
            clue_search = replies.take(_CLUE_LIMITS, program.reference_seconds)
        for batch in batches[1:]:
            if batch and not replies.child_has_ended:
                child.send([call.command for call in batch])
                outcomes += replies.take_batch(limits, batch)
    return Facts(top_level, tuple(outcomes), clue_search)


class _Replies:
    """Reads one child's outcomes in order. Its patience grows with the time that the reference took to get as far."""

    def __init__(self, child: Child, pace: Pace) -> None:
        self._child = child
        self._pace = pace
        self._reference_so_far: float | None = 0
        self.child_has_ended = False

    def take(self, limits: Limits, reference_seconds: float | None) -> Outcome:
        """Wait for the outcome of the next command, on which the reference spent `reference_seconds`."""
        self._reference_so_far = _sum_if_known(self._reference_so_far, reference_seconds)
        outcome = self._child.receive(limits, self._pace.patience(self._reference_so_far))
        self.child_has_ended = outcome.end.is_fatal
        return outcome

    def take_batch(self, limits: Limits, batch: Sequence[Call]) -> list[Outcome]:
        """Wait for the outcome of each call, up to the first that ends the child."""
        outcomes = []
        for call in batch:
            outcomes.append(self.take(limits, call.reference_seconds))
            if self.child_has_ended:
                break
        return outcomes


def _sum_if_known(first: float | None, second: float | None) -> float | None:
    return None if first is None or second is None else first + second


def search_for_clues(sandbox: Sandbox, source: str, pace: Pace) -> Outcome:
    """Have a child of its own search a program's source for clues, without running it."""
    [outcome] = ask(sandbox, _CLUE_LIMITS, _clue_command(source), pace=pace)
    return outcome


def _clue_command(source: str) -> Command:
    return command("clues", source=source)


def ask(
    sandbox: Sandbox, limits: Limits, *commands: Command, pace: Pace = UNHURRIED, runtime: Runtime = Runtime.SCHOOL
) -> list[Outcome]:
    """Run commands that load no program, such as a judge's, in one child.

    Return their outcomes, up to the first that ends the child.
    """
    outcomes = []
    with sandbox.child(limits.memory, in_background=pace.in_background, runtime=runtime) as child:
        child.send(commands)
        for _ in commands:
            outcome = child.receive(limits, pace.longest)
            outcomes.append(outcome)
            if outcome.end.is_fatal:
                break
    return outcomes
