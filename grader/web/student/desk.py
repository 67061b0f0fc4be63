"""Lays a paper out on its exercise's page, so that all of it has a field, even what the exercise no longer asks for."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from grader.classroom.work import papers
from grader.exercise.model import Exercise
from grader.exercise.paper import Answer, Paper
from grader.grading.questions import choices
from grader.grading.questions.model import Kind, Question
from grader.i18n import Text
from grader.web import paper_fields


@dataclass(frozen=True)
class FileTab:
    """One file that the student can edit."""

    name: str
    text: str
    # The starter has it and the draft did not, or the reverse.
    is_new: bool = False
    is_former: bool = False

    @property
    def field(self) -> str:
        return paper_fields.field_of_file(self.name)


@dataclass(frozen=True)
class Layout:
    """The tabs and the answers of one page."""

    tabs: tuple[FileTab, ...]
    answers: Mapping[str, Answer]
    # These stand for the answers whose question is not in the prompt.
    former_questions: tuple[Question, ...]
    unreadable: Mapping[str, Text]

    def typed(self, question: Question) -> str:
        """Return what a question's field holds. The question may have been a choice when it was answered."""
        answer = self.answers.get(question.name, "")
        return answer if isinstance(answer, str) else "\n".join(answer)

    def ticked(self, question: Question) -> list[Text]:
        """Return the ticked options, as grading reads them."""
        return choices.read(question, self.answers.get(question.name, ()))[0]

    def withdrawn(self, question: Question) -> list[str]:
        """Return the ticks for options that a choice no longer has."""
        answer = self.answers.get(question.name, ())
        ticks = (answer,) if isinstance(answer, str) else answer
        return [tick for tick in ticks if not choices.read(question, tick)[0]]


def _tabs(paper: Paper, exercise: Exercise) -> tuple[FileTab, ...]:
    starter = papers.starter_files(exercise)
    tabs = [
        FileTab(name, paper.files.get(name, text), is_new=name not in paper.files) for name, text in starter.items()
    ]
    for name, text in paper.files.items():
        if name not in starter and text.strip():
            tabs.append(FileTab(name, text, is_former=True))
    return tuple(tabs)


def layout(paper: Paper, exercise: Exercise, asked: Collection[Question], unreadable: Mapping[str, Text]) -> Layout:
    """Lay out a paper beside a prompt in which the questions `asked` stand."""
    with_a_field = {question.name for question in asked if question.kind is not Kind.CHECKPOINT}
    former_questions = tuple(
        Question(name, Kind.TEXT if isinstance(answer, str) else Kind.CHOICE, points=0)
        for name, answer in paper.answers.items()
        if name not in with_a_field
    )
    return Layout(_tabs(paper, exercise), paper.answers, former_questions, unreadable)
