"""Invented users of a real server, who make the requests that the pages and their scripts make."""

import asyncio
import itertools
import json
import re
import time
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from benchmarks.kruskal import distinct
from tests.support import PASSWORD

_numbers = itertools.count()


def distinct_query(source, number):
    """The same query with a comment of its own."""
    return f"-- submission {number}\n{source}"


@dataclass
class Reply:
    status: int
    head: str
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def header(self, name):
        match = re.search(rf"^{name}: (.*)\r$", self.head, re.MULTILINE)
        return match and match[1]

    def hidden(self, name):
        return re.search(rf'name="{name}" value="([^"]*)"', self.text)[1]


class Browser:
    """One connection, kept open. It is written on bare streams, to leave the cores to the server."""

    def __init__(self, url):
        self.port = urlsplit(url).port
        self.cookies = {}
        self.reader = self.writer = None

    async def ask(self, path, fields=None, accept="text/html"):
        """Sends a GET, or a POST if there are `fields`. Any reply but a success or a redirection fails the run."""
        body = urlencode(fields or {}, doseq=True).encode()
        lines = [
            f"{'POST' if fields else 'GET'} {path} HTTP/1.1",
            "Host: localhost",
            "Cookie: " + "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            f"Accept: {accept}",
            "Accept-Language: en",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        head = await self._exchange("\r\n".join(lines).encode() + b"\r\n\r\n" + body)
        reply = Reply(int(head.split()[1]), head, b"")
        reply.body = await self.reader.readexactly(int(reply.header("Content-Length") or 0))
        self.cookies.update(re.findall(r"(?m)^Set-Cookie: (\w+)=([^;]*)", head))
        if reply.header("Connection") == "close":
            self.close()
        assert reply.status < 400, (path, reply.status, reply.text[-500:])
        return reply

    async def _exchange(self, request):
        """Returns the reply's head. If the server has closed a kept connection, a browser asks again on a new one."""
        if self.writer:
            try:
                self.writer.write(request)
                return (await self.reader.readuntil(b"\r\n\r\n")).decode()
            except (asyncio.IncompleteReadError, ConnectionError):
                self.close()
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.writer.write(request)
        return (await self.reader.readuntil(b"\r\n\r\n")).decode()

    def close(self):
        if self.writer:
            self.writer.close()
        self.reader = self.writer = None

    async def post(self, path, accept="text/html", **fields):
        return await self.ask(path, fields | {"csrf_token": self.csrf_token}, accept)

    async def log_in(self, username):
        self.csrf_token = (await self.ask("/login")).hidden("csrf_token")
        await self.post("/login", username=username, password=PASSWORD)
        await self.ask("/")
        # The first release renews the token at login. The account page carries it, there and in this checkout.
        self.csrf_token = (await self.ask("/account")).hidden("csrf_token")
        return self

    async def open_exercise(self, slug):
        self.slug = slug
        page = await self.ask(f"/exercises/{slug}")
        self.is_sql = 'data-language="sql"' in page.text
        self.editor_fields = dict(
            re.findall(r'name="(pass|editor|seen|assignment|console|console_turn)" value="([^"]*)"', page.text)
        )

    def _typed(self, code):
        return self.editor_fields | {"code": code, "turn": next(_numbers) + 1}

    async def save_draft(self, code):
        await self.ask("/drafts", self._typed(code), "application/json")

    async def send(self, action, code):
        """Presses Run or Submit, and waits as the page's script does. Returns the feedback's HTML."""
        number = next(_numbers)
        self.code = distinct_query(code, number) if self.is_sql else distinct(code, number)
        fields = self._typed(self.code) | {"action": action, "request_key": number}
        reply = await self.post(f"/exercises/{self.slug}", "application/json", **fields)
        answer = json.loads(reply.body)
        console = answer.get("console")
        while answer["pending"]:
            await asyncio.sleep(answer["pause"])
            answer = json.loads((await self.ask(answer["pending"], accept="application/json")).body)
        if console:
            await self._follow_console(console)
        return answer["result"]

    async def type_line(self, line):
        """Types a line in the console, under the code that was last sent. Returns the HTML of its answer."""
        fields = self._typed(self.code) | {"action": "line", "line": line}
        answer = json.loads((await self.post(f"/exercises/{self.slug}", "application/json", **fields)).body)
        assert "error" not in answer, answer["error"]
        return await self._follow_console(answer["console"])

    async def _follow_console(self, console):
        while console["pending"]:
            console = json.loads((await self.ask(console["pending"], accept="application/json")).body)["console"]
        assert not console["is_broken"]
        self.editor_fields |= {"console": console["id"] or "", "console_turn": console["turn"]}
        return console["exchanges"]


async def timed(awaitable):
    """Returns how many seconds it takes."""
    started = time.perf_counter()
    await awaitable
    return time.perf_counter() - started


async def all_timed(awaitables):
    """Starts them all at once, and returns the seconds that each takes."""
    return await asyncio.gather(*map(timed, awaitables))


async def logged_in(url, count):
    """Returns the browsers of the first students of a `District`."""
    return await asyncio.gather(*(Browser(url).log_in(f"s.{number}") for number in range(count)))
