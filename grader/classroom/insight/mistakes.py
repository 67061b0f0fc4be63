"""Sorts failed submissions into the kinds of mistake that a teacher can name to a student or a parent."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from grader.grading.report import Report, Verdict
from grader.i18n import Text, say
from grader.store.work import Submission

# Only a student's latest failures are read: a habit of September says little in May.
LATEST_READ = 100
MOST_LISTED = 5


class Kind(Enum):
    """A kind of mistake. Its value holds the rules of the explanations that belong to it."""

    INDENTATION = "indent_missing indent_uneven indent_unexpected tabs_and_spaces else_alone outside_block"
    NAMES = (
        "name_attribute name_later name_local name_misspelt name_nested name_unknown not_yet_set loop_variable_unset "
        "local_hides_function local_hides_variable builtin_hidden function_hidden function_misspelt function_unknown "
        "attribute_misspelt import_missing import_as_missing import_from_missing module_prefix_missing"
    )
    RETURNING = (
        "print_for_return return_for_print return_missing end_without_return return_in_loop recursion_dropped "
        "none_from_print none_from_return returns_besides_printing"
    )
    TYPES = (
        "input_is_text input_not_converted types_mixed wrong_type wrong_type_returned equal_but_for_type "
        "float_for_integer integer_needed not_a_number not_an_integer not_a_collection loop_over_number not_indexable"
    )
    INDEXES = "index index_in_empty index_known empty_sequence array_index pixel_outside"
    KEYS = "key_among_others key_in_empty key_missing"
    ENDLESS = "loop_endless loop_frozen loop_grows loop_repeats recursion recursion_limit"
    SHARING = (
        "given_altered in_place shared_attribute shared_default shared_global shared_rows changed_while_looping "
        "shrinks_while_looping"
    )
    PRINTING = "whitespace nothing_printed question_printed"
    RULES = "banned required recursion_required"
    COST = "steps cpu memory"
    # These two are told by other facts than a rule.
    SYNTAX = "syntax"
    EDGE_CASES = ""

    @property
    def label(self) -> Text:
        return {
            Kind.INDENTATION: say("Indentation: a line is not in the block that it belongs to"),
            Kind.NAMES: say("Names: one is misspelt, or used before it has a value"),
            Kind.RETURNING: say("Returning a result: `return` is missing, misplaced, or mixed up with `print`"),
            Kind.TYPES: say("Types: a text, a number or a list is taken for another"),
            Kind.INDEXES: say("Indexes: one goes past the end of a list"),
            Kind.KEYS: say("Dictionaries: a key is read that is not there"),
            Kind.ENDLESS: say("A loop or a recursion never ends"),
            Kind.SHARING: say("A value is changed or shared by accident"),
            Kind.PRINTING: say("Printing: a space, a line or the whole text is missing or extra"),
            Kind.RULES: say("A rule of the prompt is not followed"),
            Kind.COST: say("The method takes too many steps"),
            Kind.SYNTAX: say("Syntax: a sign such as a colon or a bracket is missing or wrong"),
            Kind.EDGE_CASES: say("Special cases: the examples work, and other inputs do not"),
        }[self]


KIND_OF_RULE = {rule: kind for kind in Kind for rule in kind.value.split()}


@dataclass(frozen=True)
class Habit:
    """A kind of mistake that a student has made in several exercises. Both lists start with the latest."""

    kind: Kind
    submission_ids: Sequence[int]
    slugs: Sequence[str]


def kind_of(report: Report) -> Kind | None:
    """Return the kind of a report's first mistake. A result that is simply wrong has none."""
    rule = report.detail.explanation.rule if report.detail and report.detail.explanation else ""
    if rule in KIND_OF_RULE:
        return KIND_OF_RULE[rule]
    if report.verdict is Verdict.SYNTAX and not rule.startswith("hole"):  # A starter's blank is no mistake.
        return Kind.SYNTAX
    if report.lead is not None and report.shown_lead is None and any(case.shown for case in report.cases):
        return Kind.EDGE_CASES
    return None


def habits(db: Session, *conditions: ColumnElement[bool]) -> list[Habit]:
    """Return the mistakes that recur among one student's submissions, the most widespread first."""
    query = select(Submission.id, Submission.slug, Submission.report).where(
        Submission.verdict != Verdict.PASSED, *conditions
    )
    made: dict[Kind, dict[int, str]] = defaultdict(dict)
    for submission_id, slug, report in db.execute(query.order_by(Submission.received_at.desc()).limit(LATEST_READ)):
        if report and (kind := kind_of(Report.from_json(report))):
            made[kind][submission_id] = slug
    all_habits = [Habit(kind, list(slugs), list(dict.fromkeys(slugs.values()))) for kind, slugs in made.items()]
    recurring = [habit for habit in all_habits if len(habit.slugs) > 1]
    return sorted(recurring, key=lambda habit: (-len(habit.slugs), -len(habit.submission_ids)))[:MOST_LISTED]
