"""The cookies that the server sets beside the session's. No script reads them, and no other site's form brings them."""

from datetime import timedelta

from flask import Response, after_this_request, current_app

# Each sign-on that is under way has a cookie whose name starts with this.
ATTEMPT_PREFIX = "attempt_"
# Somebody has logged out here, and may still be logged in to their provider.
LOGGED_OUT = "logged_out"


def put(name: str, value: str, life: timedelta | None = None) -> None:
    """Set a cookie in this request's answer. With no `life`, it lasts until the browser is closed."""

    @after_this_request
    def add_to(response: Response) -> Response:
        is_https = current_app.config["SESSION_COOKIE_SECURE"]
        response.set_cookie(name, value, life, secure=is_https, httponly=True, samesite="Lax")
        return response


def drop(name: str) -> None:
    @after_this_request
    def remove_from(response: Response) -> Response:
        response.delete_cookie(name)
        return response
