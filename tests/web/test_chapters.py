"""The library, a teacher's own chapters, and giving a chapter."""

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor

from bs4 import BeautifulSoup

from grader.classroom.assignments import editing
from grader.store.assignments import Assignment
from grader.store.library import OwnChapter, OwnExercise
from grader.web import pagination
from tests.school import fields_of, in_paris, is_question, words
from tests.support import DOUBLE, write_exercise

FIRST_WEEK = "/chapters/premiers-pas"


def selected(page, selector):
    return BeautifulSoup(page.text, "html.parser").select(selector)


def listed(page):
    return [row["id"].partition("-")[2] for row in selected(page, ".entries > li")]


def found(teacher, query):
    return listed(teacher.get(f"/chapters?{query}"))


def own_chapter(school, title, *slugs):
    return school.teacher.post("/chapters?q=", action="collect", ticked=list(slugs), new_title=title).request.path


def test_the_library_lists_the_chapters_in_order_with_their_levels(school):
    page = school.teacher.get("/chapters")
    assert listed(page)[:2] == ["premiers-pas", "conditions"]
    assert "Exercises: 6 · Seconde (SNT)" in words(page)
    assert found(school.teacher, "loose=on") == ["double"]


def test_a_search_ignores_case_accents_and_plurals_in_either_language(school):
    teacher = school.teacher
    assert found(teacher, "q=CÉSAR") == found(teacher, "q=cesar") == found(teacher, "q=caesar") == ["chiffre-de-cesar"]
    assert "palindrome" in found(teacher, "q=palindromes")
    assert found(teacher, "q=palindrome+introuvable") == found(teacher, "q=%25") == []
    assert "at most" in words(teacher.get("/chapters?q=" + "a+" * 13))


def test_a_title_or_a_tag_counts_before_the_prompt(school):
    write_exercise(school.exercises / "a-mention", prompt_md="# Other\n\nUnlike a zorglub.")
    write_exercise(school.exercises / "tagged", prompt_md="---\ntags: [zorglub]\nlevel: superieur\n---\n# Tagged")
    school.site.catalogue.read_folders()
    assert found(school.teacher, "q=zorg") == ["tagged", "a-mention"]
    assert found(school.teacher, "q=zorg&level=superieur") == found(school.teacher, "tag=zorglub") == ["tagged"]


