"""A user's own password, sign-ons and API tokens."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom.errors import RefusedError
from grader.classroom.people import accounts, tokens
from grader.classroom.sign_on import identities
from grader.i18n import say
from grader.web import logins, once, wrong_tries
from grader.web.auth.blueprint import pages
from grader.web.context import db, field, release_connection, tell, user
from grader.web.forms import form_page, forms_page, id_field


def _set_first_password() -> None:
    """There is no old password to ask for, so a fresh login is the proof."""
    if not logins.freshly_logged_in():
        raise RefusedError(say("That login is too old to prove that the account is yours. Log in again."))
    release_connection()
    accounts.set_password(db(), user(), accounts.hash_password(field("password")))
    db().commit()


@pages.route("/account", methods=["GET", "POST"])
def account() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        if field("action") == "unlink":
            identities.unlink(db(), user(), field("issuer"), field("subject"), kept_login=logins.login_digest())
            tell(say("Saved."))
            return redirect(request.path)
        if user().password_hash:
            with wrong_tries.at_password(user(), user().username):
                accounts.change_password(db(), user(), field("old"), field("password"))
        else:
            _set_first_password()
        logins.log_in(user())
        tell(say("Your password is changed."))
        return redirect(url_for("student.home"))

    def show() -> str:
        is_fresh = logins.freshly_logged_in() is not None
        return render_template("auth/account.html", sign_ons=identities.of_user(db(), user()), is_fresh=is_fresh)

    return form_page(show, act)


def _token_secret(key: str) -> str:
    return logins.login_secret(f"token {key}")


@pages.route("/account/tokens", methods=["GET", "POST"])
def api_tokens() -> ResponseReturnValue:
    def show() -> str:
        token = tokens.PREFIX + _token_secret(request.args.get("made", ""))
        made = token if tokens.bearer(db(), token) else None
        return render_template("auth/tokens.html", tokens=tokens.of_user(db(), user()), made=made)

    def issue() -> ResponseReturnValue:
        key = once.new_key()
        tokens.issue(db(), user(), field("name"), _token_secret(key))
        return redirect(url_for("auth.api_tokens", made=key))

    return forms_page(show, issue=issue, revoke=lambda: tokens.revoke(db(), user(), id_field("token")))
