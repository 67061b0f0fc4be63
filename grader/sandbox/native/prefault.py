"""Takes page faults off a submission's path.

A forked Python copies a page at its first write to it, and reference counts make nearly every read a write.
It also maps each page of Python's own code anew. Taken one by one, those faults cost as much as the cases. So the fork
server rehearses a program of its own, notes which pages that touches, and each child takes them in bulk while it waits.
"""

import array
import contextlib
import ctypes
import gc
import itertools
import mmap
import os
import posix
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

assert sys.platform == "linux"

# The advice to madvise(2) that takes the faults of a range of pages at once.
_MADV_POPULATE_READ = 22
_MADV_POPULATE_WRITE = 23
# The bits of an entry in /proc/self/pagemap, which has one entry for each page.
_PAGE_PRESENT = 1 << 63
_PAGE_OF_FILE = 1 << 61
_PAGE_EXCLUSIVE = 1 << 56
_PAGE_STATE = _PAGE_PRESENT | _PAGE_OF_FILE | _PAGE_EXCLUSIVE
_PRIVATE_PERMISSIONS = (b"rw-p", b"r-xp", b"r--p")

# Python's allocator keeps small objects in pools, each for one size. These are the sizes that `bytes` can take up.
_SLOT_SIZES = range(512, 47, -16)
_MAX_FILLERS = 60_000
# Once this many objects in a row are neighbours in memory, they come from a fresh pool.
_NEIGHBOURS_IN_FRESH_POOL = 200
_POOL_HEADER_BYTES = 64

# This is not `os.fork`, whose clean-up after threads writes to a hundred pages. The fork server has a single thread.
_c_fork = ctypes.PyDLL(None, use_errno=True).fork


def fork() -> int:
    """Fork as `os.fork` does, but write to as few pages as possible."""
    pid: int = _c_fork()
    if pid < 0:
        raise OSError(ctypes.get_errno(), "fork: " + os.strerror(ctypes.get_errno()))
    return pid


class Prefaulter:
    """Learns in the fork server which pages a program touches, and takes their faults ahead of time in each child."""

    def __init__(self) -> None:
        self._madvise = ctypes.CDLL(None).madvise
        self._madvise.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]
        # The arguments of each call to `madvise`, end to end. Unlike a list, an array is read without being written to.
        self._spans = array.array("Q")
        self._fillers: list[object] = []

    def learn(self, rehearse: Callable[[], object]) -> None:
        """Call `rehearse` in a child, and keep the spans of pages that it touched."""
        gc.collect()
        self._fillers = _fill_free_slots()
        regions = _memory_regions()
        gc.freeze()  # A collection in a child would otherwise write to every inherited page.
        reader, writer = os.pipe()
        pid = fork()
        if pid == 0:
            # Without pagemap nothing is learnt, and children are only slower.
            with contextlib.suppress(BaseException):
                rehearse()
                posix.write(writer, _touched_spans(regions))
            os._exit(0)
        os.close(writer)
        with os.fdopen(reader, "rb") as pipe:
            self._spans.frombytes(pipe.read())
        os.waitpid(pid, 0)

    def apply(self) -> None:
        """Take the faults of the learnt pages. Linux before 5.14 refuses this advice, which does no harm."""
        for index in range(0, len(self._spans), 3):
            start, length, advice = self._spans[index : index + 3]
            self._madvise(start, length, advice)


def _fill_free_slots() -> list[object]:
    """Take up the allocator's free slots with objects, and return these so that they stay alive.

    Free slots are scattered over old pages. A child that used them would copy a page for every few objects it creates.
    """
    fillers: list[object] = [None] * _MAX_FILLERS  # A list that grew would free slots of its own.
    count = 0
    for size in _SLOT_SIZES:
        previous_address = 0
        neighbours = 0
        while neighbours < _NEIGHBOURS_IN_FRESH_POOL and count < _MAX_FILLERS:
            fillers[count] = bytes(size - sys.getsizeof(b""))
            address = id(fillers[count])
            is_neighbour = 0 < address - previous_address <= 2 * size + _POOL_HEADER_BYTES
            neighbours = neighbours + 1 if is_neighbour else 0
            previous_address = address
            count += 1
    return fillers


class _Region(NamedTuple):
    """A range of this process's memory, with room for the pagemap entry of each of its pages."""

    start: int
    is_writable: bool
    entries: "array.array[int]"


def _memory_regions() -> list[_Region]:
    """List this process's private regions. That is done before the rehearsal, so that looking touches few pages."""
    regions = []
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        bounds, permissions = line.split()[:2]
        if permissions in _PRIVATE_PERMISSIONS:
            start, end = (int(bound, 16) for bound in bounds.split(b"-"))
            page_count = (end - start) // mmap.PAGESIZE
            regions.append(_Region(start, b"w" in permissions, array.array("Q", [0]) * page_count))
    return regions


def _touched_spans(regions: list[_Region]) -> "array.array[int]":
    """Return the start, the length and the advice for each run of pages that this child touched, end to end."""
    pagemap = posix.open("/proc/self/pagemap", os.O_RDONLY)
    for start, _, entries in regions:  # All are read first, since the work below touches pages too.
        os.preadv(pagemap, [entries], start // mmap.PAGESIZE * entries.itemsize)
    spans = array.array("Q")
    for region in regions:
        was_touched = _was_written if region.is_writable else _was_read
        advice = _MADV_POPULATE_WRITE if region.is_writable else _MADV_POPULATE_READ
        address = region.start
        for is_touched, pages in itertools.groupby(region.entries, key=was_touched):
            length = len(list(pages)) * mmap.PAGESIZE
            if is_touched:
                spans.extend((address, length, advice))
            address += length
    return spans


def _was_written(entry: int) -> bool:
    """Say whether this process has a copy of the page to itself."""
    return entry & _PAGE_STATE == _PAGE_PRESENT | _PAGE_EXCLUSIVE


def _was_read(entry: int) -> bool:
    """Say whether this process has mapped a page of a file, such as Python's own code."""
    return bool(entry & _PAGE_PRESENT and entry & _PAGE_OF_FILE)
