"""Signing on through OpenID Connect and CAS, against real servers."""

import dataclasses
import json
import sys
import time
from urllib.parse import parse_qs, urlsplit

import pytest
from bs4 import BeautifulSoup
from joserfc import jwt
from joserfc.jwk import OctKey

from grader.classroom.people import invitations
from grader.protocols import id_tokens, transport
from grader.protocols.errors import ProtocolError
from grader.store.people import User
from grader.store.sign_on import Provider, SignOn
from grader.web.app import create_app
from tests.campus import everything_stored, path_of, send
from tests.peers.cas_server import CasServer
from tests.peers.oidc_server import OidcServer
from tests.school import words
from tests.support import PASSWORD, run

LEA = {"given_name": "Léa", "family_name": "Martin", "email": "lea@example.org", "birthdate": "2010-04-05"}


class Ent:
    """A provider that the school's owner has added."""

    def __init__(self, school, server, /, **form):
        self.school, self.server = school, server
        added = school.teacher.post("/site/providers", **form)
        assert added.status_code == 200, words(added)
        self.id = school.last(Provider).id

    def leave(self, browser, start="/login"):
        """Presses the provider's button on a page, and returns the provider's address."""
        button = BeautifulSoup(browser.get(start).text, "html.parser").select_one("a[href^='/sign-on/']")
        return browser.client.get(button["href"]).location

    def sign_on(self, subject, start="/login", browser=None):
        browser = browser or self.school.visitor()
        page = browser.get(path_of(self.server.sign_in(self.leave(browser, start), subject)))
        page.browser = browser
        return page

    def join(self, subject, name="Léa Martin", start="/login"):
        page = self.sign_on(subject, start)
        first_name, last_name = name.split()
        fields = {"code": self.school.group.join_code, "first_name": first_name, "last_name": last_name}
        joined = send(page.browser, page, action="join", **fields)
        joined.browser = page.browser
        return joined


def credentials(server, **changes):
    fields = {"client_id": server.client_id, "client_secret": server.client_secret, "is_enabled": "on"}
    return {"action": "save", "name": "ENT"} | fields | changes


@pytest.fixture
def oidc_server():
    with OidcServer("http://localhost/sign-on/oidc/1", {"lea": LEA}) as server:
        yield server


@pytest.fixture
def ent(school, oidc_server):
    added = Ent(school, oidc_server, action="oidc", name="ENT", issuer=oidc_server.discovery_url)
    school.teacher.post(f"/site/providers/{added.id}", **credentials(oidc_server))
    return added


@pytest.fixture(scope="module")
def cas_server(tmp_path_factory):
    users = {"lmartin": {"givenName": "Léa", "sn": "Martin", "mail": "lea@example.org"}}
    with CasServer(
        tmp_path_factory.mktemp("cas"), r"^https?://(localhost|grader\.example)/sign-on/cas/\d+\?state=\w+$", users
    ) as server:
        yield server


@pytest.fixture
def cas(school, cas_server):
    return Ent(school, cas_server, action="cas", cas_name="ENT", server=f" {cas_server.url}/login?service=x ")


def test_a_first_sign_on_needs_a_code_and_stores_only_the_subject_and_the_name(ent, school):
    page = ent.sign_on("lea")
    assert "ENT says that you are Léa Martin" in words(page)
    assert page.browser.get("/").request.path == "/login"
    assert "No class has this code" in words(send(page.browser, page, action="join", code="X", first_name="Léa"))
    send(page.browser, page, action="accept", first_name="Léa")
    assert len(school.rows(User)) == 1

    assert ent.join("lea", start="/scratch").request.path == "/scratch"
    student = school.last(User)
    assert (student.name, student.is_teacher, student.password_hash) == ("Léa Martin", False, "")
    assert [(row.issuer, row.subject) for row in school.rows(SignOn)] == [(ent.server.issuer, "lea")]
    assert "example.org" not in everything_stored(school) and "2010-04" not in everything_stored(school)


def test_the_subject_finds_the_account_and_an_address_never_does(ent, school):
    ent.join("lea")
    ent.server.add_user("lea", **LEA | {"email": "new@example.org"})
    ent.server.add_user("other", **LEA)
    assert "lea.martin" in words(ent.sign_on("lea"))
    assert "Your first time here" in words(ent.sign_on("other"))
    assert "already in the class" in words(ent.join("other"))


def test_an_account_is_linked_by_its_password_or_by_a_fresh_login(ent, school):
    student = school.student
    page = ent.sign_on("lea")
    assert "Wrong" in words(send(page.browser, page, action="link", username="lea.martin", password="guess"))
    assert send(page.browser, page, action="link", username="lea.martin", password=PASSWORD).request.path == "/"

    page = ent.sign_on("odile", browser=school.teacher)
    assert "Link the account of Odile Prof" in words(page)
    school.let_pass(11)
    assert "too old" in words(send(page.browser, page, action="link_login", account=school.teacher.id))
    school.teacher.log_in("odile.prof")
    send(page.browser, page, action="link_login", account=school.teacher.id)
    assert {row.subject: row.user_id for row in school.rows(SignOn)} == {"lea": student.id, "odile": school.teacher.id}


