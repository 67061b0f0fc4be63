"""LTI launches: who comes in, as what, and what is refused."""

import base64
import json
import time

import pytest
from bs4 import BeautifulSoup
from sqlalchemy import func, select

from grader.protocols import lti, persons
from grader.store.assignments import Assignment
from grader.store.people import SchoolClass, User
from grader.store.platforms import Platform
from grader.store.tables import METADATA
from tests.campus import TEACHER, by_hand, everything_stored, path_of, send
from tests.peers.lti_data import CLAIM, INSTRUCTOR, LEARNER
from tests.school import words
from tests.sittings import Exam
from tests.support import DOUBLE, PASSWORD, write_exercise

VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2"
IN_A_FRAME = {"Sec-Fetch-Dest": "iframe"}


@pytest.fixture
def activity(campus, school):
    campus.follow().course.add_member("lea", "Léa", "Martin", email="lea@example.org")
    return campus.add_assignment(school.assign())


def row_counts(school):
    with school.site.database() as db:
        return {table.name: db.scalar(select(func.count()).select_from(table)) for table in METADATA.sorted_tables}


def test_a_student_who_clicks_is_enrolled_and_in_the_first_exercise_left(campus, school):
    write_exercise(school.exercises / "second")
    school.site.catalogue.read_folders()
    assignment = school.assign(slugs=["double", "second"])
    activity = campus.follow().add_assignment(assignment)
    campus.course.add_member("lea", "Léa", "Martin")
    page = campus.launch("lea", activity)
    assert page.request.full_path == f"/exercises/double?assignment={assignment}"
    assert "Martin Léa" in words(school.teacher.get(f"/classes/{school.group.id}/students"))
    assert school.last(User).password_hash == ""
    page.browser.submit(DOUBLE)
    assert campus.launch("lea", activity).request.path == "/exercises/second"


def test_an_account_follows_the_subject_and_never_the_name_or_the_address(campus, school, activity):
    campus.launch("lea", activity)
    campus.course.add_member("lea", "Léa", "Durand", email="new@example.org")
    assert "lea.martin" in words(campus.launch("lea", activity))
    campus.course.add_member("other", "Léa", "Martin", email="lea@example.org")
    assert "lea.martin2" in words(campus.launch("other", activity))
    assert {user.username for user in school.rows(User) if not user.is_teacher} == {"lea.martin", "lea.martin2"}
    assert "example.org" not in everything_stored(school)


def test_each_wrong_token_is_refused_by_name_and_creates_nothing(campus, school, activity):
    now, client_id = int(time.time()), campus.platform.client_id
    wrong = [
        ("signature", {"unpublished_key": True}),
        ("signature", {"unpublished_key": True, "key_id": campus.platform.key.id}),
        ("issuer is https://other.example", {"claims": {"iss": "https://other.example"}}),
        ("audience is another-tool", {"claims": {"aud": "another-tool"}}),
        ("audience", {"claims": {"aud": [client_id, "another-tool"]}}),
        ("audience", {"claims": {"azp": "another-tool"}}),
        ("deployment 99", {"claims": {f"{CLAIM}deployment_id": "99"}}),
        ("deployment_id is missing", {"drop": [f"{CLAIM}deployment_id"]}),
        ("nonce", {"claims": {"nonce": "another"}}),
        ("nonce", {"drop": ["nonce"]}),
        ("expired", {"claims": {"exp": now - 600}}),
        ("expired", {"drop": ["exp"]}),
        ("in the future", {"claims": {"iat": now + 600}}),
        ("who you are", {"drop": ["sub"]}),
        ("not a launch of LTI 1.3", {"claims": {f"{CLAIM}version": "1.1.0"}}),
        ("message_type", {"claims": {f"{CLAIM}message_type": "LtiSubmissionReviewRequest"}}),
        ("resource_link", {"drop": [f"{CLAIM}resource_link"]}),
        ("context", {"drop": [f"{CLAIM}context"]}),
        ("roles", {"claims": {f"{CLAIM}roles": "Instructor"}}),
    ]
    before = row_counts(school)
    for cause, alterations in wrong:
        page = campus.launch("lea", activity, **alterations)
        assert (page.status_code, cause in words(page)) == (400, True), (cause, words(page))
        assert page.browser.get("/").request.path == "/login"
    assert row_counts(school) == before
    assert campus.launch("lea", activity, claims={"iat": now + 30}).request.path == "/exercises/double"


