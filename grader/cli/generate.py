"""`grader generate`: lists hidden cases on generated inputs, and writes the chosen ones to `cases.py`."""

import re
from pathlib import Path

from grader.authoring.check import checker
from grader.authoring.generation import proposals
from grader.cli.terminal import escape_controls
from grader.exercise import folders
from grader.i18n import GraderError, say


def _chosen_numbers(typed: str, count: int) -> list[int]:
    """Read numbers and ranges, such as `1,4-9`."""
    numbers: set[int] = set()
    for piece in typed.split(","):
        bounds = re.fullmatch(r"\s*([0-9]{1,4})(?:-([0-9]{1,4}))?\s*", piece)
        first, last = (int(bounds[1]), int(bounds[2] or bounds[1])) if bounds else (0, 0)
        if not 1 <= first <= last <= count:
            raise GraderError(say("`--add` takes numbers from 1 to %(count)s, such as `1,4-9`.", count=count))
        numbers.update(range(first, last + 1))
    return sorted(numbers)


def _print_offer(offer: proposals.Offer, language: str) -> None:
    for number, proposal in enumerate(offer.proposals, start=1):
        result = proposal.result.replace("\n", "\n       ")
        print(escape_controls(f"{number:3}. {proposal.call}\n     → {result}"))
    for warning in offer.warnings:
        print(escape_controls(f"! {warning[language]}"))
    print(
        say("Nothing was changed. Run the command again with `--add` and the numbers of the cases to keep.")[language]
    )


def generate_cases(folder: Path, add: str, language: str, sandbox: str) -> None:
    """Print the proposals or, with `add`, write those numbers of them. The same files give the same numbers."""
    exercise = folders.load(folder)
    with checker(sandbox) as checks:
        offer = proposals.offer(checks.engine.key(exercise, 0))
    if not add:
        _print_offer(offer, language)
        return
    chosen = [offer.proposals[number - 1] for number in _chosen_numbers(add, len(offer.proposals))]
    cases_path = folder / "cases.py"
    if not cases_path.is_file():
        cases_path = folder.resolve().parent.parent / "reference" / exercise.slug / "cases.py"
    try:
        cases_path.write_text(proposals.with_cases(exercise.read("cases.py"), chosen, offer.points), "utf-8")
    except OSError as error:
        raise GraderError(say("Cannot create %(path)s: %(cause)s", path=cases_path, cause=error.strerror)) from error
    print(say("Hidden cases added to cases.py: %(count)s.", count=len(chosen))[language])
