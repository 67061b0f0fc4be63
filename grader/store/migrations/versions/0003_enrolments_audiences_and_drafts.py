"""Enrolments, audiences, versions of drafts, and the assignment that each piece of work was made for.

The schema before this one stored none of those: it worked them out from classes and times. This migration does that one
last time, by the same rules, so that no mark changes. It imports none of our code, which may change after it.
"""

import hashlib
import io
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_KEEPS_IDS_FRESH = {"sqlite_autoincrement": True}
_LAST_MINUTE = timedelta(minutes=1)


def upgrade() -> None:
    last_ids = _last_ids()
    _create_tables()
    _add_columns()
    _enrol_teachers()
    _enrol_students()
    _keep_exercises_shared()
    _move_exercise_drafts()
    rules = _OldRules()
    _attribute_submissions(rules)
    _attribute_runs(rules)
    _replace_drafts(rules)
    _drop_what_was_replaced()
    _restore_last_ids(last_ids)


def _is_sqlite() -> bool:
    return op.get_bind().dialect.name == "sqlite"


def _table(name: str) -> sa.Table:
    return sa.Table(name, sa.MetaData(), autoload_with=op.get_bind(), resolve_fks=False)


def _rows(name: str, *column_names: str) -> Sequence[Any]:
    """Return the rows of a table, with all its columns unless some are named."""
    table = _table(name)
    columns = [table.c[column_name] for column_name in column_names] or list(table.c)
    return op.get_bind().execute(sa.select(*columns)).all()


def _insert(name: str, rows: list[dict[str, Any]]) -> None:
    if rows:
        op.get_bind().execute(_table(name).insert(), rows)


def _update_by_id(name: str, rows: list[dict[str, Any]]) -> None:
    """Set the given columns in each row that `row_id` names."""
    table = _table(name)
    if rows:
        op.get_bind().execute(table.update().where(table.c.id == sa.bindparam("row_id")), rows)


def _last_ids() -> list[dict[str, Any]]:
    """SQLite alters a table by copying it, and then forgets the ids of its erased rows, which must not come again."""
    if not _is_sqlite():
        return []
    return [dict(row) for row in op.get_bind().execute(sa.text("SELECT name, seq FROM sqlite_sequence")).mappings()]


def _restore_last_ids(last_ids: list[dict[str, Any]]) -> None:
    for counter in last_ids:
        op.get_bind().execute(sa.text("DELETE FROM sqlite_sequence WHERE name = :name"), counter)
        op.get_bind().execute(sa.text("INSERT INTO sqlite_sequence VALUES (:name, :seq)"), counter)


