"""Takes page faults off a submission's path.

A forked Python copies a page at its first write to it, and reference counts make nearly every read a write.
It also maps each page of Python's own code anew. Taken one by one, those faults cost as much as the cases. So the fork
server rehearses a job of its own, notes which pages that touches, and each child takes them in bulk while it waits.
"""

import array
import contextlib
import ctypes
import gc
import itertools
import json
import mmap
import os
import sys
from collections.abc import Callable
from pathlib import Path

from grader.sandbox.guest.submission import compile_preamble

assert sys.platform == "linux"

_SOURCE = '''
import random
from collections import deque

class Box:
    """Ordinary school Python."""
    def __init__(self, items):
        self.items = [item * 2 + 1 for item in items if item != 3]

def work(n, name="x"):
    box, seen, text = Box(range(n)), {(0, 0): None}, ""
    rows = [[Box([i]) for i in range(n)] for _ in range(n)]
    random.Random(1).shuffle(box.items)
    while box.items and not n < 0:
        a, b = box.items.pop(), len(rows[0])
        if a == b or a in seen:
            continue
        elif a > b:
            seen[a, b] = max(a - 1, b // 2)
        else:
            text += "".join(map(str, (a, b))) + f"{name}"
        for row in rows:
            row[0].items.append(True)
    return text if n % 2 else [len({a for a in seen}), (1.5, None)]
'''
_LIMITS = {"output": 1000, "result": 10000, "steps": None}
_RULES: dict[str, object] = {"bans": [], "imports": None, "modules": [], "files": False}
_LOAD = {"source": _SOURCE, "preamble": "", "rules": _RULES, "names": ["work"], "module": "", "runs_top_level": True}
_CASE = {"code": "work(n)", "seed": 1}
REHEARSAL = json.dumps(
    [
        ("load", _LOAD | {"limits": _LIMITS, "compiled": compile_preamble(_SOURCE)}),
        *[("case", _CASE | {"given": f'{{"dict":[["n",{n}]]}}'}) for n in (4, 7)],
    ]
).encode()

_MADV_POPULATE_READ, _MADV_POPULATE_WRITE = 22, 23
# Bits of a pagemap entry: present; mapped by this process alone; part of a file.
_PRESENT, _ALONE, _FILE = 1 << 63, 1 << 56, 1 << 61

# A start, whether it is writable, and room for its pagemap entries.
Region = tuple[int, bool, "array.array[int]"]
# A start, a length and an advice.
Span = tuple[int, int, int]

# Not `os.fork`, whose clean-up after threads writes to a hundred pages. The fork server has a single thread.
_fork = ctypes.PyDLL(None, use_errno=True).fork


def fork() -> int:
    pid: int = _fork()
    if pid < 0:
        raise OSError(ctypes.get_errno(), "fork: " + os.strerror(ctypes.get_errno()))
    return pid


def _fill_holes() -> list[object]:
    """Free slots scattered over old pages would make a child copy a page for each few objects it creates."""
    plugs: list[object] = [None] * 60_000
    count = 0
    for size in range(512, 47, -16):
        previous, run = 0, 0
        while run < 200 and count < len(plugs):
            plug = plugs[count] = bytes(size - sys.getsizeof(b""))
            run = run + 1 if 0 < id(plug) - previous <= 2 * size + 64 else 0
            previous, count = id(plug), count + 1
    return plugs


def _regions() -> list[Region]:
    """Made beforehand, so that looking touches little."""
    regions = []
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        bounds, permissions = line.split()[:2]
        if permissions in (b"rw-p", b"r-xp", b"r--p"):
            start, end = (int(bound, 16) for bound in bounds.split(b"-"))
            regions.append((start, b"w" in permissions, array.array("Q", [0]) * ((end - start) // mmap.PAGESIZE)))
    return regions


def _touched(regions: list[Region]) -> list[Span]:
    pagemap = os.open("/proc/self/pagemap", os.O_RDONLY)
    for start, _, entries in regions:
        os.preadv(pagemap, [entries], start // mmap.PAGESIZE * entries.itemsize)
    spans = []
    for address, is_writable, entries in regions:
        mask, wanted = (_PRESENT | _ALONE | _FILE, _PRESENT | _ALONE) if is_writable else (_PRESENT | _FILE,) * 2
        for is_touched, run in itertools.groupby(entry & mask == wanted for entry in entries):
            length = len(list(run)) * mmap.PAGESIZE
            if is_touched:
                spans.append((address, length, _MADV_POPULATE_WRITE if is_writable else _MADV_POPULATE_READ))
            address += length
    return spans


class Prefaulter:
    def __init__(self) -> None:
        self._madvise = ctypes.CDLL(None).madvise
        self._madvise.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]
        self._spans = array.array("Q")
        self._plugs: list[object] = []

    def learn(self, rehearse: Callable[[], object]) -> None:
        # A collection in a child would otherwise write to every inherited page.
        gc.collect()
        self._plugs = _fill_holes()
        regions = _regions()
        gc.freeze()
        reader, writer = os.pipe()
        if (pid := fork()) == 0:
            # Without pagemap nothing is learnt, and children are only slower.
            with contextlib.suppress(BaseException):
                rehearse()
                os.write(writer, array.array("Q", itertools.chain(*_touched(regions))))
            os._exit(0)
        os.close(writer)
        with os.fdopen(reader, "rb") as pipe:
            self._spans.frombytes(pipe.read())
        os.waitpid(pid, 0)

    def apply(self) -> None:
        """Linux before 5.14 refuses this advice, which does no harm."""
        numbers = iter(self._spans)
        for start, length, advice in zip(numbers, numbers, numbers, strict=True):
            self._madvise(start, length, advice)
