"""Walks every route. A new one fails here until it has a rule."""

import json
import re

import pytest
from flask import url_for

from grader.store.class_tasks import ClassTask
from grader.store.consoles import Console, ScratchFile
from grader.store.library import Chore, OwnExercise
from grader.store.people import User
from grader.store.platforms import Course, Platform
from grader.store.sign_on import Provider
from grader.store.work import Regrade, Run
from tests.school import words
from tests.sittings import Editor, Exam, on_another_computer
from tests.support import DOUBLE, until, write_exercise
from tests.web import labs

STUDENTS = {"student", "other student", "student of two classes"}
# The last of these once shared the class, and has a class of their own.
TEACHERS = {"teacher", "colleague", "other teacher", "invited teacher", "removed colleague"}
USERS = STUDENTS | TEACHERS | {"student archived here"}
ANYBODY = USERS | {"stranger", "archived student"}
OF_THE_CLASS = {"teacher", "colleague"}
SIGN_ON = (
    "sign_on.start sign_on.back_from_oidc sign_on.back_from_cas sign_on.from_provider sign_on.from_platform "
    "sign_on.lti_login sign_on.lti_launch sign_on.lti_choose sign_on.lti_register sign_on.lti_keys sign_on.lti_canvas"
)
RULES = [
    (ANYBODY, "static operations.health operations.readiness api.openapi auth.login auth.join auth.choose_language"),
    (ANYBODY, "auth.logout"),
    (USERS, "auth.account student.home student.exercise student.earlier_drafts student.data_file auth.api_tokens"),
    (USERS, "api.list_exercises api.submit api.list_classes student.scratch student.scratch_archive student.hand"),
    (USERS, "api.read_exercise"),
    (STUDENTS, "student.sitting student.finish_sitting student.sitting_clock"),
    (TEACHERS, "teacher.create_class student.solution teacher.library teacher.answer_offer"),
    (TEACHERS, "teacher.chapters teacher.chapter teacher.guide"),
    (ANYBODY, SIGN_ON),  # These answer anybody, with a refusal unless the request is signed or has a secret.
    ({"teacher"}, "owner.overview owner.platforms owner.platform owner.providers owner.provider"),
    (set(), "auth.welcome drafts.save operations.metrics"),  # Nobody without the link, pass or token.
    ({"student"}, "student.run_result student.console_answer"),
    ({"student"}, "student.scratch_file student.scratch_settings student.scratch_drafts"),
    (OF_THE_CLASS | {"student"}, "student.submission student.submission_result api.read_result"),
    ({"teacher"}, "teacher.edit_exercise teacher.exercise_progress teacher.exercise_archive teacher.hidden_cases"),
    (
        OF_THE_CLASS,
        "teacher.overview teacher.join_code teacher.settings teacher.class_data teacher.students teacher.student "
        "teacher.student_data teacher.roster teacher.assign teacher.assignment_settings teacher.mark teacher.gradebook "
        "teacher.export teacher.mark_log teacher.results teacher.pronote teacher.attempts teacher.act_on_submission "
        "teacher.similar teacher.start_regrade teacher.regrade teacher.live api.class_results teacher.groups "
        "teacher.task teacher.task_progress teacher.task_zip teacher.calls teacher.calls_queue "
        "teacher.answer_call teacher.papers_zip teacher.printed_papers teacher.start_marking teacher.mark_answer "
        "teacher.copy_assignment teacher.copy_plan teacher.preview_plan "
        "teacher.class_chapters teacher.class_chapter teacher.class_sheets teacher.student_sheet "
        "teacher.sitting teacher.sitting_student teacher.room_code teacher.sitting_log teacher.platform",
    ),
]
ALLOWED = {endpoint: roles for roles, endpoints in RULES for endpoint in endpoints.split()}
LAST = {"teacher.start_regrade": 1, "auth.logout": 2}
HTML = "\"'><xss>"
# These are all that a student reaches during a sitting: in any browser, and then at work on its own exercise.
OPEN_IN_A_SITTING = {
    *("static", "operations.health", "operations.readiness", "api.openapi"),
    *("auth.login", "auth.choose_language", "student.sitting", "student.sitting_clock"),
    *SIGN_ON.split(),
}
OPEN_AT_WORK = {"student.exercise", "student.earlier_drafts", "student.data_file", "student.hand"}


@pytest.fixture
def exam(school):
    """A sitting that has not started, in a class whose name and student's name hold HTML."""
    school.group = school.new_class(school.teacher, HTML + "c")
    school.student = school.new_student(f"A{HTML} B")
    write_exercise(school.exercises / "subject", notes_txt=HTML)
    labs.offer_lab(school)
    return Exam(school, title=HTML + "s", slugs=["subject"])


