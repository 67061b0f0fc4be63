"""The whole of LTI, OpenID Connect and CAS in Chromium, with a real server and peers on another site."""

import contextlib

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import watched_context
from tests.browser.steps import follow, look, new_account, open_class, press, submit
from tests.peers.cas_server import CasServer
from tests.peers.lti_data import INSTRUCTOR
from tests.peers.lti_platform import LtiPlatform
from tests.peers.oidc_server import OidcServer
from tests.school import in_paris
from tests.support import DOUBLE, PASSWORD, until, write_exercise


@pytest.fixture
def computer_near(chromium, server):
    """Opens a page on a computer of its own, which may also reach one peer."""
    with contextlib.ExitStack() as stack:

        def open_page(peer_url, **options):
            return stack.enter_context(watched_context(chromium, server.url, [peer_url], **options)).new_page()

        yield open_page


def register(owner, administrator, platform):
    follow(owner, "Site")
    follow(owner, "Platforms")
    press(owner, "Make a registration address")
    owner.get_by_text("by hand").click()
    look(owner, "platforms")
    administrator.goto(platform.admin_url)
    administrator.get_by_label("Tool URL").fill(owner.locator("#registration-link").input_value())
    press(administrator, "Add LTI Advantage")
    frame = administrator.frame_locator("iframe")
    frame.get_by_role("button", name="Register").dblclick()
    frame.get_by_role("button", name="Back to the platform").click()
    expect(administrator.get_by_text("The registration is closed.")).to_be_visible()


def set_marked_work(owner):
    owner.goto("/")
    follow(owner, "1re NSI")
    owner.goto(f"{owner.url}/assign/marked")
    form = {name: owner.locator(f"main [name={name}]").first.input_value() for name in ("csrf_token", "opens_at")}
    form |= {"title": "Devoir", "out_of": "20", "deadline": in_paris(60), "use:double": "1", "weight:double": "1"}
    form |= dict.fromkeys(["hidden_cases", "solution", "remarks"], "closed")
    assert owner.request.post(owner.url, form=form).ok


@pytest.fixture
def own_exercise(tmp_path):
    write_exercise(tmp_path / "mine/double")


def test_from_registration_to_marks(own_exercise, server, computer, computer_near):
    with LtiPlatform(page_size=2) as platform:
        course = platform.add_course("NSI première")
        course.add_member("odile", "Odile", "Prof", roles=[INSTRUCTOR])
        for subject, name in {"lea": "Léa Martin", "tom": "Tom Petit", "zoe": "Zoé Neuve", "noe": "Noé Roux"}.items():
            course.add_member(subject, *name.split())
        owner, teacher = computer(), computer_near(platform.url)
        open_class(owner, server)
        register(owner, teacher, platform)
        set_marked_work(owner)

        teacher.goto(platform.course_url(course, "odile"))
        follow(teacher, "Add an activity")
        frame = teacher.frame_locator("iframe[name=tool]")
        frame.get_by_label("Username").fill("odile.prof")
        frame.get_by_label("Password").fill(PASSWORD)
        frame.get_by_role("button", name="Link my account").click()
        frame.get_by_role("button", name="Use this class").click()
        expect(frame.get_by_role("heading", name="What does this activity open?")).to_be_visible()
        look(teacher.frame("tool"), "choose-activity")
        frame.get_by_role("button", name="Devoir").click()
        expect(teacher.get_by_role("link", name="Open Devoir in the window")).to_be_visible()
        assert not teacher.context.cookies(server.url)

        lea = computer_near(platform.url)
        lea.goto(platform.course_url(course, "lea"))
        follow(lea, "Open Devoir in a frame")
        with lea.context.expect_page() as opened:
            lea.frame_locator("iframe[name=tool]").get_by_role("link", name="Open in a new tab").dblclick()
        submit(opened.value, DOUBLE, "Passed")
        assert len(lea.context.pages) == 2

        tom = computer_near(platform.url)
        tom.goto(platform.course_url(course, "tom"))
        follow(tom, "Open Devoir in the window")
        platform.faults.refuse_scores("tom", 400, "This user cannot be graded.")
        submit(tom, "def f(n):\n    return 0\n", "Wrong")
        until(lambda: len(platform.exchanges("scores")) >= 2)
        assert platform.gradebook(course) == {"Devoir": {"lea": 20}}

        follow(teacher, "Open Devoir in the window")
        follow(teacher, "Students")
        expect(teacher.get_by_text("Accounts: 4")).to_be_visible()
        assert len({exchange.url for exchange in platform.exchanges("members")}) == 3
        follow(teacher, "Platform")
        expect(teacher.get_by_role("row", name="Petit Tom")).to_contain_text("This user cannot be graded.")
        look(teacher, "platform-marks")
        platform.faults.clear()
        press(teacher, "Read the list and send the marks now")
        until(lambda: platform.gradebook(course) == {"Devoir": {"lea": 20, "tom": 0}})


