"""`grader doctor`: shows which sandbox is in use here, why, what its self-test proves, and what it offers."""

import contextlib
import platform
from importlib import metadata

from grader.grading import packages
from grader.grading.causes import cause
from grader.i18n import Text, say
from grader.sandbox import runner, start, values
from grader.sandbox.protocol import Call, End, Limits, Program, Sandbox, SandboxError
from grader.sandbox.runtimes import Runtime
from grader.sandbox.selftest import Proof

# This uses each package of the extra `science`, as a student's program would, and draws the plot.
_SCIENCE_TRIAL = """
import matplotlib.pyplot as plt
import numpy
import pandas
from PIL import Image

pixels = numpy.array(Image.new("L", (3, 2), 7))
plt.plot(pandas.DataFrame(pixels).sum())
"""
_SECONDS_FOR_TRIAL = 20


def _reason_for_choice(requested: str, refusals: list[Text]) -> Text:
    """Return why this sandbox is in use. `refusals` say why a faster one could not start."""
    if refusals:
        return refusals[0]
    if requested == "auto":
        return say("It is the faster of the two, and its self-test passes.")
    return say("It was asked for.")


def _why_science_fails(sandbox: Sandbox) -> Text | None:
    """Try the scientific packages in a confined process, and return what went wrong, if anything did."""
    program = Program("", runtime=Runtime.SCIENCE)
    trial = Call(_SCIENCE_TRIAL, draws=True, pictures=True)
    try:
        (outcome,) = runner.run(sandbox, program, Limits(cpu=_SECONDS_FOR_TRIAL), [trial]).cases
    except SandboxError as error:
        return error.text
    if outcome.end is not End.RETURNED:
        return cause(outcome)
    return None if any(drawing.png for drawing in outcome.drawings) else say("A plot gave no picture.")


def _state_of_science(sandbox: Sandbox) -> Text:
    """Say whether programs can use the scientific packages, and what to do if not. Other exercises need none."""
    if Runtime.SCIENCE not in sandbox.runtimes:
        return say(
            "numpy, matplotlib, Pillow and pandas are not offered, so exercises that use them cannot be graded. "
            "%(remedy)s",
            remedy=packages.remedy(sandbox),
        )
    if failure := _why_science_fails(sandbox):
        return say(
            "numpy, matplotlib, Pillow and pandas are installed, but do not work in the sandbox: %(cause)s\n"
            "Install the versions that were tested. In a checkout: `pip install -c constraints.txt '.[science]'`",
            cause=failure,
        )
    versions = [f"{name} {metadata.version(name)}" for name in ("numpy", "matplotlib", "Pillow", "pandas")]
    return say("Offered to programs, and tried in the sandbox: %(names)s.", names=", ".join(versions))


def examine_sandbox(language: str, sandbox: str) -> None:
    """Start a sandbox as the server would, and print its self-test. If none starts, the error says why."""

    def print_proofs(name: str, proofs: list[Proof]) -> None:
        print(say("Sandbox: %(name)s. With the policy switched off, a confined process:", name=name)[language])
        for proof in proofs:
            print(f"  {'✓' if proof.holds else '✗'} {proof.claim[language]}")

    print(f"Python {platform.python_version()}, {platform.platform()}")
    refusals: list[Text] = []
    with contextlib.closing(start.start(sandbox, on_proofs=print_proofs, on_refusal=refusals.append)) as chosen:
        facts = runner.run(chosen, Program(""), Limits(), [Call("__import__('sys').version.split()[0]")])
        state_of_science = _state_of_science(chosen)
    conclusion = say(
        "In use: %(name)s, with Python %(version)s. %(why)s",
        name=chosen.name,
        version=values.decode(facts.cases[0].value),
        why=_reason_for_choice(sandbox, refusals),
    )
    print(conclusion[language])
    print(state_of_science[language])
    print(say("Ready to grade.")[language])