@pytest.fixture
def routes(school, exam):
    """Each (endpoint, method, path), in a school where all that a user can type holds HTML."""
    student = school.student
    write_exercise(school.exercises / "double", notes_txt=HTML)
    chapter = {"name": "html", "title": HTML, "summary": HTML, "exercises": ["double"]}
    (school.exercises / "chapters.yaml").write_text(json.dumps([chapter]))
    school.teacher.post("/chapters", action="collect", ticked="lab", new_title=HTML + "h")
    school.site.catalogue.read_folders()
    test = school.assign(title=HTML, slugs=["double", "lab"])
    school.teacher.post(f"/classes/{school.group.id}/groups", action="create", name=HTML + "g")
    school.teacher.post(f"/students/{student.id}", action="rename", first_name=HTML, last_name=HTML, moodle_id=HTML)
    code = f"# </textarea>{HTML}\nprint({HTML!r})\ndef f(n):\n    assert n < 2, {HTML!r}\n    return {HTML!r}\n"
    submission = school.hand_in(student, code)
    student.submit(code, action="run:0")
    student.post("/scratch", action="create", name=HTML + "f")
    scratch_file = school.last(ScratchFile).id
    student.post(f"/scratch/{scratch_file}", action="line", code=code, line=f"f(2)  # {HTML}")
    labs.hand_in(school, student, labs.paper(why=HTML))
    student.post("/exercises/double/hand", hand="raise", hand_question=HTML, code=code)
    school.teacher.post(f"/submissions/{submission}", action="comment", line="1", text=HTML)
    school.teacher.post(f"/assignments/{test}/students/{student.id}", action="override", mark="1")
    write_exercise(school.exercises / "double", DOUBLE + "\n", notes_txt=HTML, front=f"tags: [{json.dumps(HTML)}]")
    school.site.catalogue.read_folders()
    school.teacher.post("/library", action="new", title=HTML)
    own = school.last(OwnExercise).id
    school.teacher.post(f"/library/{own}", action="check", **{"file:solution.py": code, "file:starter.py": code})
    until(lambda: school.last(Chore).state == "done")
    school.teacher.post(f"/classes/{school.group.id}/regrades", slug="double")
    school.teacher.get(f"/classes/{school.group.id}/data").close()
    until(lambda: school.last(ClassTask).state == "done")
    urls = dict.fromkeys(["login_url", "keys_url", "token_url"], "https://moodle.example")
    school.teacher.post(
        "/site/platforms", action="add", name=HTML + "m", issuer=HTML, client_id=HTML, deployments=HTML, **urls
    )
    with school.site.database.begin() as db:
        course = {"deployment_id": HTML, "context_id": HTML, "title": HTML, "class_id": school.group.id}
        db.add(Provider(name=HTML + "p", protocol="cas", issuer="https://cas.example"))
        db.add(Course(platform_id=school.last(Platform).id, **course))
    values = {
        "platform_id": school.last(Platform).id,
        "provider_id": school.last(Provider).id,
        "ticket": "guess",
        "task_id": school.last(ClassTask).id,
        "class_id": school.group.id,
        "student_id": student.id,
        "assignment_id": test,
        "submission_id": submission,
        "regrade_id": school.last(Regrade).id,
        "job_id": submission,
    }
    values |= {"slug": "double", "token": "guess", "code": "en", "filename": "notes.txt", "kind": "marked"}
    values |= {"key": "html", "page": "first-class"}
    values |= {"target": "xlsx", "exercise_id": own, "file_id": scratch_file, "console_id": school.last(Console).id}
    assert school.last(Run).id == submission

    def path(rule):
        given = {"filename": "style.css"} if rule.endpoint == "static" else values
        if "/sitting" in rule.rule:
            given = values | {"assignment_id": exam.id}
        elif "/marking/" in rule.rule:
            given = values | {"slug": "lab", "question": "why", "paper": student.id}
        return url_for(rule.endpoint, **{name: given[name] for name in rule.arguments})

    with school.app.test_request_context():
        return [
            (rule.endpoint, method, path(rule))
            for rule in sorted(school.app.url_map.iter_rules(), key=lambda rule: LAST.get(rule.endpoint, 0))
            for method in sorted(rule.methods & {"GET", "POST", "PUT", "PATCH", "DELETE"})
        ]


def gets_in(visitor, method, path, turned_back_to=None):
    if method == "GET":
        response = visitor.get(path, follow_redirects=False)
    else:
        response = visitor.post(path, follow=False, slug="double", key="html", action="nothing")
    response.close()
    assert response.status_code < 500 and response.status_code != 405, path
    is_sent_to_log_in = path != "/logout" and (response.location or "").startswith("/login")
    is_turned_back = turned_back_to is not None and response.location == turned_back_to
    return not is_sent_to_log_in and not is_turned_back and response.status_code not in (401, 403, 404)


