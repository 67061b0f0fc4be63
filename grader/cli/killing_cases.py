"""Words, for `grader check --mutants`, the surviving mutants with the cases that kill them."""

from grader.authoring.generation.killing.cases_file import CasesFile
from grader.authoring.generation.killing.offers import KillingCase, Offers
from grader.i18n import Text, joined, say


def _paragraphs_of_case(case: KillingCase, cases_file: CasesFile) -> list[Text]:
    paragraphs: list[Text] = []
    for mutant in case.killed:
        paragraphs += [mutant.problem, say("On the case below, this mutant gives: %(result)s", result=mutant.result)]
    line_number = cases_file.statements[case.new_case.after].end_lineno
    return [
        *paragraphs,
        say("If the prompt allows its input, add this case after line %(line)s of cases.py:", line=line_number),
        joined(["  ", case.new_case.line], ""),
        say("Your solution gives: %(result)s", result=case.result),
    ]


def paragraphs(offers: Offers, cases_source: str) -> list[Text]:
    """Return each case after the mutants that it kills, then the mutants that have none."""
    cases_file = CasesFile(cases_source)
    texts = [paragraph for case in offers.cases for paragraph in _paragraphs_of_case(case, cases_file)]
    if offers.unkilled:
        texts.append(offers.why_unkilled)
    for mutant in offers.unkilled:
        advice = say("Write a case that it fails. If no case should, add this line to `equivalents.md`:")
        texts += [mutant.problem, advice, joined(["  ", mutant.equivalent_line], "")]
    return texts