def test_the_pages_of_a_search_hold_every_exercise_once(school):
    offered = list(school.site.catalogue.offered)
    last = -(-len(offered) // pagination.PAGE_SIZE)
    assert [slug for number in range(1, last + 1) for slug in found(school.teacher, f"q=&page={number}")] == offered
    assert found(school.teacher, "q=&page=999") == found(school.teacher, f"q=&page={last}")


def test_a_folder_has_chapters_of_its_own_and_keeps_them_while_their_file_is_wrong(school):
    file, catalogue = school.exercises / "chapters.yaml", school.site.catalogue
    file.write_text("- {name: mine, title: Mine, exercises: [double, dooble, tasser]}")
    assert [problem.en for problem in catalogue.read_folders().problems] == [
        "The chapter `mine` names `dooble`, and there is no such exercise."
    ]
    file.write_text("- {name: mine")
    assert "chapters.yaml was not read: Line 1" in catalogue.read_folders().problems[0].en
    assert listed(school.teacher.get("/chapters/mine")) == ["double", "tasser"]


def test_a_chapter_is_given_to_several_classes_in_one_step_and_once(school):
    other = school.new_class(school.teacher, "2de")
    form = fields_of(school.teacher.get(FIRST_WEEK), "[value=give]")
    form |= {"class": [school.group.id, other.id], "deadline": in_paris(600)}
    for _click in range(2):
        assert "“First steps” is given to 1re NSI, 2de." in words(school.teacher.post(FIRST_WEEK, **form))
    given = sorted(school.rows(Assignment), key=lambda assignment: assignment.id)
    assert [assignment.class_id for assignment in given] == [school.group.id, other.id]
    for assignment in given:
        assert tuple(assignment.slugs) == school.site.catalogue.chapters["premiers-pas"].slugs
        assert (assignment.is_marked, assignment.shows_hints, bool(assignment.deadline)) == (False, True, True)


def test_giving_it_again_from_another_tab_asks_first(school):
    path = f"/classes/{school.group.id}/chapters"
    school.teacher.post(path, key="premiers-pas")
    assert "Already given" in words(school.teacher.get(path))
    question = school.teacher.post(path, key="premiers-pas")
    assert is_question(question)
    assert len(school.rows(Assignment)) == 1
    school.teacher.agree(question)
    assert len(school.rows(Assignment)) == 2


def test_of_two_tabs_that_give_it_at_the_same_instant_one_is_asked(school, monkeypatch):
    path = f"/classes/{school.group.id}/chapters"
    tabs = [school.visitor(), school.visitor()]
    for tab in tabs:
        tab.log_in("odile.prof")
    both_have_looked, add = threading.Barrier(2), editing.add

    def add_once_both_have_looked(*arguments):
        with contextlib.suppress(threading.BrokenBarrierError):  # It breaks if the other tab waits for its turn.
            both_have_looked.wait(1)
        return add(*arguments)

    monkeypatch.setattr(editing, "add", add_once_both_have_looked)
    with ThreadPoolExecutor(2) as pool:
        pages = list(pool.map(lambda tab: tab.post(path, key="premiers-pas"), tabs))
    assert sorted(map(is_question, pages)) == [False, True]
    assert len(school.rows(Assignment)) == 1


def test_an_action_that_takes_no_argument_is_refused_with_one(school):
    assert school.teacher.post("/library", action="new:x", title="Mine").status_code == 400
    assert school.teacher.post(FIRST_WEEK, action="adapt:x").status_code == 400


def test_a_refused_gift_gives_nothing_and_keeps_the_form(school):
    typed = {"action": "give", "class": school.group.id, "opens_at": in_paris(60), "deadline": in_paris(30)}
    page = school.teacher.post(FIRST_WEEK, **typed)
    assert "The deadline is before the opening." in words(page)
    assert fields_of(page, "[value=give]")["deadline"] == [typed["deadline"]]
    assert "Tick one class" in words(school.teacher.post(FIRST_WEEK, action="give"))
    stranger = school.new_teacher("Other Prof")
    assert stranger.post(FIRST_WEEK, action="give", **{"class": school.group.id}).status_code == 404
    assert school.rows(Assignment) == []


def test_the_form_of_an_assignment_starts_from_a_chapter(school):
    path = f"/classes/{school.group.id}/assign/marked?chapter=tortue"
    school.teacher.insist(path, **fields_of(school.teacher.get(path), "[name=title]"))
    (test,) = school.rows(Assignment)
    assert (test.title, tuple(test.slugs)) == ("The turtle", school.site.catalogue.chapters["tortue"].slugs)
    assert not test.shows_hints


def test_a_teacher_fills_and_orders_their_chapters(school):
    teacher = school.teacher
    path = own_chapter(school, "Révisions", "tasser", "double")
    key = path.rpartition("/")[2]
    teacher.post("/chapters?q=", action="collect", ticked=["double", "pluie"], target=key)
    teacher.post(path, action="up:pluie")
    teacher.post(path, action="up:tasser")
    assert listed(teacher.get(path)) == ["tasser", "pluie", "double"]
    assert listed(teacher.post(path, action="drop:tasser")) == ["pluie", "double"]
    assert "no longer in the chapter" in words(teacher.post(path, action="down:tasser"))

    adapted = teacher.post("/chapters/tortue", action="adapt").request.path.rpartition("/")[2]
    assert listed(teacher.get("/chapters"))[:3] == [key, adapted, "premiers-pas"]
    assert listed(teacher.post("/chapters", action=f"down:{key}"))[:2] == [adapted, key]

    teacher.post(f"/classes/{school.group.id}/chapters", key=key)
    teacher.post(path, action="erase", confirmation="révisions")
    assert [chapter.title for chapter in school.rows(OwnChapter)] == ["The turtle"]
    assert (school.last(Assignment).title, school.last(Assignment).slugs) == ("Révisions", ["pluie", "double"])


def test_nobody_changes_a_chapter_of_the_course_or_sees_anothers(school):
    path = own_chapter(school, "Private", "double")
    other = school.new_teacher("Other Prof")
    assert other.get(path).status_code == other.post(path, action="drop:double").status_code == 404
    assert other.post("/chapters?q=", action="collect", ticked="pluie", target=path[10:]).status_code == 404
    assert "Private" not in other.get("/chapters").text
    assert school.teacher.post(FIRST_WEEK, action="drop:bonjour").status_code == 404


def test_an_exercise_that_is_gone_is_named_before_its_chapter_is_given(school):
    path = own_chapter(school, "Mixed", "double", "tasser")
    (school.exercises / "double").rename(school.exercises / "_double")
    school.site.catalogue.read_folders()
    assert "No longer on offer" in words(school.teacher.get(path))
    question = school.teacher.post(path, action="give", **{"class": school.group.id})
    assert "are left out: double." in words(question)
    school.teacher.agree(question)
    assert school.last(Assignment).slugs == ["tasser"]


def test_a_copy_is_made_from_the_list_and_keeps_its_hints(school):
    editor = school.teacher.post(FIRST_WEEK, action="copy:saluer")
    assert editor.request.path == f"/library/{school.last(OwnExercise).id}"
    assert 'name="file:hints.md"' in editor.text


def test_a_teachers_preview_hides_what_a_student_would_not_see(school):
    cases = 'from grader.cases import *\nshow("f(1)")\nhide("f(7001)")\nhide("f(70002)")\n'
    write_exercise(school.exercises / "double", cases_py=cases)
    school.site.catalogue.read_folders()
    wrong = DOUBLE + "def f(n):\n    return 2\n"
    for visitor in (school.student, school.teacher):
        page = words(visitor.submit(wrong))
        assert ("f(7001)" in page, "f(70002)" in page) == (True, False)
    assert "f(70002)" in words(school.teacher.get(f"/submissions/{school.last().id}"))