def cast(school):
    """Returns a browser for each role. Each has its token from before it lost any right."""
    elsewhere = school.new_teacher("Max Autre")
    other_class = school.new_class(elsewhere, "Autre")
    visitors = {"student": school.student, "teacher": school.teacher, "other teacher": elsewhere}
    for role in ("other student", "archived student", "student of two classes", "student archived here"):
        visitors[role] = school.new_student(f"Sam {role}")
    for role in ("colleague", "invited teacher", "removed colleague"):
        visitors[role] = school.new_teacher(role)
    for visitor in visitors.values():
        visitor.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {visitor.token()}"

    settings = f"/classes/{school.group.id}/settings"
    for role in ("student of two classes", "student archived here"):
        visitors[role].post("/join", code=other_class.join_code)
    for role in ("archived student", "student archived here"):
        school.teacher.post(f"/students/{visitors[role].id}", action="archive")
    for role in ("colleague", "removed colleague"):
        school.share(visitors[role], role)
    school.teacher.post(settings, action="share", username="invited teacher")
    assert visitors["removed colleague"].get(settings).status_code == 200
    school.new_class(visitors["removed colleague"], "Sienne")
    school.teacher.insist(settings, action="unshare", colleague="removed.colleague")
    return visitors | {"stranger": school.visitor()}


def test_each_role_reaches_what_its_rule_says_and_no_more(school, routes):
    assert {endpoint for endpoint, _, _ in routes} == set(ALLOWED)
    visitors = cast(school)
    assert set(visitors) == ANYBODY
    starting_regrades = [route for route in routes if route[0] in LAST]  # A second regrade replaces the first.
    for batch in ([route for route in routes if route[0] not in LAST], starting_regrades):
        for role, visitor in visitors.items():
            for endpoint, method, path in batch:
                assert gets_in(visitor, method, path) == (role in ALLOWED[endpoint]), (role, method, path)


def test_a_student_in_a_sitting_reaches_nothing_but_that_sitting(school, routes, exam):
    student = school.student
    token = student.token()
    elsewhere = on_another_computer(school, student, school.last(User).username)
    for browser in (student, elsewhere):
        browser.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    walked = [route for route in routes if route[0] != "auth.logout"]
    on_subject = [(endpoint, method, path.replace("/double", "/subject")) for endpoint, method, path in walked]
    on_subject = [route for route in on_subject if route not in walked]

    def reached(browser, some_routes):
        return {endpoint for endpoint, *request in some_routes if gets_in(browser, *request, exam.students_page)}

    exam.start()
    assert reached(student, walked + on_subject) == OPEN_IN_A_SITTING
    exam.join(student)
    assert reached(student, walked) == OPEN_IN_A_SITTING | {"student.finish_sitting"}
    assert reached(student, on_subject) == OPEN_AT_WORK
    assert reached(elsewhere, walked + on_subject) == OPEN_IN_A_SITTING
    exam.act("pause")
    assert reached(student, on_subject) == set()
    assert gets_in(student, "POST", "/logout")


def test_what_users_type_stays_text_on_every_page(school, routes, exam):
    paths = [path for _, method, path in routes if method == "GET" and not path.startswith(("/static", "/sign-on"))]
    pages = [visitor.get(path) for visitor in (school.student, school.teacher) for path in paths]
    pages.append(school.student.get(f"/scratch/{school.last(ScratchFile).id}?console={school.last(Console).id}"))
    settings = next(path for endpoint, _, path in routes if endpoint == "teacher.assignment_settings")
    pages.append(school.teacher.post(settings, action="save", **school.terms(title=HTML, due=90)))
    listed = f"Nom;Prénom;Classe;Id\n{HTML};{HTML};{HTML};{HTML}\nA;B;C;D"
    pages.append(school.teacher.post(f"/classes/{school.group.id}/import", action="read", text=listed))
    exam.start(school.student)
    editor = Editor(school.student, "subject")
    exam.let_pass(31)
    editor.save(f"# {HTML}")
    pages += [school.teacher.get(path) for path in (exam.page, f"{exam.page}/log", exam.page_of(school.student))]
    pages.append(school.student.get(exam.students_page))
    pages.append(school.teacher.post(f"/students/{school.student.id}", action="password"))
    shown = [page for page in pages if page.mimetype in ("text/html", "application/json")]
    assert sum(HTML in words(page) for page in shown) > 20
    for page in shown:
        assert not re.search(r"(?i)<xss|\\u003cxss", page.text), page.request.path
    assert not any("<" in value for page in pages for value in page.headers.values())
