"""A lesson on Kruskal, over HTTP to `grader serve` on SQLite, in a class that has a year's assignments behind it.

The students log in. Then all at once they open the exercise, save two drafts, press Run, and press Submit, while their
teacher watches the live board. Times are those of the programs that end. The clients share the server's cores.

The part `plots` is another lesson, on a plot, and measures memory: `python -m benchmarks.lesson plots`. The part
`sitting` has 350 drafts handed in at one bell.

Run `python -m benchmarks.lesson [PART...]`. It exits with 1 if a target is missed.
"""

import argparse
import asyncio
import contextlib
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import psutil
from sqlalchemy import update

from benchmarks import bell, plot_lesson, programs, year
from benchmarks.browsers import Browser, all_timed, logged_in, timed
from benchmarks.common import cpu_seconds, machine, percentile_95, verdict
from benchmarks.programs import KRUSKAL, real_class
from grader.classroom.people import accounts
from grader.store.columns import now
from grader.store.people import User
from tests.district import District
from tests.processes import GRADER
from tests.support import PASSWORD

CLASS, SCHOOL = 35, 350
ENDLESS_LOOPS = 17
BOARD_EVERY_SECONDS = 3
# A teacher sets the exercise, and this long afterwards the class starts to log in.
SECONDS_BEFORE_CLASS = 5


class Site:
    """A running server, its teacher, and a class of `size` with that many assignments behind it."""

    def __init__(self, stack, size, assignment_count=60):
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.size = size
        self.district = stack.enter_context(District(folder, size, command=GRADER))
        year.fill(self.district.store, assignment_count)
        if size == CLASS:  # For 350, real hashes would only add half a minute to the run.
            with self.district.store.begin() as db:
                db.execute(update(User).values(password_hash=accounts.hash_password(PASSWORD)))
        self.server = psutil.Process(self.district.start_web().process.pid)
        self.students = []

    async def log_in(self):
        for student in self.students:
            student.close()
        self.students = await logged_in(self.district.url, self.size)
        self.teacher = await Browser(self.district.url).log_in("invented.teacher")

    def new_kruskal(self, *, is_assigned=True):
        """Publishes a copy of Kruskal, which the server has never seen. Returns its slug."""
        with self.district.store() as db:
            exercise = year.publish(db, "kruskal", KRUSKAL.files)
            # An assignment of long ago opens the exercise to the class, and has nothing prepared.
            year.assign(db, [exercise], now() if is_assigned else now() - timedelta(days=100))
        return exercise.slug

    def processes(self):
        return [self.server, *self.server.children(recursive=True)]

    def cpu(self):
        """Returns the seconds of CPU used so far by the server, and by its sandbox."""
        server, *sandbox = self.processes()
        with contextlib.suppress(psutil.NoSuchProcess):
            return cpu_seconds(server), sum(map(cpu_seconds, sandbox))
        return self.cpu()  # A child ended while we looked.

    async def until_idle(self):
        """Waits until the server has finished preparing."""
        before = -1
        while sum(self.cpu()) - before > 0.1:
            before = sum(self.cpu())
            await asyncio.sleep(1.2)


@dataclass
class Times:
    """Seconds that each student waited, and that the whole lesson took."""

    opening: list
    running: list
    submitting: list

    @property
    def whole(self):
        return max(self.opening) + max(self.running) + max(self.submitting)


async def send(student, action, program):
    feedback = await student.send(action, program.source)
    # Run sees the shown cases only, which a wrong program may pass.
    assert action == "run" or program.feedback in feedback, feedback


async def press(action, students, class_programs):
    """Every student presses the same button at once. Returns the waits of those whose program ends."""
    seconds = await all_timed(
        send(student, action, each) for student, each in zip(students, class_programs, strict=True)
    )
    return [wait for wait, program in zip(seconds, class_programs, strict=True) if program.ends]


async def watch_board(teacher, slug, is_over):
    while not is_over.is_set():
        await teacher.ask(f"/classes/1/live?on=exercise:{slug}")
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(is_over.wait(), BOARD_EVERY_SECONDS)


async def lesson(site, slug, class_programs):
    students, is_over = site.students, asyncio.Event()
    watching = asyncio.create_task(watch_board(site.teacher, slug, is_over))
    opening = await all_timed(student.open_exercise(slug) for student in students)
    for length in (100, None):
        drafts = zip(students, class_programs, strict=True)
        await asyncio.gather(*(student.save_draft(program.source[:length]) for student, program in drafts))
    running = await press("run", students, class_programs)
    submitting = await press("submit", students, class_programs)
    is_over.set()
    await watching
    return Times(opening, running, submitting)


async def prepared_kruskal(site):
    slug = site.new_kruskal()
    await site.until_idle()
    return slug


def median_of(lessons, figure):
    return statistics.median(figure(times) for times in lessons)


async def real_against_all_right(stack, size, rounds):
    """Each lesson has a copy of its own, so that the board shows that lesson's programs and no earlier success."""
    site = Site(stack, size)
    await site.log_in()
    await lesson(site, await prepared_kruskal(site), programs.some(programs.WRONG + programs.RIGHT, size))
    real, all_right = [], []
    for seed in range(rounds):
        real.append(await lesson(site, await prepared_kruskal(site), real_class(size, seed)))
        all_right.append(await lesson(site, await prepared_kruskal(site), programs.some(programs.RIGHT, size)))
    print(f"{size} students open the exercise: {median_of(real, lambda times: percentile_95(times.opening)):.2f} s")
    targets = []
    for button, waits in (("Run", lambda times: times.running), ("Submit", lambda times: times.submitting)):
        slow, usual = (statistics.median(percentile_95(waits(t)) for t in lessons) for lessons in (real, all_right))
        print(f"{size} students, {button}, 95th percentile: {slow:.2f} s; all right: {usual:.2f} s")
        targets.append((f"{size} students, {button}, times an all-right class", slow / usual, "<=", 1.5))
    return targets


