"""The page on which a teacher has inputs generated for an exercise, and chooses which become hidden cases."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import form_values
from grader.classroom.library import chores, generated_cases, own_exercises
from grader.i18n import say
from grader.store.library import Purpose
from grader.web.context import db, site, tell, user
from grader.web.forms import forms_page, id_field
from grader.web.teacher.blueprint import pages


@pages.route("/library/<id:exercise_id>/hidden-cases", methods=["GET", "POST"], endpoint="hidden_cases")
def review(exercise_id: int) -> ResponseReturnValue:
    own = own_exercises.to_edit(db(), user(), exercise_id)

    def show() -> str:
        chore = generated_cases.current_chore(db(), user(), own)
        finding = next(iter(chores.findings(chore)), None)
        return render_template("teacher/hidden_cases.html", row=own, chore=chore, finding=finding)

    def generate() -> ResponseReturnValue:
        chores.ask(db(), own, Purpose.GENERATE)
        site().queue.wake()
        return redirect(request.path)

    def add() -> ResponseReturnValue:
        numbers = {
            form_values.row_id(name.removeprefix("case:")) or 0 for name in request.form if name.startswith("case:")
        }
        count = generated_cases.add(db(), user(), own, id_field("chore"), numbers)
        tell(say("Hidden cases added to cases.py: %(count)s.", count=count))
        tell(say("Publish the exercise to give them to students."))
        return redirect(url_for("teacher.edit_exercise", exercise_id=own.id))

    return forms_page(show, generate=generate, add=add)
