"""A sitting follows its audience while it runs, with no action of the teacher on it."""

from grader.store.people import Group
from tests.sittings import Exam


def test_the_site_closes_to_a_student_who_enters_the_class_after_the_start(school):
    exam = Exam(school).start(school.student)
    newcomer = school.new_student("Noé Petit")
    exam.meet_deadlines()
    assert newcomer.get("/scratch").status_code == 403
    exam.let_pass(31)
    assert newcomer.get("/scratch").status_code == 200


def test_a_change_of_group_moves_the_seats_of_those_who_have_not_joined(school):
    lea, noe, ana = school.student, school.new_student("Noé Petit"), school.new_student("Ana Abel")
    groups = f"/classes/{school.group.id}/groups"
    school.teacher.post(groups, action="create", name="Room 1")
    group_id = school.last(Group).id
    first_members = [f"{group_id}:{student.id}" for student in (lea, noe)]
    school.teacher.insist(groups, action="members", member=first_members)
    exam = Exam(school, **{f"group:{group_id}": "on"}).start(lea)
    assert [student.get("/scratch").status_code for student in (lea, noe, ana)] == [403, 403, 200]

    school.teacher.insist(groups, action="members", was_member=first_members, member=f"{group_id}:{ana.id}")
    exam.meet_deadlines()
    assert [student.get("/scratch").status_code for student in (lea, noe, ana)] == [403, 200, 403]
