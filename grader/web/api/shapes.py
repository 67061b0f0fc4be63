"""What the API takes and gives. Fields may be added; none is renamed or removed."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import AliasChoices, BaseModel, Field, model_validator
from pydantic_core import PydanticCustomError

from grader.exercise.paper import MAIN
from grader.grading.questions.model import Kind
from grader.grading.report import Verdict
from grader.store.work import State

MAX_ID = 999_999_999
# The command line has another use for `file`, and so `json_fields` calls this `line_file`.
_FILE_OF_LINE = AliasChoices("file", "line_file")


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


class OptionEntry(BaseModel):
    value: str = Field(description="What to send, in the answer's list, to tick it.")
    text: str


class QuestionEntry(BaseModel):
    name: str
    kind: Kind
    points: float
    options: list[OptionEntry]
    code: str = Field(description="The code whose value or output is to be predicted, if any.")


class Starter(ExerciseEntry):
    assignment_id: int | None
    files: dict[str, str] = Field(description="The starter's text, by file. An exercise with no code has none.")
    questions: list[QuestionEntry]


class Program(BaseModel):
    code: str = Field("", description=f"The text of `{MAIN}`, or the query of an SQL exercise.")
    files: dict[str, str] = Field({}, description="Texts by file. A file that is left out has the starter's text.")
    answers: dict[str, str | list[str]] = Field(
        {}, description="By question: a list of options' values for a choice, and a string for any other."
    )

    @property
    def has_code(self) -> bool:
        return "code" in self.model_fields_set

    @model_validator(mode="after")
    def _require_one_paper(self) -> Self:
        if not self.has_code and not self.files and not self.answers:
            raise PydanticCustomError("missing", "Send `code`, `files` or `answers`")
        if self.has_code and MAIN in self.files:
            raise PydanticCustomError("twice", f"Send `{MAIN}` in `code` or in `files`, and not in both")
        return self


class Patience(BaseModel):
    wait: Annotated[float, Field(ge=0, le=10, description="Seconds to wait for the verdict; less under load.")] = 0


class ForAssignment(BaseModel):
    assignment: int | None = Field(
        None, ge=1, le=MAX_ID, description="The assignment that it is for. By default, the open one that opened last."
    )


class Submitting(ForAssignment, Patience):
    pass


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
    pending: float | None = Field(description="The share of the points that is left to the teacher, beside `score`.")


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
    file: str | None = Field(None, validation_alias=_FILE_OF_LINE)
    tables: list[TableEntry] | None = None


class QuestionResultEntry(BaseModel):
    name: str
    kind: Kind
    points: float
    score: float = Field(description="The share of its own points that is earned without a teacher, from 0 to 1.")
    pending: bool = Field(description="It is for the teacher to mark.")
    answer: str | list[str]
    message: str
    right_answer: str | None = Field(None, description="It is given only when the solution may be shown.")


class Result(Outline):
    place: int = Field(description="In the queue, from 1; 0 once grading has begun.")
    message: str | None = None
    line: int | None = None
    file: str | None = Field(
        None, validation_alias=_FILE_OF_LINE, description="The file of `line`, if the submission has several."
    )
    cases: list[CaseEntry] = []
    questions: list[QuestionResultEntry] = []
    held: bool = Field(description="The teacher holds the scores back for now, so the result has no verdict.")


class ClassResult(Outline):
    username: str
    first_name: str
    last_name: str
    external_id: str | None


class ClassResults(BaseModel):
    results: list[ClassResult]
    next: int | None