def _create_tables() -> None:
    op.create_table(
        "class_groups",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["class_id"], ["classes.id"], name=op.f("fk_class_groups_class_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_class_groups")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_class_groups_class_id"), "class_groups", ["class_id"])

    op.create_table(
        "enrolments",
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("role", sa.String(20), nullable=False),
        sa.Column("listed_as", sa.Text(), nullable=True),
        sa.Column("rank", sa.Integer(), nullable=True),
        sa.Column("archived_at", sa.DateTime(), nullable=True),
        sa.Column("has_left", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], name=op.f("fk_enrolments_class_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_enrolments_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("class_id", "user_id", name=op.f("pk_enrolments")),
    )
    op.create_index(op.f("ix_enrolments_user_id"), "enrolments", ["user_id"])

    op.create_table(
        "identities",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_identities_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("user_id", "kind", name=op.f("pk_identities")),
    )
    op.create_table(
        "logins",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("browser", sa.Text(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_logins_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_logins")),
    )
    op.create_index(op.f("ix_logins_browser"), "logins", ["browser"])
    op.create_index(op.f("ix_logins_user_id"), "logins", ["user_id"])

    op.create_table(
        "sent_forms",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("sent_at", sa.DateTime(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=True),
        sa.Column("location", sa.Text(), nullable=True),
        sa.Column("notices", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_sent_forms_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_sent_forms")),
    )
    op.create_index(op.f("ix_sent_forms_user_id"), "sent_forms", ["user_id"])

    op.create_table(
        "chosen_groups",
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["assignment_id"], ["assignments.id"], name=op.f("fk_chosen_groups_assignment_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["group_id"], ["class_groups.id"], name=op.f("fk_chosen_groups_group_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("assignment_id", "group_id", name=op.f("pk_chosen_groups")),
    )
    op.create_table(
        "chosen_students",
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["assignment_id"], ["assignments.id"], name=op.f("fk_chosen_students_assignment_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_chosen_students_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("assignment_id", "user_id", name=op.f("pk_chosen_students")),
    )
    op.create_index(op.f("ix_chosen_students_user_id"), "chosen_students", ["user_id"])

    op.create_table(
        "exercise_drafts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("exercise_id", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("editor", sa.Text(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("is_aside", sa.Boolean(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("saved_at", sa.DateTime(), nullable=False),
        sa.Column("archive", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["exercise_id"], ["own_exercises.id"], name=op.f("fk_exercise_drafts_exercise_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_exercise_drafts")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_exercise_drafts_exercise_id"), "exercise_drafts", ["exercise_id"])

    op.create_table(
        "exercise_shares",
        sa.Column("exercise_id", sa.Integer(), nullable=False),
        sa.Column("teacher_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["exercise_id"], ["own_exercises.id"], name=op.f("fk_exercise_shares_exercise_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["teacher_id"], ["users.id"], name=op.f("fk_exercise_shares_teacher_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("exercise_id", "teacher_id", name=op.f("pk_exercise_shares")),
    )
    op.create_index(op.f("ix_exercise_shares_teacher_id"), "exercise_shares", ["teacher_id"])

    op.create_table(
        "group_members",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_id"], ["class_groups.id"], name=op.f("fk_group_members_group_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_group_members_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("group_id", "user_id", name=op.f("pk_group_members")),
    )
    op.create_index(op.f("ix_group_members_user_id"), "group_members", ["user_id"])

    op.create_table(
        "carried_credits",
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("submission_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["assignment_id"], ["assignments.id"], name=op.f("fk_carried_credits_assignment_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["submission_id"], ["submissions.id"], name=op.f("fk_carried_credits_submission_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("assignment_id", "submission_id", name=op.f("pk_carried_credits")),
    )
    op.create_index(op.f("ix_carried_credits_submission_id"), "carried_credits", ["submission_id"])


def _add_columns() -> None:
    op.add_column("assignments", sa.Column("audience", sa.String(20), server_default="class", nullable=False))
    op.add_column("assignments", sa.Column("grades_drafts", sa.Boolean(), server_default="0", nullable=False))
    # It stays empty here. The server pins marked work at its next start, since only it can read the exercises' folders.
    with op.batch_alter_table("assignment_parts") as table:
        table.add_column(sa.Column("revision_id", sa.Text()))
        table.create_foreign_key("fk_assignment_parts_revision_id", "revisions", ["revision_id"], ["id"])
    with op.batch_alter_table("mark_changes") as table:
        table.add_column(sa.Column("awaited_assignment_id", sa.Integer()))
        table.create_index("ix_mark_changes_awaited_assignment_id", ["awaited_assignment_id"])
        table.create_foreign_key(
            "fk_mark_changes_awaited_assignment_id",
            "assignments",
            ["awaited_assignment_id"],
            ["id"],
            ondelete="SET NULL",
        )
    _add_to_work(
        "runs",
        sa.Column("failures_before", sa.Integer(), server_default="0", nullable=False),
        sa.Column("failing_since", sa.DateTime()),
    )
    _add_to_work(
        "submissions",
        sa.Column("is_after_close", sa.Boolean(), server_default="0", nullable=False),
        sa.Column("is_left_draft", sa.Boolean(), server_default="0", nullable=False),
        sa.Column("withholds_mark", sa.Boolean(), server_default="0", nullable=False),
    )
    op.create_index(
        "ix_submissions_assignment_id_user_id_slug_received_at",
        "submissions",
        ["assignment_id", "user_id", "slug", "received_at"],
    )


def _add_to_work(name: str, *columns: sa.Column[Any]) -> None:
    """Add these columns and `assignment_id`. SQLite reads a row from its start, so they go before the long texts."""
    place = {"insert_before": "code"} if _is_sqlite() else {}
    recreate = "always" if _is_sqlite() else "never"
    with op.batch_alter_table(name, recreate=recreate, table_kwargs=_KEEPS_IDS_FRESH) as table:  # type: ignore[arg-type]
        for column in (sa.Column("assignment_id", sa.Integer()), *columns):
            table.add_column(column, **place)  # type: ignore[arg-type]
        table.create_foreign_key(
            f"fk_{name}_assignment_id", "assignments", ["assignment_id"], ["id"], ondelete="SET NULL"
        )


def _enrol_teachers() -> None:
    """A class's owner is its teacher whose row was stored first, which is its creator unless she has left."""
    stored_order = "rowid" if _is_sqlite() else "ctid"
    teaching = op.get_bind().execute(sa.text(f"SELECT class_id, teacher_id FROM teaching ORDER BY {stored_order}"))
    owners: dict[int, int] = {}
    enrolments = []
    for class_id, teacher_id in teaching.all():
        is_owner = owners.setdefault(class_id, teacher_id) == teacher_id
        role = "owner" if is_owner else "colleague"
        enrolments.append({"class_id": class_id, "user_id": teacher_id, "role": role, "has_left": False})
    _insert("enrolments", enrolments)


def _enrol_students() -> None:
    students = {user.id: user for user in _rows("users") if user.class_id}
    enrolments = [
        {
            "class_id": student.class_id,
            "user_id": student.id,
            "role": "student",
            "listed_as": student.listed_as,
            "rank": student.rank,
            "archived_at": student.archived_at,
            "has_left": False,
        }
        for student in students.values()
    ]
    _insert("enrolments", enrolments)

    # A manual mark, an extension or a line of the log in another class shows that the student was moved from there.
    class_of_assignment = {assignment.id: assignment.class_id for assignment in _rows("assignments")}
    traces = {(change.class_id, change.user_id) for change in _rows("mark_changes", "class_id", "user_id")}
    for row in (*_rows("manual_marks"), *_rows("extensions")):
        traces.add((class_of_assignment[row.assignment_id], row.user_id))
    today = datetime.now(UTC).replace(tzinfo=None)
    former_enrolments = [
        {"class_id": class_id, "user_id": user_id, "role": "student", "archived_at": today, "has_left": True}
        for class_id, user_id in traces
        if class_id != students[user_id].class_id
    ]
    _insert("enrolments", former_enrolments)

    # These are the two kinds that the export to Moodle took an identifier for.
    identities = [
        {
            "user_id": student.id,
            "kind": "email" if "@" in student.external_id else "moodle_id",
            "value": student.external_id,
        }
        for student in students.values()
        if student.external_id
    ]
    _insert("identities", identities)


def _keep_exercises_shared() -> None:
    """A published exercise was open to all its author's colleagues. Its page now lists them, and can remove them."""
    op.execute("""
        INSERT INTO exercise_shares (exercise_id, teacher_id)
        SELECT DISTINCT own_exercises.id, colleague.teacher_id
        FROM own_exercises
        JOIN teaching AS author ON author.teacher_id = own_exercises.teacher_id
        JOIN teaching AS colleague ON colleague.class_id = author.class_id AND colleague.teacher_id != author.teacher_id
        WHERE own_exercises.revision_id IS NOT NULL
    """)


def _fingerprint(pieces: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(b"%d:" % len(piece) + piece)
    return digest.hexdigest()[:32]


def _move_exercise_drafts() -> None:
    exercises = _table("own_exercises")
    today = datetime.now(UTC).replace(tzinfo=None)
    for (exercise_id,) in _rows("own_exercises", "id"):
        archive = op.get_bind().execute(sa.select(exercises.c.draft).filter_by(id=exercise_id)).scalar_one()
        with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
            files = {name: zipped.read(name) for name in sorted(zipped.namelist())}
        draft = {
            "exercise_id": exercise_id,
            "archive": archive,
            "fingerprint": _fingerprint(piece for name in files for piece in (name.encode(), files[name])),
            "size": sum(map(len, files.values())),
            "editor": "",
            "turn": 0,
            "is_aside": False,
            "saved_at": today,
        }
        _insert("exercise_drafts", [draft])


@dataclass(frozen=True)
class _OldAssignment:
    """An assignment's row, with the extra minutes of its students by their id."""

    row: sa.Row[Any]
    extra_minutes: dict[int, int]

    def _is_past(self, limit: datetime | None, user_id: int, instant: datetime) -> bool:
        extra_time = timedelta(minutes=self.extra_minutes.get(user_id, 0))
        return limit is not None and instant >= limit + extra_time + _LAST_MINUTE

    def is_late(self, user_id: int, instant: datetime) -> bool:
        return self._is_past(self.row.deadline, user_id, instant)

    def is_closed(self, user_id: int, instant: datetime) -> bool:
        closes_at = self.row.deadline if self.row.late_penalty is None else self.row.late_until
        return self._is_past(closes_at, user_id, instant)

    def is_over(self, instant: datetime) -> bool:
        return all(self.is_closed(user_id, instant) for user_id in (0, *self.extra_minutes))

    def counts(self, user_id: int, instant: datetime) -> bool:
        """Practice with no limit on attempts also counted what was done before it opened."""
        counts_earlier_work = not self.row.is_marked and not self.row.max_attempts
        return (counts_earlier_work or self.row.opens_at <= instant) and not self.is_closed(user_id, instant)


class _OldRules:
    """Says which assignments a piece of work belonged to, from its student's class, its exercise and its time."""

    def __init__(self) -> None:
        self._class_of_user = {user.id: user.class_id for user in _rows("users", "id", "class_id")}
        extra_minutes: dict[int, dict[int, int]] = defaultdict(dict)
        for extension in _rows("extensions"):
            extra_minutes[extension.assignment_id][extension.user_id] = extension.minutes
        self.assignments = {row.id: _OldAssignment(row, extra_minutes[row.id]) for row in _rows("assignments")}
        self._holding: dict[tuple[int, str], list[_OldAssignment]] = defaultdict(list)
        for part in _rows("assignment_parts"):
            assignment = self.assignments[part.assignment_id]
            self._holding[assignment.row.class_id, part.slug].append(assignment)
        for holding in self._holding.values():
            holding.sort(key=lambda assignment: (assignment.row.opens_at, assignment.row.id), reverse=True)

    def holding(self, user_id: int, slug: str) -> list[_OldAssignment]:
        """Return the assignments of a user's class that hold an exercise, the last to open first."""
        return self._holding[self._class_of_user[user_id], slug]

    def made_for(self, user_id: int, slug: str, instant: datetime) -> _OldAssignment | None:
        """Return the marked work that was under way, or else work in which it counted, or else closed work."""
        opened = [assignment for assignment in self.holding(user_id, slug) if assignment.row.opens_at <= instant]
        marked = [assignment for assignment in opened if assignment.row.is_marked and not assignment.is_over(instant)]
        counting = [assignment for assignment in opened if assignment.counts(user_id, instant)]
        return next(iter([*marked, *counting, *opened]), None)


def _attribute_submissions(rules: _OldRules) -> None:
    attributions, credits = [], []
    for submission_id, user_id, slug, received_at in _rows("submissions", "id", "user_id", "slug", "received_at"):
        made_for = rules.made_for(user_id, slug, received_at)
        if made_for:
            is_after_close = made_for.is_closed(user_id, received_at)
            attributions.append(
                {"row_id": submission_id, "assignment_id": made_for.row.id, "is_after_close": is_after_close}
            )
        for assignment in rules.holding(user_id, slug):
            if assignment is not made_for and assignment.counts(user_id, received_at):
                credits.append({"assignment_id": assignment.row.id, "submission_id": submission_id})
    _update_by_id("submissions", attributions)
    _insert("carried_credits", credits)
    # A submission that could not be graded left its student with no mark at all, where it now leaves a provisional one.
    submissions = _table("submissions")
    op.execute(submissions.update().where(submissions.c.state == "broken").values(withholds_mark=True))


def _attribute_runs(rules: _OldRules) -> None:
    attributions = [
        {"row_id": run_id, "assignment_id": made_for.row.id}
        for run_id, user_id, slug, received_at in _rows("runs", "id", "user_id", "slug", "received_at")
        if (made_for := rules.made_for(user_id, slug, received_at))
    ]
    _update_by_id("runs", attributions)


def _versions_of(draft: sa.Row[Any], rules: _OldRules) -> list[dict[str, Any]]:
    """Return the new rows for an old draft: the text that it had replaced, if any, and then its own.

    An old draft's `scope` was the assignment whose deadline was ahead when it was saved, or 0.
    """
    assignment = rules.assignments.get(draft.scope)
    timing = "on_time"
    if not assignment:
        assignment = rules.made_for(draft.user_id, draft.slug, draft.saved_at)
        if assignment and assignment.is_closed(draft.user_id, draft.saved_at):
            timing = "closed"
        elif assignment and assignment.is_late(draft.user_id, draft.saved_at):
            timing = "late"
    return [
        {
            "user_id": draft.user_id,
            "slug": draft.slug,
            "assignment_id": assignment.row.id if assignment else None,
            "timing": timing,
            "is_settled": False,
            "code": code,
            "fingerprint": _fingerprint([code.encode()]),
            "size": len(code),
            "editor": "",
            "turn": 0,
            "is_aside": False,
            "saved_at": draft.saved_at,
        }
        for code in (draft.replaced, draft.code)
        if code is not None
    ]


def _replace_drafts(rules: _OldRules) -> None:
    old_drafts = sorted(_rows("drafts"), key=lambda draft: draft.saved_at)
    op.drop_table("drafts")
    op.create_table(
        "drafts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("assignment_id", sa.Integer()),
        sa.Column("timing", sa.String(20), nullable=False),
        sa.Column("is_settled", sa.Boolean(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("editor", sa.Text(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("is_aside", sa.Boolean(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("saved_at", sa.DateTime(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_drafts_user_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["assignment_id"], ["assignments.id"], name="fk_drafts_assignment_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_drafts"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_drafts_user_id_slug", "drafts", ["user_id", "slug"])
    op.create_index("ix_drafts_assignment_id_is_settled", "drafts", ["assignment_id", "is_settled"])
    _insert("drafts", [version for draft in old_drafts for version in _versions_of(draft, rules)])


def _drop_what_was_replaced() -> None:
    op.drop_table("teaching")
    with op.batch_alter_table("own_exercises", table_kwargs=_KEEPS_IDS_FRESH) as table:
        table.drop_column("editor")
        table.drop_column("draft")
    with op.batch_alter_table("users", table_kwargs=_KEEPS_IDS_FRESH) as table:
        table.drop_index("ix_users_class_id")
        table.drop_constraint("fk_users_class_id", type_="foreignkey")
        for name in ("class_id", "external_id", "listed_as", "rank", "archived_at"):
            table.drop_column(name)
