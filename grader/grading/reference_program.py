"""Makes the program that the sandbox runs for an exercise's reference. A student's program is made from it."""

import re
from dataclasses import replace

from grader.exercise.model import Exercise, imported_names
from grader.exercise.paper import MAIN
from grader.grading import collected_tests, packages, paper_source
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
    source = paper_source.of_text(exercise, exercise.solution)
    demands = requirements.demands(settings.requires, source, users)
    return Program(
        source,
        exercise.preamble,
        Rules(settings.bans, settings.imports, settings.modules, demands),
        compiled_preamble=teacher.compiled_preamble,
        runs_top_level=not all(runs_program(case) for case in plan.cases),
        files={name: content.decode("latin-1") for name, content in exercise.data.items()},
        module_sources=exercise.helpers_of([*settings.modules, *shown_tests]),
        import_name=_import_name(exercise, plan),
        case_modules=_modules_used_by_cases(exercise, plan, test_sources),
        paths=_paths(exercise),
        shared=plan.shared,
        tested_names=tuple(sorted({name for case in plan.cases for name in case.names})),
        runtime=packages.runtime_of_reference(teacher.sandbox, exercise, [case.code for case in plan.cases]),
    )


def _import_name(exercise: Exercise, plan: Plan) -> str:
    """Return the name of the main file for imported tests. Tests that are about another file leave it its own."""
    return MAIN.removesuffix(".py") if plan.module + ".py" in exercise.solution_paper.files else plan.module


def _paths(exercise: Exercise) -> dict[str, str]:
    """Return where each of the reference's files is, unless it is the one file `solution.py`."""
    paths = {file: exercise.path_in_solution(file) for file in exercise.solution_paper.files}
    return paths if any("/" in path for path in paths.values()) else {}


def _modules_used_by_cases(exercise: Exercise, plan: Plan, test_sources: list[str]) -> tuple[str, ...]:
    """Return the files that a case, a test or a question imports, or names as in `tools.f(1)`."""
    codes = [*(case.code for case in plan.cases), *(question.code for question in plan.questions)]
    names = {name for code in codes for name in re.findall(r"(?<![\w.])(\w+)\s*\.", code)}
    names = names.union(*(imported_names(code.replace(";", "\n")) for code in (*codes, *test_sources)))
    modules = [file.removesuffix(".py") for file in _paths(exercise)]
    return tuple(module for module in modules if module in names)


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