def test_a_token_that_is_unsigned_or_garbled_or_of_another_state_is_refused(campus, school, activity):
    browser = school.visitor()
    form = campus.signed_form(browser, "lea", activity)
    unsigned_header = base64.urlsafe_b64encode(json.dumps({"alg": "none"}).encode()).decode().rstrip("=")
    other_state = campus.signed_form(browser, "lea", activity)["state"]
    for cause, change in [
        ("signature", {"id_token": f"{unsigned_header}.{form['id_token'].split('.')[1]}."}),
        ("signature", {"id_token": "é.\0."}),
        ("signature", {"id_token": "W10.W10.W10"}),
        ("state", {"state": ""}),
        ("state", {"state": "x" + form["state"]}),
        ("nonce", {"state": other_state}),
        ("access_denied", {"error": "access_denied"}),
    ]:
        page = browser.client.post("/lti/launch", data=form | change)
        assert (page.status_code, cause in words(page)) == (400, True), (cause, words(page))
    assert campus.account_of("lea") is None


def test_a_launch_works_once_and_back_does_not_let_the_next_user_in(campus, school, activity):
    browser = school.visitor()
    form = campus.signed_form(browser, "lea", activity)
    arrival = browser.client.post("/lti/launch", data=form).location
    assert "nonce works once" in words(browser.client.post("/lti/launch", data=form))
    for _click in range(2):
        assert browser.get(arrival).request.path == "/exercises/double"
    assert school.visitor().get(arrival).status_code == 400
    browser.post("/logout")
    assert browser.get(arrival).status_code == 400
    assert browser.get("/").request.path == "/login"


def test_in_a_frame_a_button_starts_the_launch_in_a_new_tab(campus, school, activity):
    parameters = campus.platform.login_parameters(campus.course, "lea", activity)
    page = school.visitor().client.post("/lti/login", data=parameters, headers=IN_A_FRAME)
    assert "frame-ancestors *" in page.headers["Content-Security-Policy"]
    assert "X-Frame-Options" not in page.headers and "Set-Cookie" not in page.headers
    tab = school.visitor()
    started = tab.client.get(BeautifulSoup(page.text, "html.parser").select_one("a[target=_blank]")["href"])
    form = campus.platform.launch_form(started.location)
    assert tab.client.post("/lti/launch", data=form, follow_redirects=True).request.path == "/exercises/double"


def test_a_launch_whose_cookie_never_comes_back_logs_nobody_in_and_offers_a_new_tab(campus, school, activity):
    campus.platform.hints_work_once = False
    form = campus.signed_form(school.visitor(), "lea", activity)
    tab = school.visitor()
    page = tab.client.post("/lti/launch", data=form, headers=IN_A_FRAME, follow_redirects=True)
    assert campus.account_of("lea") is None and tab.get("/").request.path == "/login"
    started = tab.client.get(BeautifulSoup(page.text, "html.parser").select_one("a[target=_blank]")["href"])
    form = campus.platform.launch_form(started.location)
    assert tab.client.post("/lti/launch", data=form, follow_redirects=True).request.path == "/exercises/double"


def test_deep_linking_needs_no_cookie_in_a_frame_and_logs_nobody_in(campus, school, activity):
    frame = school.visitor()
    form = campus.signed_form(school.visitor(), TEACHER)
    page = frame.client.post("/lti/launch", data=form, headers=IN_A_FRAME, follow_redirects=True)
    assert "What does this activity open?" in words(page)
    assert frame.get("/").request.path == "/login"
    assert "must start again" in words(frame.get(page.request.path, headers={"Sec-Fetch-Dest": "document"}))
    school.let_pass(31)
    assert "took too long" in words(frame.get(page.request.path, headers=IN_A_FRAME))


@pytest.mark.parametrize(
    ("roles", "expected"),
    [
        ([LEARNER], "student"),
        (["Learner"], "student"),
        ([LEARNER, INSTRUCTOR], "teacher"),
        ([f"{VOCABULARY}/membership/Instructor#TeachingAssistant"], "teacher"),
        ([LEARNER, f"{VOCABULARY}/institution/person#Instructor"], "student"),
        ([f"{VOCABULARY}/membership/Learner#Instructor"], "student"),
        ([f"{VOCABULARY}/system/person#Administrator", f"{VOCABULARY}/membership#Mentor"], None),
        ([], None),
    ],
)
def test_only_a_role_in_the_course_counts(roles, expected):
    assert lti.role_among(roles) == expected


