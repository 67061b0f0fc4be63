"""Whole classes submit Kruskal at once to `grader serve` on SQLite, with the requests that the page's script makes.

Run `python -m benchmarks.burst [--memory]`. The clients share the server's cores. It exits with 1 at a missed target.
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil

from benchmarks.common import cpu_seconds, machine, verdict
from benchmarks.kruskal import PROGRAM, cases_of, distinct, plain_exec
from grader.grading.answer_key import VARIANTS
from grader.grading.engine import Engine
from grader.sandbox import start
from tests.district import District
from tests.support import PASSWORD, bundled

KRUSKAL = bundled("kruskal")
RIGHT, ENDLESS = KRUSKAL.read(PROGRAM), "def labyrinthe(h, l):\n    while True:\n        pass\n"
CLASS, SCHOOL, ROUNDS = 35, 350, 8
numbers, cases = itertools.count(), []


class Student:
    """A browser's connection, kept open. Written on bare streams, to leave the cores to the server."""

    cookie = ""

    async def ask(self, path, **fields):
        body = urlencode(fields).encode()
        head = f"{'POST' if fields else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {self.cookie}\r\n"
        head += "Accept: application/json\r\nAccept-Language: en\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        self.writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        answer = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        self.cookie = next(iter(re.findall(r"Set-Cookie: (grader=[^;]*)", answer)), self.cookie)
        return (await self.reader.readexactly(int(re.search(r"Content-Length: (\d+)", answer)[1]))).decode()

    async def token(self):
        return re.search(r'name="csrf_token" value="([^"]*)"', await self.ask("/login"))[1]

    async def log_in(self, url, number):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
        await self.ask("/login", username=f"s.{number}", password=PASSWORD, csrf_token=await self.token())
        self.csrf = await self.token()
        return self

    async def submit(self, code, wanted):
        """Seconds until the verdict."""
        started, code = time.perf_counter(), distinct(code, next(numbers))
        answer = json.loads(await self.ask("/exercises/kruskal", code=code, action="submit", csrf_token=self.csrf))
        while answer["pending"]:
            await asyncio.sleep(answer["pause"])
            answer = json.loads(await self.ask(answer["pending"]))
        assert wanted in answer["result"]
        return time.perf_counter() - started


async def burst(students, endless=0):
    """The endless loops are sent first. Returns the others' times."""
    loops = [asyncio.create_task(each.submit(ENDLESS, "Too slow")) for each in students[:endless]]
    await asyncio.sleep(0.05 * bool(endless))
    times = await asyncio.gather(*(each.submit(RIGHT, "Every case passes") for each in students[endless:]))
    await asyncio.gather(*loops)
    await asyncio.sleep(0.3)
    return times


def plain(number):
    return plain_exec(KRUSKAL.preamble, cases[number % VARIANTS], distinct(RIGHT, number))


def family(web):
    return [psutil.Process(web.process.pid), *psutil.Process(web.process.pid).children(recursive=True)]


def cpu(web):
    server, *others = family(web)
    return cpu_seconds(server), sum(map(cpu_seconds, others))


async def latency(students, pool, web):
    floor, alone, delayed, many, costs = [], [], [], [], []
    for turn in range(ROUNDS):
        some = students[turn * CLASS :][:CLASS]
        started = time.perf_counter()
        assert all(pool.map(plain, range(CLASS)))
        floor.append(time.perf_counter() - started)
        alone.append(await burst(some))
        delayed.append(statistics.median(await burst(some, endless=3)) - statistics.median(alone[-1]))
        if turn % 2:
            before = cpu(web)
            many.append(max(await burst(students)))
            costs.append([1000 * (after - start) / SCHOOL for after, start in zip(cpu(web), before, strict=True)])
    floor, few, many = statistics.median(floor), statistics.median(map(max, alone)), statistics.median(many)
    print(f"plain exec, {CLASS}: {floor:.3f} s; last verdict of {CLASS}: {few:.3f} s; of {SCHOOL}: {many:.2f} s")
    print(
        "CPU a submission: {:.1f} ms in the server, {:.1f} ms in the sandbox".format(
            *map(statistics.median, zip(*costs, strict=True))
        )
    )
    return [
        (f"{CLASS} at once, times plain exec", few / floor, "<=", 4),
        (f"cost a submission with {SCHOOL}, times that with {CLASS}", many / SCHOOL / (few / CLASS), "<=", 1.2),
        ("seconds that three endless loops add to the median", statistics.median(delayed), "<=", 1),
    ]


async def memory(students, web):
    sizes = []
    for _ in range(-(-10_000 // SCHOOL)):
        await burst(students)
        sizes.append(sum(each.memory_full_info().pss for each in family(web)) / 1e6)
    print(f"MB (PSS, all processes) after each {SCHOOL}:", *map(round, sizes))
    return [("memory at the end, times that halfway", sizes[-1] / sizes[len(sizes) // 2], "<=", 1.03)]


async def measure(options, pool):
    with tempfile.TemporaryDirectory() as folder, District(Path(folder), SCHOOL) as district:
        web = district.start_web()
        students = [await Student().log_in(district.url, number) for number in range(SCHOOL)]
        await burst(students[-2 * CLASS :])
        return await (memory(students, web) if options.memory else latency(students, pool, web))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memory", action="store_true", help="watch memory over 10,000 submissions instead")
    options = parser.parse_args()
    with contextlib.closing(start.start()) as sandbox:
        cases.extend(cases_of(Engine(sandbox).key(KRUSKAL, variant)) for variant in range(VARIANTS))
    print(machine())
    with ProcessPoolExecutor(start.cores(), initializer=cases.extend, initargs=[cases[:]]) as pool:
        assert all(pool.map(plain, range(CLASS)))
        return verdict(*asyncio.run(measure(options, pool)))


if __name__ == "__main__":
    sys.exit(main())
