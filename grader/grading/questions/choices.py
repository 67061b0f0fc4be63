"""A choice among options, which is marked all or nothing."""

import hashlib
from collections.abc import Sequence

from grader.exercise.paper import Answer
from grader.grading.questions.declared import Declaration
from grader.grading.questions.keys import Marking, QuestionKey
from grader.grading.questions.model import Kind, Question
from grader.grading.questions.typed_text import comparable
from grader.i18n import Text, joined, say


def build(declaration: Declaration, seed: str) -> QuestionKey:
    """An option's place comes from its text alone: it tells nothing, and withdrawing one option moves no other."""

    def rank(option: Text) -> bytes:
        return hashlib.sha256(f"{seed}/{declaration.name}/{option.fr}".encode()).digest()

    options = tuple(sorted(declaration.right + declaration.wrong, key=rank))
    return QuestionKey(Question(declaration.name, Kind.CHOICE, declaration.points, options), declaration)


def read(question: Question, answer: Answer) -> tuple[list[Text], list[str]]:
    """Return the options that an answer ticks, in the question's order, and its texts that name no option."""
    by_wording = {comparable(option.en): option for option in question.options}
    by_wording |= {comparable(option.fr): option for option in question.options}
    texts = [answer] if isinstance(answer, str) else answer
    wordings = [wording for wording in dict.fromkeys(map(comparable, texts)) if wording]
    ticked = {by_wording[wording] for wording in wordings if wording in by_wording}
    unknown = [wording for wording in wordings if wording not in by_wording]
    return [option for option in question.options if option in ticked], unknown


def mark(key: QuestionKey, ticked: Sequence[Text]) -> Marking:
    if not ticked:
        return Marking(0, say("No option is ticked."))
    if set(ticked) == set(key.declaration.right):
        return Marking(1, say("This answer is right."))
    return Marking(0, say("This answer is not right. Every right option must be ticked, and no other."))


def right_answer(key: QuestionKey) -> Text:
    return joined((option for option in key.question.options if option in key.declaration.right), "\n")
