"""Learning platforms such as Moodle: their courses, and the marks that go back to them."""

from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.store.assignments import Assignment
from grader.store.columns import FRESH_IDS, Base, now
from grader.store.people import SchoolClass, User


class SigningKey(Base):
    """The key by which platforms know this site. It is in the database, so that a restored backup still has it."""

    __tablename__ = "signing_keys"

    purpose: Mapped[str] = mapped_column(primary_key=True)
    private_pem: Mapped[str]


class Platform(Base):
    """One registration of this site with a platform."""

    __tablename__ = "platforms"
    __table_args__ = (UniqueConstraint("issuer", "client_id"), FRESH_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    issuer: Mapped[str]
    client_id: Mapped[str]
    # One a line.
    deployments: Mapped[str]
    login_url: Mapped[str]
    keys_url: Mapped[str]
    token_url: Mapped[str]
    # What the platform's token service calls itself. It is empty when that is `token_url`.
    token_audience: Mapped[str] = mapped_column(default="")
    is_enabled: Mapped[bool] = mapped_column(default=True)

    @property
    def deployment_ids(self) -> list[str]:
        return self.deployments.splitlines()


class RegistrationLink(Base):
    """A one-time link with which a platform's administrator registers this site."""

    __tablename__ = "registration_links"

    digest: Mapped[str] = mapped_column(primary_key=True)
    expires_at: Mapped[datetime]
    # The platform that has used it.
    platform_id: Mapped[int | None] = mapped_column(ForeignKey("platforms.id", ondelete="CASCADE"))


class Course(Base):
    """A platform's course, and the class that follows it."""

    __tablename__ = "courses"
    __table_args__ = (UniqueConstraint("platform_id", "deployment_id", "context_id"), FRESH_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    platform_id: Mapped[int] = mapped_column(ForeignKey("platforms.id", ondelete="CASCADE"))
    deployment_id: Mapped[str]
    context_id: Mapped[str]
    title: Mapped[str]
    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), unique=True)
    # Where the platform lists the course's members and its gradebook's columns, if it lets us read them.
    members_url: Mapped[str | None]
    columns_url: Mapped[str | None]
    # The permission with which the columns are read.
    columns_scope: Mapped[str | None]
    # When those two lists are to be read next, when they last were, and why they could not be, as `Text` in JSON.
    read_due_at: Mapped[datetime] = mapped_column(default=now)
    read_at: Mapped[datetime | None]
    read_failure: Mapped[str | None]
    # When a teacher last chose what an activity opens. The platform makes its column only once they save it.
    chosen_at: Mapped[datetime | None]

    platform: Mapped[Platform] = relationship(lazy="joined")
    school_class: Mapped[SchoolClass] = relationship()


class CourseMember(Base):
    """A student of a course."""

    __tablename__ = "course_members"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True)
    subject: Mapped[str] = mapped_column(primary_key=True)
    # There is none while the teacher has to say whether a namesake in the class is this student.
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    # These are kept only for that question.
    first_name: Mapped[str] = mapped_column(default="")
    last_name: Mapped[str] = mapped_column(default="")
    # The last time that a launch showed the student to be in the course. An older list does not take them out.
    launched_at: Mapped[datetime | None]
    has_left_course: Mapped[bool] = mapped_column(default=False)
    # The student is archived because they left the course, and not by a teacher. So coming back undoes it.
    was_archived_by_list: Mapped[bool] = mapped_column(default=False)

    course: Mapped[Course] = relationship()
    user: Mapped[User | None] = relationship()

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


class AssignmentKey(Base):
    """What platforms call an assignment. Its id would not do: after a backup is restored, ids are given again."""

    __tablename__ = "assignment_keys"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)


class CourseActivity(Base):
    """The assignment that a teacher chose for an activity which names none, such as one of a copied course."""

    __tablename__ = "course_activities"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True)
    activity_id: Mapped[str] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), index=True)


class GradeColumn(Base):
    """A column of a course's gradebook, which gets the marks of an assignment."""

    __tablename__ = "grade_columns"
    __table_args__ = (UniqueConstraint("course_id", "url"), FRESH_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    url: Mapped[str]
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), index=True)
    # The resource that the platform's list of columns last named for it. There is none until it was in that list.
    listed_resource: Mapped[str | None]

    assignment: Mapped[Assignment] = relationship()


class Delivery(StrEnum):
    WAITING = "waiting"
    # The platform has said no to this very mark, rather than failed to answer.
    REFUSED = "refused"
    SENT = "sent"


class OutgoingMark(Base):
    """What one cell of a platform's gradebook must hold. A newer mark takes the place of the last, in the same row."""

    __tablename__ = "outgoing_marks"

    column_id: Mapped[int] = mapped_column(ForeignKey("grade_columns.id", ondelete="CASCADE"), primary_key=True)
    subject: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    # No value empties the cell.
    value: Mapped[Decimal | None]
    out_of: Mapped[Decimal]
    submitted_at: Mapped[datetime | None]
    changed_at: Mapped[datetime]
    # This goes up at each change and each try, so that the outcome of an old try is never written on a newer mark.
    version: Mapped[int] = mapped_column(default=0)
    delivery: Mapped[Delivery]
    # The time that the last try bore. A platform should keep the mark whose time is the latest.
    stamped_at: Mapped[datetime | None]
    # The platform has taken some mark for this cell.
    has_arrived: Mapped[bool] = mapped_column(default=False)
    # A try got no clear answer, and may reach the platform until then.
    doubt_until: Mapped[datetime | None]
    # There is none once it is surely there, or while its student is out of the class or of the course.
    next_try_at: Mapped[datetime | None] = mapped_column(index=True)
    # Why the last try failed, as `Text` in JSON.
    failure: Mapped[str | None]

    column: Mapped[GradeColumn] = relationship()
