"""Runs a program's cases in confined children, so that a limit met in one case loses no other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.sandbox.pace import UNHURRIED, OutOfPatienceError, Pace
from grader.sandbox.protocol import Call, Child, Command, End, Limits, Outcome, Program, Sandbox

# A case that meets a limit ends its child. After this many, the remaining cases are skipped.
MAX_LIMITS_MET = 2


@dataclass(frozen=True)
class Facts:
    """All that the sandbox reports on a program: the outcome of loading it, and one for each case."""

    top_level: Outcome
    cases: tuple[Outcome, ...]


def can_run_cases(top_level: Outcome, required_names: Sequence[str]) -> bool:
    """Say whether a program loaded well enough for its cases to run.

    An exception after the required names exist is forgiven, as with a stray `input()`. A call to `exit()` is not.
    """
    if top_level.end is End.RAISED and top_level.error and "SystemExit" not in top_level.error.bases:
        return set(required_names) <= set(top_level.defined)
    return top_level.end is End.RETURNED


def run(sandbox: Sandbox, program: Program, limits: Limits, *batches: Sequence[Call], pace: Pace = UNHURRIED) -> Facts:
    """Load `program` in a child and run the calls of each batch.

    A batch is sent only once the one before is answered. So the hidden cases, which come second, cannot leak through
    the outcomes of the shown ones. Raises `OutOfPatienceError` if the program does not keep up with `pace`.
    """
    calls = [call for batch in batches for call in batch]
    if sum(call.reference_seconds or 0 for call in calls) > pace.longest / 2:
        raise OutOfPatienceError  # The reference itself takes half of the time, so most programs would not keep up.
    top_levels: list[Outcome] = []
    outcomes: list[Outcome] = []
    for _ in range(MAX_LIMITS_MET):
        with sandbox.child(limits.memory, in_background=pace.in_background) as child:
            remaining = _without_first_calls(batches, len(outcomes))
            top_level, *answered = _load_and_call(child, program, limits, remaining, pace)
        top_levels.append(top_level)
        outcomes += answered
        if len(outcomes) == len(calls) or not can_run_cases(top_level, program.required_names):
            break
    skipped = [Outcome(End.SKIPPED)] * (len(calls) - len(outcomes))
    return Facts(top_levels[0], (*outcomes, *skipped))


def _without_first_calls(batches: Sequence[Sequence[Call]], count: int) -> list[Sequence[Call]]:
    remaining = []
    for batch in batches:
        remaining.append(batch[count:])
        count = max(0, count - len(batch))
    return remaining


def _load_and_call(
    child: Child, program: Program, limits: Limits, batches: Sequence[Sequence[Call]], pace: Pace
) -> Iterator[Outcome]:
    """Yield the outcome of the top level, then that of each call, until one ends the child."""
    first_batch = batches[0] if batches else ()
    # The first batch goes with the program, which saves an exchange.
    child.send([program.load_command(limits), *(call.command for call in first_batch)])
    reference_so_far = program.reference_seconds
    top_level = child.receive(limits, pace.patience(reference_so_far))
    yield top_level
    if not can_run_cases(top_level, program.required_names):
        return
    for number, batch in enumerate(batches):
        if number > 0 and batch:
            child.send([call.command for call in batch])
        for call in batch:
            reference_so_far = _sum_if_known(reference_so_far, call.reference_seconds)
            outcome = child.receive(limits, pace.patience(reference_so_far))
            yield outcome
            if outcome.end.is_fatal:
                return


def _sum_if_known(first: float | None, second: float | None) -> float | None:
    return None if first is None or second is None else first + second


def ask(sandbox: Sandbox, limits: Limits, *commands: Command, pace: Pace = UNHURRIED) -> list[Outcome]:
    """Run commands that load no program, such as a judge's, in one child.

    Return their outcomes, up to the first that ends the child.
    """
    outcomes = []
    with sandbox.child(limits.memory, in_background=pace.in_background) as child:
        child.send(commands)
        for _ in commands:
            outcome = child.receive(limits, pace.longest)
            outcomes.append(outcome)
            if outcome.end.is_fatal:
                break
    return outcomes
