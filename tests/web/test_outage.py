import itertools
import threading

import pytest
from sqlalchemy import event, func, select

from tests.support import DOUBLE


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
@pytest.mark.parametrize("accept", ["application/json", "text/html"])
def test_a_connection_lost_after_any_statement_gives_the_answer_or_a_clear_error(school, accept):
    student, bind, request_thread = school.student, school.site.database.kw["bind"], threading.current_thread()
    statements, statuses = None, []

    @event.listens_for(bind, "after_cursor_execute")
    def cut(_connection, cursor, *_):
        if statements and threading.current_thread() is request_thread and next(statements) == len(statuses):
            with bind.connect() as other:
                assert other.scalar(select(func.pg_terminate_backend(cursor.connection.info.backend_pid, 5000)))

    form = {"csrf_token": student.hidden("/login", "csrf_token"), "action": "run"}
    for number in itertools.count():
        statements, code = itertools.count(), f"{DOUBLE}# {number}"
        answer = student.client.post(
            "/exercises/double", data=form | {"code": code}, headers={"Accept": accept}, follow_redirects=True
        )
        was_cut, statements = next(statements) > number, None
        if not was_cut:
            break
        statuses.append(answer.status_code)
    assert set(statuses) == {200, 503}
