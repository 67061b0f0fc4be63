"""Tells the server that a worker on another machine is alive, through PostgreSQL's list of connections.

Grading needs the database and nothing else, so the answer stays true while the broker is down. Nothing is stored.
"""

from sqlalchemy import func, select, text

from grader.store.database import Database, connect

SILENCE_SECONDS = 10
_CONNECTION_NAME = "grader worker"
# `state_change` is hidden from another database user. To such a user, a worker is alive while it is connected.
_HAS_RECENT_BEAT = text("""
    SELECT EXISTS (
        SELECT FROM pg_stat_activity
        WHERE datname = current_database()
          AND application_name = :name
          AND coalesce(state_change, now()) > now() - make_interval(secs => :seconds)
    )
""")


class Heartbeat:
    """A connection that a worker keeps for one purpose: to be seen using it."""

    def __init__(self, database: Database) -> None:
        address = database.kw["bind"].url.render_as_string(hide_password=False)
        self._engine = connect(address)

    def beat(self) -> None:
        with self._engine.begin() as connection:
            connection.execute(select(func.set_config("application_name", _CONNECTION_NAME, False)))

    def close(self) -> None:
        self._engine.dispose()


def is_any_worker_alive(database: Database) -> bool:
    """Return whether a worker's heart has beaten within the last `SILENCE_SECONDS`."""
    with database() as db:
        return bool(db.scalar(_HAS_RECENT_BEAT, {"name": _CONNECTION_NAME, "seconds": SILENCE_SECONDS}))
