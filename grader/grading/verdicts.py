"""Runs a program's cases in the sandbox, then decides their verdicts here, outside the student's process."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from grader.grading import assertions, paper_source
from grader.grading.answer_key import AnswerKey, KeyEntry, line_at
from grader.grading.blame import Blame
from grader.grading.compare import difference, same_output
from grader.grading.given_values import altered_value
from grader.grading.graded import VERDICT_OF_END, GradedCase, GradedProgram
from grader.grading.report import Verdict
from grader.sandbox import runner
from grader.sandbox.protocol import End, Error, Outcome


def grade_cases(
    key: AnswerKey,
    source: str,
    entries: Sequence[KeyEntry],
    *,
    to_explain: bool = False,
    stopped_lines: tuple[int, ...] = (),
) -> GradedProgram:
    """Run a source or a packed paper on some or all of the entries of `key`, and decide the verdict of each.

    With `to_explain`, a program that looks wrong on a shown case has its clues sought at once, which saves a child.
    """
    if key.exercise.is_sql:
        from grader.grading.sql import verdicts

        return verdicts.grade_cases(key, paper_source.of_text(key.exercise, source), entries)
    shown_entries = [entry for entry in entries if entry.case.shown]
    shown_calls = [entry.call for entry in shown_entries]
    hidden_calls = [entry.call for entry in entries if not entry.case.shown]

    def needs_clues(shown_outcomes: Sequence[Outcome]) -> bool:
        return to_explain and any(map(_looks_wrong, shown_entries, shown_outcomes))

    program = key.program(source, stopped_lines)
    facts = runner.run(
        key.sandbox, program, key.limits, shown_calls, hidden_calls, pace=key.pace, needs_clues=needs_clues
    )
    return decide(key, entries, facts)


def _looks_wrong(entry: KeyEntry, outcome: Outcome) -> bool:
    """Say at a glance whether a case returned or printed something else than the reference did. It is no verdict."""
    if outcome.end is not End.RETURNED or entry.case.judged or entry.is_imported_test:
        return False
    return outcome.value != entry.reference.value or not prints_as_expected(entry, outcome)


def decide(key: AnswerKey, entries: Sequence[KeyEntry], facts: runner.Facts) -> GradedProgram:
    """Turn the facts that the sandbox reported into verdicts."""
    top_level = facts.top_level
    if top_level.end is not End.RETURNED:
        return _never_loaded(entries, top_level)
    cases = _after_judges(key, _decide_cases(key, entries, facts))
    graded = GradedProgram(
        top_level, loaded=True, cases=cases, clue_search=facts.clue_search, stopped_lines=facts.stopped_lines
    )
    if failure := _failure_that_leaves_nothing(key, graded):
        return _never_loaded(entries, replace(failure, defined=top_level.defined))
    return graded


def _decide_cases(key: AnswerKey, entries: Sequence[KeyEntry], facts: runner.Facts) -> list[GradedCase]:
    """Decide each case, but for its judge.

    An imported script of assertions stops at its first failure, since the rest of its section builds on it. A section
    that is worth no point is a gate: its failure stops the scripts of the other sections too.
    """
    missing_names = set(key.reference_program.required_names) - set(facts.top_level.defined)
    blame = Blame(facts.top_level)
    stopped_sections: set[int] = set()
    cases = []
    for entry, outcome in zip(entries, facts.cases, strict=True):
        section = entry.case.section
        is_script = entry.case.test == "script"
        is_skipped = is_script and section in stopped_sections
        case = _decide_case(key, entry, Outcome(End.SKIPPED) if is_skipped else outcome, missing_names)
        if case.verdict is not Verdict.PASSED:
            if failure := blame.failure_behind(entry.case, case.outcome):
                case = GradedCase(entry, failure, VERDICT_OF_END[failure.end], blames_top_level=True)
            if is_script:
                stopped_sections.update([section] if key.sections[section].points else range(len(key.sections)))
        cases.append(case)
    return cases


def _failure_that_leaves_nothing(key: AnswerKey, graded: GradedProgram) -> Outcome | None:
    """Return the top level's failure if no case has anything else to tell, so that it is reported alone."""
    top_level = graded.top_level
    if not top_level.faults and not top_level.skipped:
        return None
    required_names = key.reference_program.required_names
    defines_nothing = bool(required_names) and set(top_level.defined).isdisjoint(required_names)
    if defines_nothing and all(set(required_names) & set(case.entry.case.names) for case in graded.cases):
        failures = [omission.failure for omission in (*graded.faults, *top_level.skipped) if omission.failure]
    elif all(case.blames_top_level or case.verdict is Verdict.SKIPPED for case in graded.cases):
        failures = [graded.fault] if graded.fault else [case.outcome for case in graded.cases if case.blames_top_level]
    else:
        return None
    if not failures:
        return None
    return replace(failures[0], printed=failures[0].printed or top_level.printed)


def _never_loaded(entries: Sequence[KeyEntry], top_level: Outcome) -> GradedProgram:
    """Give the top level's failure to the first case, and skip the others."""
    cases = tuple(
        GradedCase(entry, top_level, VERDICT_OF_END[top_level.end] if index == 0 else Verdict.SKIPPED)
        for index, entry in enumerate(entries)
    )
    return GradedProgram(top_level, loaded=False, cases=cases)


