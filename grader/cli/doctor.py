"""`grader doctor`: which sandbox is in use here, why, and what its self-test proves."""

import contextlib
import platform

from grader.i18n import Text, say
from grader.sandbox import runner, start, values
from grader.sandbox.protocol import Call, Limits, Program
from grader.sandbox.selftest import Proof


def examine(language: str, sandbox: str) -> int:
    def show(name: str, proofs: list[Proof]) -> None:
        print(say("Sandbox: %(name)s. With the policy switched off, a confined process:", name=name)[language])
        for proof in proofs:
            print(f"  {'✓' if proof.holds else '✗'} {proof.claim[language]}")

    print(f"Python {platform.python_version()}, {platform.platform()}")
    refusals: list[Text] = []
    with contextlib.closing(start.start(sandbox, on_proofs=show, on_refusal=refusals.append)) as chosen:
        facts = runner.run(chosen, Program(""), Limits(), [Call("__import__('sys').version.split()[0]")])
    if refusals:
        why = refusals[0]
    elif sandbox == "auto":
        why = say("It is the faster of the two, and its self-test passes.")
    else:
        why = say("It was asked for.")
    version = values.decode(facts.cases[0].value)
    print(
        say("In use: %(name)s, with Python %(version)s. %(why)s", name=chosen.name, version=version, why=why)[language]
    )
    print(say("Ready to grade.")[language])
    return 0
