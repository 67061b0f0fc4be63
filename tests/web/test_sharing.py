"""Classes and exercises are shared by choice, on both sides."""

import re

from grader.store.library import OwnExercise
from grader.store.people import User
from tests.school import is_question, words
from tests.support import PASSWORD
from tests.web.test_library import act


def published(school):
    school.teacher.post("/library", action="new", title="Secret")
    own = school.last(OwnExercise)
    assert "Published." in act(school, own, "publish")
    return own


def test_offering_a_class_to_a_teacher_opens_none_of_their_exercises_accepted_or_not(school):
    own, nosy = published(school), school.new_teacher("Max Curieux")
    empty = school.new_class(nosy, "Vide")
    nosy.post(f"/classes/{empty.id}/settings", action="share", username="odile.prof")
    assert "Max Curieux offers to share the class Vide" in words(school.teacher.get("/"))
    assert school.teacher.get(f"/classes/{empty.id}").status_code == 404
    assert school.teacher.post(f"/classes/{empty.id}/offer", action="accept").request.path == f"/classes/{empty.id}"
    assert nosy.get(f"/exercises/{own.slug}/solution").status_code == 404
    assert nosy.post("/library", action="copy", slug=own.slug).status_code == 404
    refused = nosy.post(f"/classes/{empty.id}/assign/practice", **school.terms(slugs=(own.slug,)))
    assert refused.status_code == 422 and "Secret" not in refused.text


def test_a_declined_offer_is_gone(school):
    colleague = school.new_teacher("Max Autre")
    school.teacher.post(f"/classes/{school.group.id}/settings", action="share", username="max.autre")
    assert "1re NSI" not in words(colleague.post(f"/classes/{school.group.id}/offer", action="decline"))
    assert colleague.post(f"/classes/{school.group.id}/offer", action="accept").status_code == 422


def test_an_exercise_is_reused_only_by_those_whom_its_author_names(school):
    own, colleague = published(school), school.new_teacher("Max Autre")
    school.share(colleague, "max.autre")
    school.assign("practice", slugs=(own.slug,))
    assert colleague.get(f"/exercises/{own.slug}").status_code == 200
    assert colleague.post("/library", action="copy", slug=own.slug).status_code == 404
    school.teacher.post(f"/library/{own.id}", action="share", username="Max Autre")
    assert "Secret (copy)" in words(colleague.post("/library", action="copy", slug=own.slug))
    school.teacher.post(f"/library/{own.id}", action="unshare", username="max.autre")
    assert colleague.post("/library", action="copy", slug=own.slug).status_code == 404


def test_a_colleague_cannot_remove_the_owner_or_erase_the_class_and_a_removal_asks_first(school):
    colleague, page = school.new_teacher("Max Autre"), f"/classes/{school.group.id}/settings"
    school.share(colleague, "max.autre")
    assert colleague.insist(page, action="unshare", colleague="odile.prof").status_code == 422
    for action in ("erase", "archive", "invite", "retain", "share"):
        assert colleague.post(page, action=action, confirmation="1re NSI", username="odile.prof").status_code == 404
    question = school.teacher.post(page, action="unshare", colleague="max.autre")
    assert is_question(question) and colleague.get(page).status_code == 200
    school.teacher.agree(question)
    assert colleague.get(page).status_code == 404


def test_an_owner_hands_a_class_over_and_can_then_leave_it(school):
    colleague, page = school.new_teacher("Max Autre"), f"/classes/{school.group.id}/settings"
    school.share(colleague, "max.autre")
    school.teacher.insist(page, action="hand_over", colleague="max.autre")
    assert school.teacher.insist(page, action="unshare", colleague="odile.prof").request.path == "/"
    assert "max.autre Owner" in words(colleague.get(page)) and school.teacher.get(page).status_code == 404


def test_an_invitation_is_accepted_with_a_new_account_or_with_the_one_that_is_logged_in(school):
    page, known, newcomer = f"/classes/{school.group.id}/settings", school.new_teacher("Max Autre"), school.visitor()

    def link():
        shown = school.teacher.post(page, action="invite")
        address = re.search(r"/welcome/[\w-]+", shown.text)[0]
        assert address in school.teacher.get(shown.request.full_path).text
        return address

    address = link()
    assert "You are logged in as Max Autre" in words(known.get(address))
    known.post(address, action="accept")
    assert known.get(address).status_code == 404
    newcomer.post(link(), first_name="Zoé", password=PASSWORD)
    assert known.get(page).status_code == newcomer.get(page).status_code == 200
    assert len(school.rows(User)) == 3