def test_only_an_invitation_makes_a_teacher_and_it_works_once(ent, school):
    with school.site.database() as db:
        link = f"/welcome/{invitations.invite(db, class_id=school.group.id)}"
    pages = [ent.sign_on(subject, link) for subject in ("max", "intruder")]
    assert link.rpartition("/")[2] not in everything_stored(school) + ent.leave(school.visitor(), link)
    answers = [send(page.browser, page, action="accept", first_name="Max") for page in pages]
    assert answers[0].request.path == "/" and "1re NSI" in words(answers[0])
    assert "Join code" in words(answers[1])
    assert [(row.subject, row.is_teacher) for row in school.rows(SignOn)] == [("max", True)]


def test_a_projected_code_is_filled_in_and_last_years_student_joins_a_new_class(ent, school):
    start = f"/join?code={school.group.join_code}"
    assert f'value="{school.group.join_code}"' in ent.sign_on("lea", start).text
    assert ent.join("lea", start=start).request.path == "/"
    school.teacher.post(f"/classes/{school.group.id}/settings", action="archive")
    page = ent.sign_on("lea")
    assert "no longer in any class" in words(page)
    next_class = school.new_class(school.teacher, "Terminale")
    assert "Terminale" in words(send(page.browser, page, action="join", code=next_class.join_code))
    assert len(school.rows(User)) == 2


def test_passwords_work_while_the_provider_is_down(ent, school):
    lea = ent.join("lea").browser
    assert "Your password is changed" in words(lea.post("/account", password=PASSWORD))
    browser = school.visitor()
    answer = path_of(ent.server.sign_in(ent.leave(browser), "lea"))
    ent.server.stop()
    page = browser.get(answer)
    assert page.status_code == 503 and "does not answer" in words(page)
    assert browser.log_in("lea.martin").request.path == "/"
    ent.server.start()


def test_a_login_left_open_cannot_give_the_account_a_password(ent, school):
    lea = ent.join("lea").browser
    school.let_pass(11)
    assert "too old" in words(lea.post("/account", password=PASSWORD))
    assert school.last(User).password_hash == ""


def test_an_answer_is_of_no_use_in_another_browser_or_after_logging_out(ent, school):
    ent.join("lea")
    browser = school.visitor()
    answer = path_of(ent.server.sign_in(ent.leave(browser), "lea"))
    assert "not started in this browser" in words(school.visitor().get(answer))
    assert "issuer" in words(browser.get(f"{answer}&iss=https://other.example"))
    assert "state" in words(browser.get(answer.replace("state=", "state=x")))
    assert browser.get(answer).request.path == "/"
    assert browser.get(answer).request.path == "/"
    browser.post("/logout")
    assert browser.get(answer).status_code == 400 and browser.get("/").request.path == "/login"
    asked = parse_qs(urlsplit(ent.leave(browser, "/join")).query)
    assert (asked["prompt"], asked["scope"], asked["code_challenge_method"]) == (
        ["login"],
        ["openid profile"],
        ["S256"],
    )
    ent.sign_on("lea", browser=browser)
    assert "prompt=" not in ent.leave(browser)


def test_unlinking_puts_out_whoever_came_in_that_way(ent, school):
    page = ent.sign_on("somebody", browser=school.teacher)
    assert "says that you are somebody" in words(page) and "That is not me" in words(page)
    send(page.browser, page, action="link_login", account=school.teacher.id)
    other = ent.sign_on("somebody").browser
    school.teacher.post("/account", action="unlink", issuer=ent.server.issuer, subject="somebody")
    assert (other.get("/").request.path, school.teacher.get("/").request.path) == ("/login", "/")


def test_a_refusal_or_a_wrong_secret_is_named(ent, school):
    browser = school.visitor()
    assert "was declined" in words(browser.get(path_of(ent.server.deny(ent.leave(browser)))))
    saved = school.teacher.post(f"/site/providers/{ent.id}", **credentials(ent.server, client_secret="wrong secret"))
    assert "wrong secret" not in saved.text
    assert "invalid_client" in words(ent.sign_on("lea"))
    school.teacher.post(f"/site/providers/{ent.id}", action="erase", confirmation="ENT")
    assert "/sign-on/" not in browser.get("/login").text


def test_a_provider_that_cannot_be_used_is_not_added(ent, school):
    for cause, issuer in [
        ("here already", ent.server.issuer + "/"),
        ("not an address in https://", "ent.example"),
        ("error 404", ent.server.issuer + "/nowhere"),
    ]:
        page = school.teacher.post("/site/providers", action="oidc", name="Other", issuer=issuer)
        assert (page.status_code, cause in words(page)) == (422, True), words(page)
    assert len(school.rows(Provider)) == 1


