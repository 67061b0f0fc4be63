"""`grader doctor`: shows which sandbox is in use here, why, and what its self-test proves."""

import contextlib
import platform

from grader.i18n import Text, say
from grader.sandbox import runner, start, values
from grader.sandbox.protocol import Call, Limits, Program
from grader.sandbox.selftest import Proof


def _reason_for_choice(requested: str, refusals: list[Text]) -> Text:
    """Return why this sandbox is in use. `refusals` say why a faster one could not start."""
    if refusals:
        return refusals[0]
    if requested == "auto":
        return say("It is the faster of the two, and its self-test passes.")
    return say("It was asked for.")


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
    conclusion = say(
        "In use: %(name)s, with Python %(version)s. %(why)s",
        name=chosen.name,
        version=values.decode(facts.cases[0].value),
        why=_reason_for_choice(sandbox, refusals),
    )
    print(conclusion[language])
    print(say("Ready to grade.")[language])
