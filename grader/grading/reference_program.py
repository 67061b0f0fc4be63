"""Makes the program that the sandbox runs for an exercise's reference. A student's program is made from it."""

from dataclasses import replace

from grader.grading import collected_tests, packages
from grader.grading.answer_key import runs_program
from grader.grading.teacher_code import Plan, TeacherCode
from grader.sandbox.guest import requirements
from grader.sandbox.protocol import Outcome, Program, Rules


def of_plan(teacher: TeacherCode, plan: Plan) -> Program:
    """Return the reference, with all that the cases of `plan` need."""
    exercise = teacher.exercise
    settings = exercise.settings
    shown_tests = [name for case in plan.cases if case.shown for name in collected_tests.modules_of(case)]
    test_sources = [exercise.helpers[name] for name in {case.file for case in plan.cases if case.test}]
    users = [exercise.preamble, *test_sources, *(case.code for case in plan.cases)]
    demands = requirements.demands(settings.requires, exercise.solution, users)
    return Program(
        exercise.solution,
        exercise.preamble,
        Rules(settings.bans, settings.imports, settings.modules, demands),
        compiled_preamble=teacher.compiled_preamble,
        runs_top_level=not all(runs_program(case) for case in plan.cases),
        files={name: content.decode("latin-1") for name, content in exercise.data.items()},
        module_sources=exercise.helpers_of([*settings.modules, *shown_tests]),
        import_name=plan.module,
        shared=plan.shared,
        tested_names=tuple(sorted({name for case in plan.cases for name in case.names})),
        runtime=packages.runtime_of_reference(teacher.sandbox, exercise, [case.code for case in plan.cases]),
    )


def with_what_loading_showed(reference: Program, plan: Plan, top_level: Outcome) -> Program:
    """Add the names that a student must define too: those of the reference that the cases use."""
    defined = set(top_level.defined)
    used_by_cases = {name for case in plan.cases for name in case.names} & defined
    used_by_preamble = set(plan.preamble_names) & defined
    has_imported_tests = any(case.test for case in plan.cases)
    return replace(
        reference,
        exported_names=tuple(sorted(used_by_cases | used_by_preamble)),
        required_names=tuple(sorted(used_by_cases)),
        tested_names=tuple(sorted(used_by_cases)),
        shared=tuple(sorted(used_by_cases | set(plan.shared))) if has_imported_tests else (),
        reference_seconds=top_level.cpu,
    )