def test_the_token_of_a_provider_is_checked_as_that_of_a_platform(ent, school):
    for cause, name, value in [("issuer", "issuer", "https://other.example"), ("signature", "jwks_uri", None)]:
        stored = school.last(Provider).endpoints
        with OidcServer("http://localhost/unused") as other:
            value = value or json.loads(stored)[name].replace(ent.server.url, other.url)
            school.change(Provider, ent.id, endpoints=json.dumps(json.loads(stored) | {name: value}))
            assert cause in words(ent.sign_on("lea"))
        school.change(Provider, ent.id, endpoints=stored)


def test_a_token_may_be_signed_with_the_secret_but_not_with_a_public_key(platform):
    secret = "a secret that the provider gave us, long enough"
    expected = id_tokens.Expected("https://ent.example", "us", "n", platform.keys_url, secret)
    now = int(time.time())
    claims = {"iss": expected.issuer, "aud": "us", "nonce": "n", "sub": "lea", "iat": now, "exp": now + 60}
    assert (
        id_tokens.verified_claims(jwt.encode({"alg": "HS256"}, claims, OctKey.import_key(secret)), expected) == claims
    )
    public_modulus = transport.get_json(platform.keys_url, dict)["keys"][0]["n"]
    forged = jwt.encode({"alg": "HS256"}, claims, OctKey.import_key(public_modulus))
    with pytest.raises(ProtocolError, match="signature"):
        id_tokens.verified_claims(forged, expected)


def test_a_reply_that_is_too_slow_or_too_large_is_given_up(platform, monkeypatch):
    monkeypatch.setattr(transport, "MAX_REPLY_BYTES", 100)
    with pytest.raises(ProtocolError, match="too large"):
        transport.get_json(platform.keys_url, dict)
    monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 0.1)
    with platform.faults.hold("keys"), pytest.raises(ProtocolError, match="does not answer"):
        transport.get_json(platform.keys_url, dict)


@pytest.mark.not_quick
def test_cas_is_given_the_same_service_at_login_and_at_validation(cas, school):
    code = school.group.join_code
    school.app = create_app(dataclasses.replace(school.site, address="https://grader.example"), "a secret for tests")
    browser = school.visitor()
    login_url = cas.leave(browser, "/login?next=/exercises/double?assignment=1")
    assert parse_qs(urlsplit(login_url).query)["service"][0].startswith(f"https://grader.example/sign-on/cas/{cas.id}?")
    page = browser.get(path_of(cas.server.sign_in(login_url, "lmartin")))
    assert "ENT says that you are Léa Martin" in words(page)
    page = send(browser, page, action="join", code=code, first_name="Léa")
    assert page.request.full_path == "/exercises/double?assignment=1"
    assert [(row.issuer, row.subject) for row in school.rows(SignOn)] == [(cas.server.url, "lmartin")]
    assert "example.org" not in everything_stored(school)


@pytest.mark.not_quick
def test_a_cas_ticket_works_once_and_only_in_the_browser_that_asked(cas, school):
    cas.join("lmartin")
    browser, other = school.visitor(), school.visitor()
    answer = path_of(cas.server.sign_in(cas.leave(browser), "lmartin"))
    assert "not started in this browser" in words(other.get(answer))
    [own_service] = parse_qs(urlsplit(cas.leave(other)).query)["service"]
    [ticket] = parse_qs(urlsplit(cas.server.sign_in(cas.leave(browser), "lmartin")).query)["ticket"]
    assert "refused the ticket: INVALID_SERVICE" in words(other.get(f"{path_of(own_service)}&ticket={ticket}"))
    assert "refused the ticket: INVALID_TICKET" in words(other.get(f"{path_of(own_service)}&ticket={ticket}"))
    assert browser.get(answer).request.path == "/"
    assert other.client.get(f"/sign-on/cas/{cas.id}?ticket=ST-1").location.endswith(f"/sign-on/{cas.id}")


@pytest.mark.not_quick
def test_after_a_logout_cas_must_have_asked_again(cas, school):
    browser = cas.join("lmartin").browser
    browser.post("/logout")
    login_url = cas.leave(browser)
    assert "renew=true" in login_url
    assert browser.get(path_of(cas.server.sign_in(login_url, "lmartin"))).request.path == "/"


def test_an_address_at_which_no_cas_server_answers_is_not_offered(school, platform):
    added = school.teacher.post("/site/providers", action="cas", cas_name="ENT", server=platform.url)
    assert "No CAS server answers" in words(added) and "/sign-on/" not in school.visitor().get("/login").text


@pytest.mark.not_quick
def test_a_server_loads_the_libraries_of_sign_on_only_when_it_needs_them():
    heavy = "{'authlib', 'cas', 'cryptography', 'joserfc', 'requests'}"
    code = f"import sys, grader.cli.serve; print(sorted({heavy} & sys.modules.keys()))"
    assert run(sys.executable, "-c", code).strip() == "[]"
