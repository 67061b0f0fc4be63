"""How well the site answers during long work: a class's logins, login slips, similarity, and a class's data as a zip.

All the while, a monitor asks for `/healthz` and a student submits a right program, again and again. Passwords have
their real hashes. Run `python -m benchmarks.long_work`. It exits with 1 if a target is missed.
"""

import asyncio
import contextlib
import itertools
import random
import statistics
import sys

from sqlalchemy import insert, select, update

from benchmarks import programs, year
from benchmarks.browsers import Browser, logged_in, timed
from benchmarks.common import machine, verdict
from benchmarks.lesson import CLASS, SCHOOL, Site, prepared_kruskal
from grader.classroom.people import accounts
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import Submission
from tests.support import PASSWORD, exercise_files

PROGRAM_LINES = 225
# Those who submit take turns, to stay under the limit of submissions a minute.
SUBMITTERS = 10


def invented_program(chance):
    """Returns lines of varied shapes, which are never run."""

    def term():
        return chance.choice(["a", "t[i]", "len(t)", "f(a, b)", "p.x", str(chance.randrange(100))])

    shapes = ["a = {} + {} * {}", "if {} < {}: b = {}", "t.append(({}, {} - {}))", "while {} != {}: i += {}"]
    return "\n".join(chance.choice(shapes).format(term(), term(), term()) for _ in range(PROGRAM_LINES))


def add_long_programs(site):
    """Every student hands one in, and two are the same. Returns the address of the page that compares them."""
    chance = random.Random(0)
    with site.district.store() as db:
        exercise = year.publish(db, "long", exercise_files())
        assignment = year.assign(db, [exercise], now())
        student_ids = db.scalars(select(User.id).where(~User.is_teacher)).all()
        sources = [invented_program(chance) for _ in student_ids[1:]]
        rows = [
            year.submission(student_id, assignment, exercise, now(), passed=True) | {"code": source}
            for student_id, source in zip(student_ids, [sources[0], *sources], strict=True)
        ]
        db.connection().execute(insert(Submission), rows)
        db.commit()
    return f"/assignments/{assignment.id}/similar/{exercise.slug}"


async def followed(teacher, reply):
    """Follows a task to its end, as its page does, and returns the last page."""
    page = reply.header("Location")
    while b"data-every" in (reply := await teacher.ask(page)).body:
        await asyncio.sleep(1)
    return reply


async def meanwhile(site, work):
    """Returns how long `work` takes, the slowest `/healthz`, the median verdict, and the server's growth in MB."""
    monitor, health_seconds, verdict_seconds = Browser(site.district.url), [], []
    sizes = [site.server.memory_info().rss]
    task = asyncio.create_task(timed(work))

    async def watch_health():
        while not task.done():
            health_seconds.append(await timed(monitor.ask("/healthz")))
            sizes.append(site.server.memory_info().rss)
            await asyncio.sleep(0.05)

    async def submit():
        for student in itertools.cycle(site.students[:SUBMITTERS]):
            verdict_seconds.append(await timed(student.send("submit", programs.RIGHT[0].source)))
            if task.done():
                return
            await asyncio.sleep(0.4)

    await asyncio.gather(watch_health(), submit())
    return await task, max(health_seconds), statistics.median(verdict_seconds), (max(sizes) - sizes[0]) / 1e6


async def measure(stack):
    site = Site(stack, SCHOOL)
    url, similar_page = site.district.url, add_long_programs(site)
    await site.log_in()
    slug = await prepared_kruskal(site)
    for student in site.students[:SUBMITTERS]:
        await student.open_exercise(slug)
    teachers = [site.teacher, await Browser(url).log_in("invented.teacher")]
    with site.district.store.begin() as db:
        db.execute(update(User).values(password_hash=accounts.hash_password(PASSWORD)))

    async def enrol(teacher, count):
        class_page = (await teacher.post("/classes", name="Invented")).header("Location")
        listed = "INVENTED;Ana\n" * count
        preview = await teacher.post(f"{class_page}/import", action="read", text=f"Nom;Prénom\n{listed}")
        columns = {"last": ["Invented"] * count, "first": ["A"] * count, "account": [""] * count}
        reply = await teacher.post(
            f"{class_page}/import", action="enrol", source=preview.hidden("source"), keep=list(range(count)), **columns
        )
        assert (await followed(teacher, reply)).text.count("<dl>") == count

    async def two_teachers_enrol():
        await asyncio.gather(*(enrol(teacher, SCHOOL // 2) for teacher in teachers))

    async def compare():
        assert (await followed(site.teacher, await site.teacher.ask(similar_page))).text.count("in common") == 1

    async def export():
        reply = await site.teacher.ask("/classes/1/data")
        page = reply.header("Location").removesuffix("/zip")
        await followed(site.teacher, reply)
        assert (await site.teacher.ask(f"{page}/zip")).body.startswith(b"PK")

    loads = {
        "nothing": lambda: asyncio.sleep(5),
        f"{CLASS} logins at once": lambda: logged_in(url, CLASS),
        f"two teachers' slips for {SCHOOL} in all": two_teachers_enrol,
        f"similarity of {SCHOOL} programs of {PROGRAM_LINES} lines": compare,
        f"the data of {SCHOOL} students": export,
    }
    targets = []
    for name, load in loads.items():
        seconds, health, grading, growth = await meanwhile(site, load())
        print(f"{name}: {seconds:.1f} s, +{growth:.0f} MB; /healthz {1000 * health:.0f} ms at worst;", end=" ")
        print(f"a verdict {1000 * grading:.0f} ms", flush=True)
        if name != "nothing":
            targets.append((f"{name}, slowest /healthz, share of the whole time", health / seconds, "<=", 0.2))
            targets.append((f"{name}, a verdict, share of the whole time", grading / seconds, "<=", 0.2))
    return targets


def main():
    print(machine())
    with contextlib.ExitStack() as stack:
        return verdict(*asyncio.run(measure(stack)))


if __name__ == "__main__":
    sys.exit(main())
