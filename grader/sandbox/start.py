"""The only way to get a sandbox: one that has just proved itself, or an error that says why not."""

import os
import sys

from grader.i18n import say
from grader.sandbox import selftest
from grader.sandbox.protocol import Sandbox, SandboxError

HASH_SEED = 1


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def unproven(kind: str = "auto", workers: int = 1, hash_seed: int = HASH_SEED) -> Sandbox:
    """For `grader doctor`, which shows the proofs itself."""
    if kind == "wasi":
        raise SandboxError(say("This version has no WASI sandbox. Nothing is graded without a sandbox."))
    if sys.platform != "linux":
        raise SandboxError(say("The sandbox needs Linux. Nothing is graded without a sandbox."))
    from grader.sandbox.native.pool import NativeSandbox

    return NativeSandbox(workers + 1, hash_seed)


def start(kind: str = "auto", workers: int = 1, hash_seed: int = HASH_SEED) -> Sandbox:
    sandbox = unproven(kind, workers, hash_seed)
    try:
        for proof in selftest.prove(sandbox):
            if not proof.holds:
                raise SandboxError(say("The self-test could not prove: %(claim)s.", claim=proof.claim))
    except SandboxError as error:
        sandbox.close()
        raise unavailable(error) from error
    return sandbox


def unavailable(error: SandboxError) -> SandboxError:
    return SandboxError(
        say(
            "%(cause)s\nNothing is graded without a sandbox. It needs Linux with seccomp, "
            "and libseccomp (the package libseccomp2 on Debian and Ubuntu).",
            cause=error.text,
        )
    )
