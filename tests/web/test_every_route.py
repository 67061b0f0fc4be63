"""Walks every route. A new one fails here until it has a rule."""

import re

import pytest
from flask import url_for

from grader.store.class_tasks import ClassTask
from grader.store.library import Chore, OwnExercise
from grader.store.work import Regrade, Run
from tests.school import words
from tests.support import DOUBLE, until, write_exercise

ROLES = ("stranger", "student", "other student", "other teacher", "teacher")
ANYBODY, USERS, TEACHERS = set(ROLES), set(ROLES[1:]), {"other teacher", "teacher"}
RULES = [
    (ANYBODY, "static operations.health operations.readiness api.openapi auth.login auth.join auth.choose_language"),
    (USERS, "auth.account auth.logout student.home student.exercise student.data_file auth.api_tokens"),
    (USERS, "api.list_exercises api.submit api.list_classes"),
    (TEACHERS, "teacher.create_class student.solution teacher.library"),
    (set(), "auth.welcome drafts.save operations.metrics"),  # Nobody without the link, pass or token.
    ({"student"}, "student.run_result"),
    ({"student", "teacher"}, "student.submission student.submission_result api.read_result"),
    (
        {"teacher"},
        "teacher.overview teacher.join_code teacher.settings teacher.class_data teacher.students teacher.student "
        "teacher.student_data teacher.roster teacher.assign teacher.assignment_settings teacher.mark teacher.gradebook "
        "teacher.export teacher.mark_log teacher.results teacher.pronote teacher.attempts teacher.act_on_submission "
        "teacher.similar teacher.start_regrade teacher.regrade teacher.live api.class_results "
        "teacher.edit_exercise teacher.exercise_progress teacher.exercise_archive teacher.task "
        "teacher.task_progress teacher.task_zip",
    ),
]
ALLOWED = {endpoint: roles for roles, endpoints in RULES for endpoint in endpoints.split()}
LAST = {"teacher.start_regrade": 1, "auth.logout": 2}
HTML = "\"'><xss>"


@pytest.fixture
def routes(school):
    """Each (endpoint, method, path), in a school where all that a user can type holds HTML."""
    school.group = school.new_class(school.teacher, HTML + "c")
    student = school.student = school.new_student(f"A{HTML} B")
    test = school.assign(title=HTML)
    school.teacher.post(f"/students/{student.id}", action="rename", first_name=HTML, last_name=HTML, external_id=HTML)
    code = f"# </textarea>{HTML}\nprint({HTML!r})\ndef f(n):\n    assert n < 2, {HTML!r}\n    return {HTML!r}\n"
    submission = school.hand_in(student, code)
    student.submit(code, action="run:0")
    school.teacher.post(f"/submissions/{submission}", action="comment", line="1", text=HTML)
    school.teacher.post(f"/assignments/{test}/students/{student.id}", action="override", mark="1")
    write_exercise(school.exercises / "double", DOUBLE + "\n", notes_txt=HTML)
    school.teacher.post("/library", action="new", title=HTML)
    own = school.last(OwnExercise).id
    school.teacher.post(f"/library/{own}", action="check", **{"file:solution.py": code, "file:starter.py": code})
    until(lambda: school.last(Chore).state == "done")
    school.teacher.post(f"/classes/{school.group.id}/regrades", slug="double")
    school.teacher.get(f"/classes/{school.group.id}/data").close()
    until(lambda: school.last(ClassTask).state == "done")
    values = {
        "task_id": school.last(ClassTask).id,
        "class_id": school.group.id,
        "student_id": student.id,
        "assignment_id": test,
        "submission_id": submission,
        "regrade_id": school.last(Regrade).id,
        "job_id": submission,
    }
    values |= {"slug": "double", "token": "guess", "code": "en", "filename": "notes.txt", "kind": "marked"}
    values |= {"target": "xlsx", "exercise_id": own}
    assert school.last(Run).id == submission

    def path(rule):
        given = {"filename": "style.css"} if rule.endpoint == "static" else values
        return url_for(rule.endpoint, **{name: given[name] for name in rule.arguments})

    with school.app.test_request_context():
        return [
            (rule.endpoint, method, path(rule))
            for rule in sorted(school.app.url_map.iter_rules(), key=lambda rule: LAST.get(rule.endpoint, 0))
            for method in sorted(rule.methods & {"GET", "POST", "PUT", "PATCH", "DELETE"})
        ]


def gets_in(visitor, method, path):
    if method == "GET":
        response = visitor.get(path, follow_redirects=False)
    else:
        response = visitor.post(path, follow=False, slug="double", action="nothing")
    response.close()
    assert response.status_code < 500 and response.status_code != 405, path
    is_sent_to_log_in = path != "/logout" and (response.location or "").startswith("/login")
    return not is_sent_to_log_in and response.status_code not in (401, 403, 404)


def test_each_role_reaches_what_its_rule_says_and_no_more(school, routes):
    assert {endpoint for endpoint, _, _ in routes} == set(ALLOWED)
    others = school.new_student("Sam Petit"), school.new_teacher("Max Autre")
    school.new_class(others[1], "Autre")
    for role, visitor in zip(ROLES, (school.visitor(), school.student, *others, school.teacher), strict=True):
        if role != "stranger":
            visitor.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {visitor.token()}"
        for endpoint, method, path in routes:
            if (role, endpoint) != ("stranger", "auth.logout"):  # Both answers are the login page.
                assert gets_in(visitor, method, path) == (role in ALLOWED[endpoint]), (role, method, path)


def test_what_users_type_stays_text_on_every_page(school, routes):
    paths = [path for _, method, path in routes if method == "GET" and "static" not in path]
    pages = [visitor.get(path) for visitor in (school.student, school.teacher) for path in paths]
    pages.append(school.teacher.post(f"/students/{school.student.id}", action="password"))
    listed = f"Nom;Prénom;Classe;Id\n{HTML};{HTML};{HTML};{HTML}\nA;B;C;D"
    pages.append(school.teacher.post(f"/classes/{school.group.id}/import", action="read", text=listed))
    shown = [page for page in pages if page.mimetype in ("text/html", "application/json")]
    assert sum(HTML in words(page) for page in shown) > 20
    for page in shown:
        assert not re.search(r"(?i)<xss|\\u003cxss", page.text), page.request.path
    assert not any("<" in value for page in pages for value in page.headers.values())
