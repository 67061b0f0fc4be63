"""What the API takes and gives. Fields may be added; none is renamed or removed."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from grader.grading.report import Verdict
from grader.store.work import State

MAX_ID = 999_999_999


class Problem(BaseModel):
    error: str


class ExerciseEntry(BaseModel):
    slug: str
    title: str


class Exercises(BaseModel):
    exercises: list[ExerciseEntry]


class ClassEntry(BaseModel):
    id: int
    name: str


class Classes(BaseModel):
    classes: list[ClassEntry]


class Program(BaseModel):
    code: str


class Patience(BaseModel):
    wait: Annotated[float, Field(ge=0, le=10, description="Seconds to wait for the verdict; less under load.")] = 0


class Submitting(Patience):
    assignment: int | None = Field(
        None, ge=1, le=MAX_ID, description="The assignment that it is for. By default, the open one that opened last."
    )


class Idempotency(BaseModel):
    key: str | None = Field(
        None,
        alias="Idempotency-Key",
        min_length=1,
        max_length=200,
        description="Sending the same key and code again gives the first submission.",
    )


class Paging(BaseModel):
    after: Annotated[int, Field(ge=0, le=MAX_ID, description="`next` of the page before.")] = 0
    limit: Annotated[int, Field(ge=1, le=500)] = 100
    exercise: str | None = None


class Outline(BaseModel):
    id: int
    exercise: str
    user_id: int
    assignment_id: int | None = Field(description="What it was made for; null for free practice.")
    received_at: datetime
    state: State = Field(description="`broken` is a fault of the exercise or the server, and has no score.")
    verdict: Verdict | None
    score: float | None = Field(description="From 0 to 1, before any rule on lateness.")


class RowEntry(BaseModel):
    cells: list[str | None] = Field(description="Each value as text; null for `NULL`.")
    mark: Literal["", "missing", "extra", "differs"]


class TableEntry(BaseModel):
    title: str
    columns: list[str]
    rows: list[RowEntry]
    rows_left_out: int


class CaseEntry(BaseModel):
    section: str
    shown: bool
    verdict: Verdict
    call: str | None = None
    expected: str | None = None
    got: str | None = None
    printed: str | None = None
    error: str | None = None
    message: str | None = None
    line: int | None = None
    tables: list[TableEntry] | None = None


class Result(Outline):
    place: int = Field(description="In the queue, from 1; 0 once grading has begun.")
    message: str | None = None
    line: int | None = None
    cases: list[CaseEntry] = []


class ClassResult(Outline):
    username: str
    first_name: str
    last_name: str
    external_id: str | None


class ClassResults(BaseModel):
    results: list[ClassResult]
    next: int | None
