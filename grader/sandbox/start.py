"""The only way to get a sandbox: one that has just passed its self-test, or an error that says why there is none."""

import contextlib
import math
import os
import sys
from collections.abc import Callable
from pathlib import Path

from grader.i18n import Text, say
from grader.sandbox import selftest
from grader.sandbox.protocol import Sandbox, SandboxError
from grader.sandbox.selftest import Proof

HASH_SEED = 1
CONTROL_GROUPS = Path("/sys/fs/cgroup")
# Where a container reads its share of the processors, as a quota and a period: in cgroups version 2, then version 1.
_QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])


def _container_quota() -> int | None:
    """Return how many cores' worth of time this container may use, rounded up, or None if it has no such limit."""
    for names in _QUOTA_FILES:
        with contextlib.suppress(OSError):
            quota, period = " ".join((CONTROL_GROUPS / name).read_text() for name in names).split()
            if quota.isdecimal():  # No limit is written `max` or `-1`.
                return math.ceil(int(quota) / int(period))
    return None


def cores() -> int:
    """Return how many cores this process can really use."""
    if sys.platform == "linux":
        visible = len(os.sched_getaffinity(0))
        return min(visible, _container_quota() or visible)
    return os.cpu_count() or 1


def _create(kind: str, ready_children: int, hash_seed: int) -> Sandbox:
    # These are imported here, since each needs packages that the other's systems lack.
    if kind == "wasi":
        from grader.sandbox.wasi.pool import WasiSandbox

        return WasiSandbox(ready_children, hash_seed)
    if sys.platform == "linux":
        from grader.sandbox.native.pool import NativeSandbox

        return NativeSandbox(ready_children, hash_seed)
    raise SandboxError(say("This system is not Linux."))


def _require_proofs(sandbox: Sandbox, on_proofs: Callable[[str, list[Proof]], None]) -> None:
    proofs = selftest.prove(sandbox)
    on_proofs(sandbox.name, proofs)
    for proof in proofs:
        if not proof.holds:
            raise SandboxError(say("The self-test could not prove: %(claim)s.", claim=proof.claim))


def _refusal(kind: str, cause: Text) -> Text:
    if kind == "wasi":
        return say("The WASI sandbox cannot be used. %(cause)s", cause=cause)
    return say("The native sandbox, which needs Linux and libseccomp2, cannot be used. %(cause)s", cause=cause)


def start(
    kind: str = "auto",
    workers: int = 1,
    hash_seed: int = HASH_SEED,
    *,
    on_proofs: Callable[[str, list[Proof]], None] = lambda *_: None,
    on_refusal: Callable[[Text], None] = lambda _: None,
) -> Sandbox:
    """Start a sandbox for `workers` programs at once. The kind `auto` is the native one if it works, and else WASI.

    `on_proofs` is given the results of each self-test, and `on_refusal` the reason why a kind cannot be used.
    """
    candidates = ("native", "wasi") if kind == "auto" else (kind,)
    ready_children = workers + 1  # One more is being made ready while the others work.
    causes = Text("", "")
    for candidate in candidates:
        try:
            with contextlib.ExitStack() as on_failure:
                sandbox = _create(candidate, ready_children, hash_seed)
                on_failure.callback(sandbox.close)
                _require_proofs(sandbox, on_proofs)
                on_failure.pop_all()
                return sandbox
        except SandboxError as error:
            cause = _refusal(candidate, error.text)
            on_refusal(cause)
            causes = Text(f"{causes.fr}{cause.fr}\n", f"{causes.en}{cause.en}\n")
    raise SandboxError(say("%(causes)sNothing is graded without a sandbox.", causes=causes))
