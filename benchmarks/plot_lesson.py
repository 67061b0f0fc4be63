"""The part `plots` of `lesson.py`: a class works on a plot, while the memory of the whole server is watched.

At each step the whole class presses the same button at once, which is when the most processes are alive.
"""

import contextlib
import statistics
import threading

from benchmarks import programs, year
from benchmarks.browsers import all_timed
from benchmarks.common import percentile_95, pss_megabytes
from grader.grading.engine import Engine
from grader.sandbox import start
from grader.store.columns import now

MAX_MEGABYTES = 1000
SAMPLE_EVERY_SECONDS = 0.1


@contextlib.contextmanager
def memory_samples(server):
    """Give a list, to which a thread adds the PSS of a server and of all its processes until the block ends."""
    samples, is_over = [], threading.Event()

    def sample_until_over():
        while not is_over.wait(SAMPLE_EVERY_SECONDS):
            samples.append(pss_megabytes(server))

    sampler = threading.Thread(target=sample_until_over)
    sampler.start()
    try:
        yield samples
    finally:
        is_over.set()
        sampler.join()


async def send(student, action, source, feedback=""):
    result = await student.send(action, source)
    assert feedback in result, result


async def plot_in_console(student, line):
    assert "data:image/png" in await student.type_line(line)


def steps(exercise, line, size):
    """Return what a student does at each step, by its name. Each takes the student, and their number in the class."""
    wrong = programs.some([attempt.source for attempt in exercise.attempts if attempt.verdict == "wrong"], size)
    right = programs.some([attempt.source for attempt in exercise.attempts if attempt.verdict == "passed"], size)
    return {
        "open the exercise": lambda student, _number: student.open_exercise(exercise.slug),
        "Run a wrong program": lambda student, number: send(student, "run", wrong[number]),
        "call it in the console": lambda student, _number: student.type_line(line),
        "Submit it": lambda student, number: send(student, "submit", wrong[number], "Wrong result"),
        "Run a right program": lambda student, number: send(student, "run", right[number], "data:image/png"),
        "plot in the console": lambda student, _number: plot_in_console(student, line),
        "compute in the console": lambda student, _number: student.type_line("2 ** 10"),
        "Submit the right one": lambda student, number: send(student, "submit", right[number], "Every case passes"),
    }


async def measure(site):
    exercise = programs.bundled_of_kind("plot")[0]
    with contextlib.closing(start.start("native")) as sandbox:
        line = programs.console_line(Engine(sandbox).key(exercise, 0))
    before = pss_megabytes(site.server)
    with memory_samples(site.server) as samples:
        with site.district.store() as db:
            year.assign(db, [exercise], now())
        await site.log_in()
        await site.until_idle()
        for name, step in steps(exercise, line, site.size).items():
            waits = await all_timed(step(student, number) for number, student in enumerate(site.students))
            await site.teacher.ask(f"/classes/1/live?on=exercise:{exercise.slug}")
            figures = f"median {statistics.median(waits):.2f} s, 95th percentile {percentile_95(waits):.2f} s"
            print(f"{site.size} students {name}: {figures}", flush=True)
    print(f"MB (PSS, all processes) on {exercise.slug}: {before:.0f} before, {max(samples):.0f} at the peak")
    return [(f"peak memory of {site.size} students on a plot, in MB", max(samples), "<=", MAX_MEGABYTES)]
