"""The app factory."""

from flask import Flask, g
from sqlalchemy import select
from werkzeug.routing import IntegerConverter

from grader.web import auth, display, drafts, errors, security, student, teacher
from grader.web.context import Site, db


class _Id(IntegerConverter):
    regex = "[0-9]{1,9}"  # A longer number would overflow the database's integers.


@security.public
def _health() -> dict[str, str]:
    db().execute(select(1))
    return {"status": "ok"}


def _close_database(_error: BaseException | None) -> None:
    if "db" in g:
        g.pop("db").close()


def create_app(site: Site, secret: str) -> Flask:
    app = Flask(__name__)
    app.extensions["site"] = site
    app.url_map.converters["id"] = _Id
    app.teardown_appcontext(_close_database)
    security.protect(app, secret, https=(site.address or "").startswith("https:"))
    display.install(app)
    errors.install(app)
    app.add_url_rule("/healthz", "health", _health)
    for module in (auth, student, drafts, teacher):
        app.register_blueprint(module.pages)
    return app