def test_a_student_cannot_add_an_activity_and_an_observer_cannot_come_in(campus, school, activity):
    assert "Only a teacher" in words(campus.launch("lea"))
    campus.course.add_member("parent", "Paul", "Martin", roles=[f"{VOCABULARY}/membership#Mentor"])
    assert "neither a student nor a teacher" in words(campus.launch("parent", activity))
    assert "You teach this class" in words(campus.launch(TEACHER, activity, claims={f"{CLAIM}roles": [LEARNER]}))
    assert len(school.rows(User)) == 1


def test_a_new_teacher_makes_an_account_a_class_and_a_chapter_with_double_clicks(campus, school):
    campus.course.add_member("max", "Max", "Nouveau", roles=[INSTRUCTOR])
    page = campus.launch("max")
    chapter = next(iter(school.site.catalogue.chapters.values()))
    send(page.browser, page, action="create")
    for _click in range(2):
        send(page.browser, page, action="new_class", name="NSI")
    for _click in range(2):
        assert 'name="JWT"' in send(page.browser, page, action=f"chapter:{chapter.key}").text
    teacher = school.last(User)
    assert (teacher.name, teacher.is_teacher, teacher.owns_site) == ("Max Nouveau", True, False)
    assert [(row.name, row.join_code) for row in school.rows(SchoolClass)] == [("NSI", None)]
    assert [assignment.slugs for assignment in school.rows(Assignment)] == [list(chapter.slugs)]


def test_a_colleague_of_the_course_shares_the_class_and_sees_the_results(campus, school, activity):
    campus.course.add_member("max", "Max", "Nouveau", roles=[INSTRUCTOR])
    page = campus.launch("max", activity)
    page = send(page.browser, page, action="create")
    assert page.request.path == f"/assignments/{school.last(Assignment).id}"
    assert page.status_code == 200


def test_linking_needs_the_password_of_an_account_of_the_same_kind(campus, school):
    school.new_student("Léa Martin")
    page = campus.launch(TEACHER)
    assert "Wrong username" in words(send(page.browser, page, action="link", username="odile.prof", password="guess"))
    refused = send(page.browser, page, action="link", username="lea.martin", password=PASSWORD)
    assert "needs a teacher's account" in words(refused)
    assert "too old" in words(send(page.browser, page, action="link_login", account=school.teacher.id))
    assert campus.account_of(TEACHER) is None


def test_a_student_whose_name_is_in_the_class_proves_the_account_or_makes_another(campus, school, activity):
    lea = school.new_student("Lea MARTIN")
    page = campus.launch("lea", activity)
    assert "a name like yours" in words(page) and campus.account_of("lea") is None
    page = send(page.browser, page, action="link", username="lea.martin", password=PASSWORD)
    assert (page.request.path, campus.account_of("lea")) == ("/exercises/double", lea.id)

    tom = school.new_student("Tom Petit")
    campus.course.add_member("tom", "Tom", "Petit")
    page = campus.launch("tom", activity)
    assert send(page.browser, page, action="create").request.path == "/exercises/double"
    assert campus.account_of("tom") not in (None, tom.id)


def test_an_activity_copied_to_another_course_opens_nothing_of_the_first_class(campus, school, activity):
    copy = campus.platform.add_course("Next year")
    copy.add_member(TEACHER, "Odile", "Prof", roles=[INSTRUCTOR])
    copy.add_member("tom", "Tom", "Petit")
    copied = campus.platform.add_activity(copy, "Devoir", activity.custom, activity.column.line_item)
    assert "no class here yet" in words(campus.launch("tom", copied, course=copy))

    next_class = school.new_class(school.teacher, "Next year")
    next_assignment = school.assign(school_class=next_class)
    page = campus.launch(TEACHER, copied, course=copy)
    assert "no longer be chosen" in words(send(page.browser, page, action="own_class", **{"class": school.group.id}))
    assert "opens no assignment" in words(send(page.browser, page, action="own_class", **{"class": next_class.id}))
    assert campus.launch("tom", copied, course=copy).request.path == "/"
    assert "no longer exists" in words(
        send(page.browser, page, action=f"assignment:{min(row.id for row in school.rows(Assignment))}")
    )
    send(page.browser, page, action=f"assignment:{next_assignment}")
    page = campus.launch("tom", copied, course=copy)
    assert page.request.args["assignment"] == str(next_assignment)
    page.browser.submit(DOUBLE)
    campus.run()
    assert (campus.platform.gradebook(copy), campus.marks()) == ({"Devoir": {"tom": 20}}, {})


