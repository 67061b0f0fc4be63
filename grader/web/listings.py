"""Prepares a paper for the pages that show it."""

from dataclasses import dataclass

from grader.classroom.work import papers, submissions
from grader.exercise.paper import MAIN, Answer, Paper
from grader.grading.questions.model import Question
from grader.store.assignments import Assignment
from grader.store.people import User
from grader.web.context import db, language, site


@dataclass(frozen=True)
class ListedFile:
    """One file of a paper, as the `listing` macro shows it."""

    name: str
    text: str
    # How many lines the files before it have. A likeness numbers its lines through all the files.
    lines_before: int

    def is_named_by(self, name: str) -> bool:
        """Say whether a report or a comment means this file. One that names no file means the main one."""
        return self.name == (name or MAIN)


def listed_files(paper: Paper) -> list[ListedFile]:
    """Return the files to show. A paper of answers alone has none."""
    if paper.answers and not paper.has_several_files and not paper.main.strip():
        return []
    files = []
    lines_before = 0
    for name, text in paper.files.items():
        files.append(ListedFile(name, text, lines_before))
        lines_before += text.count("\n") + 1
    return files


def translated_answer(answer: Answer, question: Question) -> Answer:
    return papers.translated_answer(answer, question, language())


def translated(code: str, student: User, slug: str, assignment_id: int | None) -> str:
    """Return a packed paper with its ticks in the reader's language, given whose it is and what it was made for."""
    paper = Paper.unpacked(code)
    if not papers.has_ticks(paper):
        return code
    assignment = db().get(Assignment, assignment_id) if assignment_id else None
    exercise = site().catalogue.for_work(db(), slug, assignment)
    if not exercise:
        return code
    asked = papers.questions(site().engine, exercise, submissions.variant(student)) or ()
    return papers.translated(paper, asked, language()).packed()


def as_text(code: str) -> str:
    """Write a packed paper as one plain text, with each file and each answer under its name."""
    paper = Paper.unpacked(code)
    if not paper.has_several_files and not paper.answers:
        return paper.main
    parts = {file.name: file.text for file in listed_files(paper)}
    for name, answer in paper.answers.items():
        parts[name] = answer if isinstance(answer, str) else "\n".join(answer)
    return "\n".join(f"--- {name} ---\n{text.rstrip()}" for name, text in parts.items())
