"""`grader doctor`: what the sandbox's self-test proves here."""

import contextlib
import platform

from grader.i18n import say
from grader.sandbox import selftest, start
from grader.sandbox.protocol import SandboxError


def examine(language: str, sandbox: str) -> int:
    print(f"Python {platform.python_version()}, {platform.platform()}")
    with contextlib.closing(start.unproven(sandbox)) as candidate:
        try:
            proofs = selftest.prove(candidate)
        except SandboxError as error:
            raise start.unavailable(error) from error
    print(say("Sandbox: %(name)s. With the policy switched off, a confined process:", name=candidate.name)[language])
    for proof in proofs:
        print(f"  {'✓' if proof.holds else '✗'} {proof.claim[language]}")
    if not all(proof.holds for proof in proofs):
        raise SandboxError(say("The self-test failed. Nothing is graded without a sandbox."))
    print(say("Ready to grade.")[language])
    return 0
