"""Checks that an exercise's questions can be answered and marked fairly, on every variant."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from grader.exercise.problems import Problem
from grader.grading.answer_key import AnswerKey
from grader.grading.compare import difference, same_output
from grader.grading.questions import predictions
from grader.grading.questions.declared import Declaration, about
from grader.grading.questions.keys import QuestionKey
from grader.grading.questions.model import Kind
from grader.grading.teacher_code import TeacherCode
from grader.i18n import say


def unsteady_question(key: AnswerKey, under_other_seed: TeacherCode) -> Problem | None:
    """Refuse a question that `cases.py` declares otherwise, or whose code gives something else, when run again."""
    question_keys = key.teacher_code.questions
    if not question_keys:
        return None
    declarations = [question_key.declaration for question_key in question_keys]
    for ours, theirs in itertools.zip_longest(declarations, under_other_seed.plan().questions):
        if not ours or not theirs or _in_any_order(ours) != _in_any_order(theirs):
            declaration: Declaration = ours or theirs
            advice = say("It differs from one run to the next. Draw from `rng`, and sort sets.")
            return declaration.place.problem(about(declaration.name, advice))
    other_key = replace(key, teacher_code=under_other_seed)
    for question_key in question_keys:
        declaration = question_key.declaration
        if declaration.call != "ask_value":
            continue
        if not _expect_the_same(question_key, predictions.build(other_key, declaration, f"{key.teacher_code.seed}/2")):
            advice = say(
                "Its code gives something else when it is run again, so nobody can predict it. "
                "It may depend on chance, on the clock or on the order of a set."
            )
            return declaration.place.problem(about(declaration.name, advice))
    return None


def _in_any_order(declaration: Declaration) -> object:
    """The order of options and of attempts does not count, so an author may give them as sets."""
    unordered = (set(declaration.right), set(declaration.wrong), set(declaration.against))
    return replace(declaration, right=(), wrong=(), against=()), unordered


def _expect_the_same(first: QuestionKey, second: QuestionKey) -> bool:
    if first.question.kind is not second.question.kind:
        return False
    if first.question.kind is Kind.OUTPUT:
        return same_output(first.expected, second.expected)
    return difference(first.expected, second.expected) is None


def unlike_first_variant(key: AnswerKey, first_key: AnswerKey) -> Problem | None:
    """Refuse questions that change with the variant in what the prompt, the marking page and the gradebook share."""
    pairs = itertools.zip_longest(key.teacher_code.questions, first_key.teacher_code.questions)
    for ours, theirs in pairs:
        if not ours or not theirs or _shared_by_variants(ours) != _shared_by_variants(theirs):
            declaration: Declaration = (ours or theirs).declaration
            advice = say("Its name, its rank, its kind, its points and its rubric must be the same on every variant.")
            return declaration.place.problem(about(declaration.name, advice))
    by_hand = [question_key for question_key in key.teacher_code.questions if _is_by_hand(question_key)]
    if by_hand and _points_of_sections(key) != _points_of_sections(first_key):
        advice = say("Its share of the points changes with the variant. Give the sections the same points on each.")
        return by_hand[0].declaration.place.problem(about(by_hand[0].declaration.name, advice))
    return None


def _is_by_hand(question_key: QuestionKey) -> bool:
    return question_key.question.kind.is_marked_by_hand


def _points_of_sections(key: AnswerKey) -> float:
    return sum(sorted(section.points for section in key.sections))


def _shared_by_variants(question_key: QuestionKey) -> object:
    declaration = question_key.declaration
    return declaration.name, declaration.call, declaration.points, declaration.rubric


def warnings(key: AnswerKey) -> Iterator[Problem]:
    for question_key in key.teacher_code.questions:
        declaration = question_key.declaration
        if question_key.question.kind is Kind.CHOICE and not declaration.wrong:
            advice = say("It has no wrong option, so ticking everything earns its points.")
            yield declaration.place.problem(about(declaration.name, advice))
        if question_key.also_prints:
            advice = say(
                "Its code prints, and also has a value. Students are asked for the value alone. "
                "To ask for what it prints, put its last expression in `print(…)`."
            )
            yield declaration.place.problem(about(declaration.name, advice))
