"""The app factory."""

import contextlib
import mimetypes

from flask import Flask, g
from sqlalchemy.exc import OperationalError
from werkzeug.routing import IntegerConverter

from grader.web import (
    api,
    auth,
    display,
    drafts,
    errors,
    once,
    operations,
    owner,
    security,
    sign_on,
    sitting_gate,
    student,
    teacher,
    wrong_tries,
)
from grader.web.context import Site, choose_language, note_arrival, note_departure


class _Id(IntegerConverter):
    regex = "[0-9]{1,9}"  # A longer number would overflow the database's integers.


def _close_database(_error: BaseException | None) -> None:
    if "db" in g:
        # The answer is ready, and stands: a connection that is lost has rolled back by itself.
        with contextlib.suppress(OperationalError):
            g.pop("db").close()


def create_app(site: Site, secret: str) -> Flask:
    # On Windows these come from the registry, where they are often wrong, and a browser then refuses the file.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    app.extensions["site"] = site
    app.url_map.converters["id"] = _Id
    app.teardown_appcontext(_close_database)
    app.before_request(note_arrival)
    app.teardown_request(note_departure)
    operations.measure(app)
    app.before_request(choose_language)
    security.protect(app, secret, https=(site.address or "").startswith("https:"))
    for feature in (wrong_tries, sitting_gate, once, display, errors):
        feature.install(app)
    for section in (auth, sign_on, student, drafts, teacher, owner, api, operations):
        app.register_blueprint(section.pages)
    return app
