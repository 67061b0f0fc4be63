"""What a search found for the surviving mutants, as a chore stores it, and how to add it to an exercise later."""

import hashlib
from dataclasses import dataclass

from grader.authoring.generation.killing.cases_file import CasesFile, NewCase, fingerprint_of_line
from grader.exercise.model import Exercise
from grader.exercise.problems import Problem
from grader.grading.teacher_code import CASES_FILE
from grader.i18n import Text, say


@dataclass(frozen=True)
class Killed:
    """A surviving mutant, and what it gives on the case that kills it."""

    problem: Problem
    result: Text


@dataclass(frozen=True)
class KillingCase:
    """A hidden case to offer. `call` is how a student would read it, and `result` what the reference gives."""

    new_case: NewCase
    call: str
    result: Text
    # The title of its section, which is empty if the exercise declares none.
    section: Text
    killed: tuple[Killed, ...]

    @property
    def name(self) -> str:
        """What a form calls it. The same case has the same name in a later search."""
        return fingerprint_of_line(self.new_case.line)


@dataclass(frozen=True)
class Unkilled:
    """A surviving mutant for which there is no case to offer. `change` is its line, before and after."""

    problem: Problem
    change: tuple[str, str]

    @property
    def equivalent_line(self) -> Text:
        """The line that lists it in `equivalents.md`."""
        return say("- `%(old)s` → `%(new)s`: your reason", old=self.change[0], new=self.change[1])


@dataclass(frozen=True)
class Offers:
    """The outcome of a search, in which each survivor comes once."""

    cases: tuple[KillingCase, ...]
    unkilled: tuple[Unkilled, ...]
    why_unkilled: Text
    # These two say what was searched: the statements of `cases.py`, and the other files on which a result depends.
    statements: tuple[str, ...]
    other_files: str

    @property
    def problems(self) -> list[Problem]:
        killed = [mutant.problem for case in self.cases for mutant in case.killed]
        return killed + [mutant.problem for mutant in self.unkilled]

    def source_with(self, case: KillingCase, exercise: Exercise) -> str | None:
        """Return an exercise's `cases.py` with one more case, or None if what the search proved may no longer hold."""
        cases_file = CasesFile(exercise.read(CASES_FILE))
        places = self.places_in(exercise, cases_file)
        if places is None or not cases_file.ends_its_line(places[case.new_case.after]):
            return None
        return cases_file.with_cases([NewCase(case.new_case.line, places[case.new_case.after])])

    def places_in(self, exercise: Exercise, cases_file: CasesFile) -> list[int] | None:
        """Return where the searched statements now are. There may be more cases, and other texts, but no other code."""
        if fingerprint_of_other_files(exercise) != self.other_files:
            return None
        return cases_file.places_of(self.statements)


def fingerprint_of_other_files(exercise: Exercise) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(exercise.files.items()):
        is_never_run = name.endswith(".md") or name.startswith("attempts/") or name == "starter.py"
        if name != CASES_FILE and not is_never_run:
            digest.update(name.encode() + hashlib.sha256(content).digest())
    return digest.hexdigest()[:32]
