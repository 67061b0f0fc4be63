"""A teacher's test file passes and fails the same programs here as under plain pytest."""

import functools

import pytest

from grader.exercise.model import Exercise
from tests.differential import plain_pytest
from tests.differential.sample_files import load_samples
from tests.support import BOTH_SANDBOXES, exercise_files

pytestmark = pytest.mark.not_quick

EVERY_SAMPLE = pytest.mark.parametrize("sample", load_samples(), ids=lambda sample: sample.name)
# A failure must come from the tests: a program that the policy refuses, or that meets a limit, would prove nothing.
FAILING_VERDICTS = ("wrong", "error")


@pytest.fixture(scope="session")
def under_plain_pytest(tmp_path_factory):
    """Gives the run of a sample's tests on one of its programs. It is made once, for both sandboxes."""
    with plain_pytest.started() as run:

        @functools.cache
        def run_of(sample, role):
            files = sample.files | {f"{sample.module}.py": sample.programs[role]}
            return run(tmp_path_factory.mktemp("plain"), files, sample.test_file)

        yield run_of


def exercise_of(sample):
    cases = f'show_tests("{sample.test_file}", module="{sample.module}")'
    files = {name: text.encode() for name, text in sample.files.items()}
    return Exercise("sample", exercise_files(sample.programs["right"], cases) | files)


def check_plain_run(run, role):
    expected = pytest.ExitCode.TESTS_FAILED if role == "wrong" else pytest.ExitCode.OK
    assert run.status == expected, f"The sample is at fault. On its program `{role}`, plain pytest says:\n{run.output}"


@BOTH_SANDBOXES
@EVERY_SAMPLE
def test_the_verdict_is_that_of_plain_pytest(engine, under_plain_pytest, sample):
    for role in sample.programs:
        check_plain_run(under_plain_pytest(sample, role), role)

    exercise = exercise_of(sample)
    for role, program in sample.programs.items():
        plain = under_plain_pytest(sample, role)
        report = engine.grade(exercise, program)
        agreeing_verdicts = ("passed",) if plain.status == pytest.ExitCode.OK else FAILING_VERDICTS
        assert report.verdict in agreeing_verdicts, (
            f"On the program `{role}`, we say: {report.message.en}\nPlain pytest says:\n{plain.output}"
        )