def add_provider(owner, button, fields):
    owner.goto("/site/providers")
    form = owner.locator("form", has=owner.get_by_role("button", name=button))
    for label, value in ({"Name on the button": "Mon ENT"} | fields).items():
        form.get_by_label(label).fill(value)
    look(owner, "providers")
    press(owner, button)
    expect(owner.get_by_text("must allow this address")).to_be_visible()
    look(owner, "provider")


def test_a_student_signs_on_by_openid_connect_and_back_does_not_undo_logging_out(server, computer, computer_near):
    with OidcServer(f"{server.url}/sign-on/oidc/1", {"lea": {"given_name": "Léa", "family_name": "Martin"}}) as ent:
        owner, lea = computer(), computer_near(ent.url, viewport={"width": 360, "height": 740})
        code = open_class(owner, server)
        add_provider(owner, "Add the provider", {"Issuer": ent.issuer})
        owner.get_by_label("Client ID").fill(ent.client_id)
        owner.get_by_label("Client secret").fill(ent.client_secret)
        press(owner, "Save")
        expect(owner.get_by_text("Saved.")).to_be_visible()
        lea.goto("/")
        look(lea, "login-with-provider")
        follow(lea, "Sign on with Mon ENT")
        ent.sign_in_with_browser(lea, "lea")
        lea.reload()
        first_page = lea.url
        look(lea, "first-sign-on")
        lea.get_by_label("Join code").fill(code)
        lea.get_by_role("button", name="Join").dblclick()
        expect(lea.get_by_role("heading", name="1re NSI")).to_be_visible()
        follow(lea, "lea.martin")
        look(lea, "account-with-sign-on")
        lea.get_by_label("New password").fill(PASSWORD)
        lea.get_by_role("button", name="Choose this password").dblclick(delay=20)
        expect(lea.get_by_role("heading", name="1re NSI")).to_be_visible()
        press(lea, "Log out")
        expect(lea.get_by_text("still logged in to it")).to_be_visible()
        lea.goto(first_page)
        expect(lea.get_by_role("alert")).to_contain_text("has been used already")
        look(lea, "sign-on-refused")


def test_a_student_links_an_account_by_cas_and_comes_back_to_the_page_they_wanted(
    server, computer, computer_near, tmp_path
):
    users = {"lmartin": {"givenName": "Léa", "sn": "Martin"}}
    with CasServer(tmp_path, rf"^{server.url}/sign-on/cas/1\?", users) as ent:
        owner, lea = computer(), computer_near(ent.url.removesuffix("/cas"))
        code = open_class(owner, server)
        add_provider(owner, "Add the server", {"Address of the server": f"{ent.url}/login"})
        lea.goto(f"/join?code={code}")
        new_account(lea, "Léa Martin")
        press(lea, "Join")
        press(lea, "Log out")
        expect(lea.get_by_role("heading", name="Log in")).to_be_visible()
        lea.goto("/scratch")
        follow(lea, "Sign on with Mon ENT")
        ent.sign_in_with_browser(lea, "lmartin")
        lea.get_by_label("Username").fill("lea.martin")
        lea.get_by_label("Password").fill(PASSWORD)
        press(lea, "Link my account")
        expect(lea.get_by_role("link", name="lea.martin")).to_be_visible()
        assert lea.url == f"{server.url}/scratch"