async def one_class(stack):
    return await real_against_all_right(stack, CLASS, rounds=5)


async def ten_classes(stack):
    return await real_against_all_right(stack, SCHOOL, rounds=5)


async def loops_first(stack, rounds=5):
    """The other 18 students of the class submit 50 ms after the endless loops were sent, or with none sent."""
    site = Site(stack, CLASS)
    await site.log_in()
    loopers, others = site.students[:ENDLESS_LOOPS], site.students[ENDLESS_LOOPS:]
    ending = [program for program in real_class(SCHOOL, seed=0) if program.ends][: len(others)]
    slug = await prepared_kruskal(site)
    await asyncio.gather(*(student.open_exercise(slug) for student in site.students))
    await press("submit", others, ending)
    behind_loops, alone = [], []
    for _ in range(rounds):
        alone.append(statistics.median(await press("submit", others, ending)))
        loops = asyncio.create_task(press("submit", loopers, programs.some(programs.ENDLESS, ENDLESS_LOOPS)))
        await asyncio.sleep(0.05)
        behind_loops.append(statistics.median(await press("submit", others, ending)))
        await loops
    behind_loops, alone = statistics.median(behind_loops), statistics.median(alone)
    print(f"median behind {ENDLESS_LOOPS} endless loops: {behind_loops:.2f} s; behind none: {alone:.2f} s")
    return [(f"median behind {ENDLESS_LOOPS} endless loops, times behind none", behind_loops / alone, "<=", 2)]


async def first_lesson(_stack, rounds=3):
    """Each round has a server that was just started, and has graded nothing."""
    first, warm, unprepared = [], [], []
    for seed in range(rounds):
        with contextlib.ExitStack() as stack:
            site = Site(stack, CLASS)
            slug = site.new_kruskal()
            await asyncio.sleep(SECONDS_BEFORE_CLASS)
            await site.log_in()
            first.append(await lesson(site, slug, real_class(CLASS, seed)))
            await site.until_idle()
            warm.append(await lesson(site, slug, real_class(CLASS, seed)))
            unprepared.append(await lesson(site, site.new_kruskal(is_assigned=False), real_class(CLASS, seed)))
    first, warm, unprepared = (median_of(lessons, lambda times: times.whole) for lessons in (first, warm, unprepared))
    print(f"opening, running and submitting: {first:.2f} s at first, {warm:.2f} s warm, {unprepared:.2f} s unprepared")
    return [("first lesson on a newly assigned exercise, times a warm one", first / warm, "<=", 1.5)]


async def whole_year(stack, rounds=9):
    sites = {count: Site(stack, CLASS, count) for count in (6, 60)}
    homes, class_pages = {count: [] for count in sites}, {count: [] for count in sites}
    for site in sites.values():
        await site.log_in()
        await site.until_idle()
    for _ in range(rounds):
        for count, site in sites.items():
            homes[count].append(max(await all_timed(student.ask("/") for student in site.students)))
            class_pages[count].append(await timed(site.teacher.ask("/classes/1")))
    targets = []
    for name, seconds in ((f"{CLASS} open their home page", homes), ("the class's page", class_pages)):
        few, many = statistics.median(seconds[6]), statistics.median(seconds[60])
        print(f"{name}: {1000 * many:.0f} ms with 60 assignments, {1000 * few:.0f} ms with 6")
        targets.append((f"{name}, 60 assignments, times 6", many / few, "<=", 3))
    return targets


async def memory(stack, rounds=15):
    site = Site(stack, SCHOOL)
    await site.log_in()
    slug, sizes = await prepared_kruskal(site), []
    for seed in range(rounds):
        await lesson(site, slug, real_class(SCHOOL, seed))
        await site.until_idle()
        sizes.append(sum(process.memory_full_info().pss for process in site.processes()) / 1e6)
    print(f"MB (PSS, all processes) after each lesson of {SCHOOL}:", *map(round, sizes))
    return [("memory at the end, times that halfway", sizes[-1] / sizes[len(sizes) // 2], "<=", 1.05)]


async def plots(stack):
    return await plot_lesson.measure(Site(stack, CLASS))


async def sitting(stack):
    return await bell.measure(Site(stack, SCHOOL))


PARTS = {
    part.__name__: part
    for part in (one_class, ten_classes, loops_first, first_lesson, whole_year, plots, sitting, memory)
}


async def measure(names):
    targets = []
    for name in names:
        started = time.perf_counter()
        with contextlib.ExitStack() as stack:
            targets += await PARTS[name](stack)
        print(f"  ({name} took {time.perf_counter() - started:.0f} s)", flush=True)
    return targets


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"among {', '.join(PARTS)}; by default, all but memory")
    names = parser.parse_args().parts or [name for name in PARTS if name != "memory"]
    if unknown := set(names) - PARTS.keys():
        parser.error(f"no such part: {', '.join(unknown)}")
    print(machine())
    return verdict(*asyncio.run(measure(names)))


if __name__ == "__main__":
    sys.exit(main())