def test_a_launch_leads_to_a_sitting_or_says_that_the_work_is_not_open(campus, school, activity):
    later = campus.add_assignment(school.assign(opens=30))
    assert "not open to you" in words(campus.launch("lea", later))
    whole_class = campus.choose("whole_class")
    assert campus.launch(TEACHER, whole_class).request.path == f"/classes/{school.group.id}"
    exam = Exam(school).start()
    for any_activity in (campus.add_assignment(exam.id), whole_class):
        assert campus.launch("lea", any_activity).request.path == exam.students_page


def test_a_launch_does_not_undo_a_teachers_archiving(campus, school, activity):
    campus.launch("lea", activity)
    school.teacher.post(f"/students/{campus.account_of('lea')}", action="archive")
    campus.hurry()
    assert "taken you out" in words(campus.launch("lea", activity))


def test_a_new_key_of_the_platform_is_fetched_and_a_known_one_outlasts_an_outage(campus, activity):
    campus.platform.faults.fail("keys", times=None)
    assert campus.launch("lea", activity).request.path == "/exercises/double"
    campus.platform.rotate_key()
    page = campus.launch("lea", activity)
    assert page.status_code == 503 and "failed, with error 503" in words(page)
    campus.platform.faults.clear()
    assert campus.launch("lea", activity).request.path == "/exercises/double"


def test_a_platform_that_is_unknown_or_turned_off_launches_nothing(campus, school, activity):
    parameters = campus.platform.login_parameters(campus.course, "lea", activity)
    for cause, change in [("issuer", {"iss": "https://other.example"}), ("client ID", {"client_id": "other"})]:
        assert cause in words(school.visitor().client.post("/lti/login", data=parameters | change))
    browser = school.visitor()
    form = campus.signed_form(browser, "lea", activity)
    school.teacher.post(f"/site/platforms/{school.last(Platform).id}", action="save", **by_hand(campus.platform))
    assert "turned this platform off" in words(browser.client.post("/lti/launch", data=form))


def registration_page(school, platform):
    made = school.teacher.post("/site/platforms", action="link")
    link = BeautifulSoup(made.text, "html.parser").select_one("#registration-link")["value"]
    return path_of(platform.registration_url(link))


def test_a_registration_link_works_once_and_asks_for_no_address(school, platform):
    path = registration_page(school, platform)
    administrator = school.visitor()
    assert administrator.get(path).status_code == 200 and not school.rows(Platform)
    platform.faults.fail("registration")
    assert administrator.client.post(path).status_code == 503
    for _click in range(2):
        assert "is registered" in words(administrator.client.post(path, follow_redirects=True))
    [stored] = school.rows(Platform)
    assert (stored.client_id, stored.deployment_ids) == (platform.client_id, [platform.deployment_id])
    assert len(platform.registrations) == 1
    assert "used already" in words(administrator.get(path))
    assert platform.tool.gets_names and not platform.tool.gets_email
    assert administrator.get("/lti/register/guess").status_code == 400
    assert set(administrator.get("/lti/jwks").json["keys"][0]) == {"kty", "kid", "alg", "use", "n", "e"}


def test_a_platform_cannot_register_under_the_issuer_of_another(school, platform):
    for issuer in ("https://moodle.example", platform.url[:-1]):
        platform.configuration_overrides = {"issuer": issuer}
        assert "calls itself" in words(school.visitor().client.post(registration_page(school, platform)))
    assert not school.rows(Platform) and not platform.registrations


def test_a_registration_follows_no_redirection_and_gives_no_other_keys_to_a_known_issuer(campus, school):
    platform = campus.platform
    platform.faults.fail("configuration", 302, headers={"Location": f"{platform.url}/openid-configuration"})
    assert "error 302" in words(school.visitor().client.post(registration_page(school, platform)))
    platform.configuration_overrides = {"jwks_uri": "https://other.example/keys"}
    assert "with other addresses" in words(school.visitor().client.post(registration_page(school, platform)))
    assert [stored.keys_url for stored in school.rows(Platform)] == [platform.keys_url]


