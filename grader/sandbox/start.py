"""The only way to get a sandbox: one that has just proved itself, or an error that says why not."""

import contextlib
import os
import sys
from collections.abc import Callable

from grader.i18n import Text, say
from grader.sandbox import selftest
from grader.sandbox.protocol import Sandbox, SandboxError
from grader.sandbox.selftest import Proof

HASH_SEED = 1


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _unproven(kind: str, children: int, hash_seed: int) -> Sandbox:
    if kind == "wasi":
        from grader.sandbox.wasi.pool import WasiSandbox

        return WasiSandbox(children, hash_seed)
    if sys.platform == "linux":
        from grader.sandbox.native.pool import NativeSandbox

        return NativeSandbox(children, hash_seed)
    raise SandboxError(say("This system is not Linux."))


def _proven(kind: str, children: int, hash_seed: int, tell: Callable[[str, list[Proof]], None]) -> Sandbox:
    with contextlib.ExitStack() as stack:
        sandbox = stack.enter_context(contextlib.closing(_unproven(kind, children, hash_seed)))
        proofs = selftest.prove(sandbox)
        tell(kind, proofs)
        for proof in proofs:
            if not proof.holds:
                raise SandboxError(say("The self-test could not prove: %(claim)s.", claim=proof.claim))
        stack.pop_all()
    return sandbox


def start(
    kind: str = "auto",
    workers: int = 1,
    hash_seed: int = HASH_SEED,
    *,
    on_proofs: Callable[[str, list[Proof]], None] = lambda *_: None,
    on_refusal: Callable[[Text], None] = lambda _: None,
) -> Sandbox:
    """`auto` is the native one where it proves itself, and else WASI."""
    causes = Text("", "")
    for each in ("native", "wasi") if kind == "auto" else (kind,):
        try:
            return _proven(each, workers + 1, hash_seed, on_proofs)
        except SandboxError as error:
            cause = (
                say("The WASI sandbox cannot be used. %(cause)s", cause=error.text)
                if each == "wasi"
                else say(
                    "The native sandbox, which needs Linux and libseccomp2, cannot be used. %(cause)s", cause=error.text
                )
            )
            on_refusal(cause)
            causes = Text(f"{causes.fr}{cause.fr}\n", f"{causes.en}{cause.en}\n")
    raise SandboxError(say("%(causes)sNothing is graded without a sandbox.", causes=causes))
