"""Runs a program's cases, so that a limit reached in one loses no other."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.sandbox.protocol import Call, Child, Command, End, Limits, Outcome, Program, Sandbox, command

MAX_FATAL_CASES = 2


@dataclass(frozen=True)
class Facts:
    top_level: Outcome
    cases: tuple[Outcome, ...]


def can_run_cases(top_level: Outcome, program: Program) -> bool:
    """A stray `input()` or a failing test of the student's own is forgiven; `exit()` is not."""
    if top_level.end is End.RAISED and top_level.error and "SystemExit" not in top_level.error.bases:
        return set(program.needed) <= set(top_level.defined)
    return top_level.end is End.RETURNED


def run(sandbox: Sandbox, program: Program, limits: Limits, *stages: Sequence[Call]) -> Facts:
    """A stage is sent only once the one before is answered, so it cannot leak through earlier outcomes."""
    rules = program.rules and vars(program.rules)
    preamble = "" if program.compiled else program.preamble
    load = command("load", **vars(program) | {"rules": rules, "limits": vars(limits), "preamble": preamble})
    outcomes: list[Outcome] = []
    total = sum(map(len, stages))
    top_level = None
    for _ in range(MAX_FATAL_CASES):
        with sandbox.child(limits.memory) as child:
            batches = _batches(stages, len(outcomes))
            child.send([load, *batches[0]])
            loaded = child.receive(limits)
            top_level = top_level or loaded
            if not can_run_cases(loaded, program):
                break
            _collect(child, batches, limits, outcomes)
        if len(outcomes) == total:
            break
    assert top_level is not None
    return Facts(top_level, (*outcomes, *[Outcome(End.SKIPPED)] * (total - len(outcomes))))


def _batches(stages: Sequence[Sequence[Call]], done: int) -> list[list[Command]]:
    batches = []
    for stage in stages:
        batches.append([call.command for call in stage[done:]])
        done = max(0, done - len(stage))
    return batches or [[]]


def _collect(child: Child, batches: list[list[Command]], limits: Limits, outcomes: list[Outcome]) -> None:
    for number, batch in enumerate(batches):
        if number and batch:
            child.send(batch)
        for _ in batch:
            outcomes.append(child.receive(limits))
            if outcomes[-1].end.is_fatal:
                return


def ask(sandbox: Sandbox, limits: Limits, *commands: Command) -> list[Outcome]:
    """Outcomes of other commands than cases, in one process, up to the first that ends it."""
    outcomes = []
    with sandbox.child(limits.memory) as child:
        child.send(commands)
        for _ in commands:
            outcomes.append(child.receive(limits))
            if outcomes[-1].end.is_fatal:
                break
    return outcomes