def _decide_case(key: AnswerKey, entry: KeyEntry, outcome: Outcome, missing_names: set[str]) -> GradedCase:
    missing_here = missing_names.intersection(entry.case.names)
    if missing_here and outcome.end is not End.SKIPPED:
        # Whatever ran, it was a builtin or a function of the preamble that answered in the student's place.
        name = min(missing_here)
        error = Error("NameError", f"name {name!r} is not defined", ("NameError",), name=name)
        return GradedCase(entry, Outcome(End.RAISED, error=error), Verdict.ERROR)
    try:
        if _raised_as_expected(entry, outcome):
            return _right_but_for_given_values(entry, outcome)
        if outcome.end is not End.RETURNED:
            return GradedCase(entry, outcome, VERDICT_OF_END[outcome.end])
        return _decide_imported_test(key, entry, outcome) if entry.is_imported_test else _decide_value(entry, outcome)
    except ValueError:  # The reply holds something that our guest would not write.
        return GradedCase(entry, Outcome(End.CRASHED), Verdict.ERROR)


def _raised_as_expected(entry: KeyEntry, outcome: Outcome) -> bool:
    if outcome.end is not End.RAISED or not outcome.error or not entry.reference.error:
        return False
    comes_from_program = bool(outcome.stack)
    return comes_from_program and entry.reference.error.kind in outcome.error.bases


def _right_but_for_given_values(entry: KeyEntry, outcome: Outcome) -> GradedCase:
    """Decide a case whose result is right. It passes, unless it is strict and a given value is not as it should be."""
    if altered := altered_value(entry, outcome):
        return GradedCase(entry, outcome, Verdict.WRONG, altered=altered)
    return GradedCase(entry, outcome, Verdict.PASSED)


def _decide_value(entry: KeyEntry, outcome: Outcome) -> GradedCase:
    """Compare what was returned, printed and drawn with the reference's. A case is wrong until its judge has ruled."""
    is_rest_right = not entry.case.judged and not entry.case.raises and prints_as_expected(entry, outcome)
    if entry.reference.drawings and (drawn := GradedCase(entry, outcome, Verdict.WRONG)).drawing_difference:
        _ = drawn.difference  # A forged value must raise here, and not later in feedback.
        return drawn
    if is_rest_right and outcome.value == entry.reference.value:
        return _right_but_for_given_values(entry, outcome)
    # Two values that are encoded differently may still be equal, as 1 and 1.0 are.
    candidate = GradedCase(entry, outcome, Verdict.WRONG)
    if candidate.difference is None and is_rest_right:
        return _right_but_for_given_values(entry, outcome)
    if entry.case.judged and entry.case.strict and not entry.case.raises:
        return _strict_before_judge(candidate)
    return candidate


def _strict_before_judge(case: GradedCase) -> GradedCase:
    """Apply `.strict()` to a case that has a judge. One that it refuses is recast as having none, for feedback."""
    entry = case.entry
    unjudged_entry = replace(entry, case=replace(entry.case, judged=False))
    # Of several right answers, only the reference's own has types that are known to be the right ones.
    if case.difference and difference(case.got, entry.expected, within=entry.case.within) is None:
        return replace(case, entry=unjudged_entry)
    return replace(case, altered=altered_value(entry, case.outcome))


def _decide_imported_test(key: AnswerKey, entry: KeyEntry, outcome: Outcome) -> GradedCase:
    """Compare the assertions that held with the reference's.

    For feedback, a failed assertion is recast as an ordinary case: with its two values, or as a judge's refusal.
    """
    assert entry.ledger
    ledger = assertions.read(outcome.value)
    mismatch = assertions.mismatch(ledger, entry.ledger, partial(line_at, key.exercise, entry.case))
    if not mismatch:
        return GradedCase(entry, replace(outcome, value="null"), Verdict.PASSED)
    got, expected = mismatch.sides or ("null", "null")
    recast_case = replace(entry.case, label=mismatch.variables + entry.case.label, judged=not mismatch.sides)
    recast_entry = replace(entry, case=recast_case, reference=replace(entry.reference, value=expected))
    return GradedCase(recast_entry, replace(outcome, value=got), Verdict.WRONG, mismatch.message)


def prints_as_expected(entry: KeyEntry, outcome: Outcome) -> bool:
    """Say whether the printed text is right. Any text is, if the reference prints nothing."""
    expected = entry.reference.printed
    return not expected or same_output(outcome.printed, expected, within=entry.case.within)


def _awaits_judge(case: GradedCase) -> bool:
    entry = case.entry
    return case.verdict is Verdict.WRONG and entry.case.judged and not entry.case.raises and not entry.is_imported_test


def _after_judges(key: AnswerKey, cases: list[GradedCase]) -> tuple[GradedCase, ...]:
    """Return the cases, with the verdict of its judge on each that has one. All the judges run in one child."""
    waiting = {index: case for index, case in enumerate(cases) if _awaits_judge(case)}
    rulings = key.teacher_code.judge([case.comparison for case in waiting.values()])
    decided = list(cases)
    for (index, case), ruling in zip(waiting.items(), rulings, strict=True):
        if case.entry.is_accepted_by(ruling):
            decided[index] = case if case.altered else replace(case, verdict=Verdict.PASSED)
        else:
            decided[index] = replace(case, judge_message=ruling.message, altered=None)
    return tuple(decided)
