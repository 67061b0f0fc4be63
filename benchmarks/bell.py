"""The part `sitting` of `lesson.py`: a whole school is still typing when the bell of its sitting rings.

Nobody presses Submit. Each page asks for the clock and saves as its scripts do, while the teacher watches the room.
"""

import asyncio
import contextlib
import itertools
import json
import random
import time
from collections import Counter

from sqlalchemy import select, text

from benchmarks import faults, year
from benchmarks.browsers import Browser, all_timed
from benchmarks.common import percentile_95
from benchmarks.kruskal import distinct
from benchmarks.programs import KRUSKAL, real_class
from grader.classroom.assignments.countdown import GRACE
from grader.store.sittings import LateText, Sitting
from grader.store.work import State, Submission

MINUTES = 1
# Everybody types without a break for this long before the bell.
TYPING_SECONDS = 10
# These four are those of `draft.js`, `sitting_clock.js` and `live.js`.
SAVE_AFTER_SECONDS = 0.5
TICK_SECONDS = 0.2
CLOCK_EVERY_SECONDS = 4
ROOM_EVERY_SECONDS = 3
PATIENCE_SECONDS = 600


async def start_sitting(site, slug):
    """The teacher sets a sitting and starts it. Returns its row."""
    terms = {"title": "Invented sitting", "minutes": MINUTES, "keeps": "last", "out_of": 20}
    terms |= {"hidden_cases": "closed", "solution": "closed", "remarks": "closed", "holds_scores": "on"}
    terms |= {"action": "save", f"use:{slug}": 1, f"weight:{slug}": 1}
    # The teacher is warned that a bundled exercise gives the answer away, and goes on.
    question = await site.teacher.post("/classes/1/assign/sitting", **terms)
    await site.teacher.post("/classes/1/assign/sitting", **terms, agreed=question.hidden("agreed"))
    with site.district.store() as db:
        assignment_id = db.scalars(select(Sitting.assignment_id)).one()
    await site.until_idle()
    await site.teacher.post(f"/assignments/{assignment_id}/sitting", action="start")
    with site.district.store() as db:
        return db.get(Sitting, assignment_id)


async def join(student, sitting, slug):
    await student.post(f"/sittings/{sitting.assignment_id}", action="join", room_code=sitting.room_code)
    await student.open_exercise(slug)


async def watch_room(teacher, sitting):
    while True:
        await teacher.ask(f"/assignments/{sitting.assignment_id}/sitting")
        await asyncio.sleep(ROOM_EVERY_SECONDS)


class Page:
    """One student's editor. Like a browser, it opens one more connection when all of its own are busy."""

    def __init__(self, student, url, sitting):
        self.student, self.url = student, url
        self.idle_connections = [student]
        self.path = f"/sittings/{sitting.assignment_id}"
        self.bell_at = float("inf")

    @contextlib.contextmanager
    def connection(self):
        browser = self.idle_connections.pop() if self.idle_connections else Browser(self.url)
        browser.cookies, browser.editor_fields = self.student.cookies, self.student.editor_fields
        yield browser
        self.idle_connections.append(browser)

    def seconds_left(self):
        return self.bell_at - time.monotonic()

    async def follow_clock(self, first_wait):
        """Asks until the time is over, then opens the page that says what was handed in."""
        await asyncio.sleep(first_wait)
        while True:
            with self.connection() as browser:
                clock = json.loads((await browser.ask(f"{self.path}/clock", accept="application/json")).body)
            self.bell_at = min(self.bell_at, time.monotonic() + clock["seconds"])
            if clock["standing"] == "ended":
                break
            await asyncio.sleep(CLOCK_EVERY_SECONDS)
        with self.connection() as browser:
            await browser.ask(self.path)

    async def save(self, code):
        with self.connection() as browser:
            await browser.save_draft(code)

    async def save_as_it_is_typed(self, code):
        for length in itertools.count(100):
            await asyncio.sleep(SAVE_AFTER_SECONDS)
            if self.seconds_left() <= 0:
                return
            await self.save(code[:length])

    async def type_until_the_bell(self, code):
        """Only the save that the bell sets off has the whole text."""
        while self.seconds_left() > TYPING_SECONDS:
            await asyncio.sleep(TICK_SECONDS)
        typing = asyncio.create_task(self.save_as_it_is_typed(code))
        while self.seconds_left() > 0:
            await asyncio.sleep(TICK_SECONDS)
        await self.save(code)
        await typing


def submissions_in(site, sitting, *columns):
    with site.district.store() as db:
        return db.execute(select(*columns).filter_by(assignment_id=sitting.assignment_id)).all()


async def until_graded(site, sitting):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            states = [state for (state,) in submissions_in(site, sitting, Submission.state)]
            if states and State.PENDING not in states:
                return
            await asyncio.sleep(0.5)


def faults_in(site, sitting, verdicts_by_code):
    """Returns how many papers are not as they must be, by the name of each fault."""
    rows = submissions_in(site, sitting, Submission.id, Submission.user_id, Submission.code, Submission.verdict)
    with site.district.store() as db:
        writes = Counter(db.scalars(text("SELECT id FROM written")))
        late_count = len(db.scalars(select(LateText.id)).all())
    return {
        "last texts that were not handed in": len(verdicts_by_code.keys() - {row.code for row in rows}),
        "texts that came after the grace": late_count,
        "papers handed in twice": len(rows) - len({row.user_id for row in rows}),
        "papers not graded exactly once": sum(writes[row.id] != 1 for row in rows),
        "wrong verdicts": sum(row.verdict != verdicts_by_code.get(row.code) for row in rows),
    }


async def measure(site):
    with site.district.store.begin() as db:
        faults.count_writes_of_results(db)
    await site.log_in()
    with site.district.store() as db:
        slug = year.publish(db, "kruskal", KRUSKAL.files).slug
        db.commit()
    sitting = await start_sitting(site, slug)
    watching = asyncio.create_task(watch_room(site.teacher, sitting))
    joining = await all_timed(join(student, sitting, slug) for student in site.students)
    print(
        f"{site.size} students type the room code and get the subject, 95th percentile: {percentile_95(joining):.1f} s"
    )

    programs = real_class(site.size, seed=0)
    verdicts_by_code = {distinct(program.source, number): program.verdict for number, program in enumerate(programs)}
    pages = [Page(student, site.district.url, sitting) for student in site.students]
    chance = random.Random(0)
    await asyncio.gather(
        *(page.follow_clock(chance.uniform(0, CLOCK_EVERY_SECONDS)) for page in pages),
        *(page.type_until_the_bell(code) for page, code in zip(pages, verdicts_by_code, strict=True)),
    )
    await until_graded(site, sitting)
    seconds = time.monotonic() - min(page.bell_at for page in pages)
    watching.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await watching
    await site.until_idle()
    count = len(submissions_in(site, sitting, Submission.id))
    print(f"{count} drafts are handed in at one bell, and the last is graded {seconds:.0f} s after it")
    last_arrival = max(received_at for (received_at,) in submissions_in(site, sitting, Submission.received_at))
    delay = (last_arrival - sitting.ends_at).total_seconds()
    print(f"the last save arrives {delay:.1f} s after the bell, for a grace of {GRACE.total_seconds():.0f} s")
    found = faults_in(site, sitting, verdicts_by_code)
    return [(f"at the bell, {name}", number, "<=", 0) for name, number in found.items()]