def test_a_platform_typed_by_hand_is_checked(campus, school):
    for cause, change in [
        ("is here already", {}),
        ("not an address in https://", {"client_id": "2", "token_url": "http://moodle.example/token"}),
        ("not an address in https://", {"client_id": "2", "login_url": "javascript:alert(1)"}),
        ("one deployment ID", {"client_id": "2", "deployments": " "}),
    ]:
        page = school.teacher.post("/site/platforms", action="add", **by_hand(campus.platform, **change))
        assert (page.status_code, cause in words(page)) == (422, True), words(page)
    assert len(school.rows(Platform)) == 1


def test_an_old_browser_that_does_not_say_whether_it_is_in_a_frame_gets_the_button(campus, school, activity):
    old_safari = {"User-Agent": "Mozilla/5.0 (iPad) Version/15.6 Safari/604.1"}
    parameters = campus.platform.login_parameters(campus.course, "lea", activity)
    page = school.visitor().client.post("/lti/login", data=parameters, headers=old_safari)
    address = BeautifulSoup(page.text, "html.parser").select_one("a[target=_blank]")["href"]
    assert school.visitor().client.get(address, headers=old_safari).location.startswith(campus.platform.login_url)


def test_logging_out_ends_a_launch_that_another_tab_left_half_way(campus, school, activity):
    school.new_student("Léa Martin")
    left = campus.launch("lea", activity)
    finished = campus.launch("lea", activity, left.browser)
    send(left.browser, finished, action="link", username="lea.martin", password=PASSWORD)
    left.browser.post("/logout")
    assert left.browser.get(left.request.path).status_code == 400
    assert left.browser.get("/").request.path == "/login"


def test_a_student_cannot_unlink_a_platform_or_take_the_account_of_another_member(campus, school, activity):
    lea = campus.launch("lea", activity).browser
    lea.post("/account", password=PASSWORD)
    assert "Unlink" not in words(lea.get("/account"))
    assert lea.post("/account", action="unlink", issuer=campus.platform.issuer, subject="lea").status_code == 404
    school.new_student("Tom Petit")
    campus.course.add_member("tom", "Tom", "Petit")
    page = campus.launch("tom", activity)
    refused = send(page.browser, page, action="link", username="lea.martin", password=PASSWORD)
    assert "another student of the course" in words(refused)


def test_a_name_that_is_hidden_at_first_or_is_not_text_does_no_harm(campus, school, activity):
    campus.launch("lea", activity, drop=["name", "given_name", "family_name"])
    assert school.last(User).name == "Anonyme lea"
    campus.launch("lea", activity)
    assert school.last(User).name == "Léa Martin"
    assert persons.from_claims("issuer", "tom", {"given_name": "To\ud83dm"}).name == "To?m"


@pytest.mark.parametrize(("out_of", "scale"), [("10", 10), ("12,5", 20), ("200", 20)])
def test_a_column_has_a_scale_that_moodle_takes(campus, school, out_of, scale):
    activity = campus.follow().add_assignment(school.assign(out_of=out_of))
    campus.student("lea", "Léa Martin", activity).submit(DOUBLE)
    campus.run()
    assert (activity.column.line_item["scoreMaximum"], campus.marks()) == (scale, {"lea": scale})


def test_a_new_password_ends_what_a_double_click_would_let_in_again(campus, school, activity):
    browser, keeper = school.visitor(), school.visitor()
    arrival = browser.client.post("/lti/launch", data=campus.signed_form(browser, "lea", activity)).location
    [cookie] = [cookie for cookie in browser.client._cookies.values() if cookie.key.startswith("attempt_")]
    browser.get(arrival)
    browser.post("/account", password=PASSWORD)
    form = {"username": "lea.martin", "password": PASSWORD, "form_key": "kept"}
    assert school.visitor().post("/login", **form).request.path == "/"
    browser.post("/account", old=PASSWORD, password="another long password")
    keeper.client.set_cookie(cookie.key, cookie.value)
    assert keeper.get(arrival).status_code == 400
    assert keeper.post("/login", **form).request.path == "/login"
