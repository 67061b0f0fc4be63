"""Plays a session of the console again, then runs its last entry for what is new.

An *entry* is the program, or what was typed at `>>>`. It has the fields of `grading.console.session.Entry`.
"""

import json
import sys
from collections.abc import Callable
from typing import Any

from grader.sandbox.guest import drawings
from grader.sandbox.guest.interactive import chance
from grader.sandbox.guest.interactive.clock import Clock
from grader.sandbox.guest.interactive.drawing_watch import DrawingWatch
from grader.sandbox.guest.interactive.entries import DISPLAY, EntryCompiler
from grader.sandbox.guest.interactive.terminal import Terminal
from grader.sandbox.guest.program import LoadedProgram
from grader.sandbox.guest.unwinding import Unwinding


class Session:
    """The session that this child serves. `arguments` are those of the command `load`, with `console` among them.

    `overflow` is called when the program prints too much. `pause` is called, and does not return, when the last entry
    asks for a line that is not typed yet.
    """

    def __init__(
        self,
        program: LoadedProgram,
        arguments: dict[str, Any],
        overflow: Callable[[], object],
        pause: Callable[[], object],
    ) -> None:
        self._program = program
        self._arguments = arguments
        self._pause = pause
        settings = arguments["console"]
        self._seed: int = settings["seed"]
        *self._earlier_entries, self._last_entry = settings["entries"]
        self.source = "\n".join(entry["code"] for entry in settings["entries"])
        self.source_of_program: str = settings["entries"][0]["code"]
        self._clock = Clock(settings["started_at"], settings["room_for_readings"])
        self._has_shown_drawings: bool = settings["has_shown_drawings"]
        self._drawing_watch = DrawingWatch()
        self._compiler = EntryCompiler()
        # The lines that the running entry has still to read, last first. None ends the input.
        self._answers: list[str | None] = []
        self._running_entry: dict[str, Any] | None = None
        self.terminal = Terminal(overflow, self._next_line, arguments["limits"]["output"])

    def replay(self) -> bool:
        """Run the preamble and all entries but the last. Return whether they neither printed, asked nor failed."""
        self._clock.install()
        chance.install(self._seed)
        drawings.blank()
        self._program.load(self._arguments)
        self._program.offer_files_at_console(self.source_of_program, self._compiler.compile_module)
        self._program.seed(self._seed)
        self._program.builtins[DISPLAY] = self._display
        was_silent = True
        for entry in self._earlier_entries:
            try:
                self._run(entry)
            except MemoryError:
                raise
            except BaseException:  # It was shown when it first happened.
                was_silent = False
            was_silent = was_silent and not self.terminal.length()
            self.terminal.start_entry()
        return was_silent

    def run_last_entry(self) -> None:
        try:
            self._run(self._last_entry)
        except SystemExit as ending:
            if not isinstance(ending.code, int | None):
                print(ending.code, file=sys.stderr)

    def progress(self, *, is_waiting: bool) -> str:
        """Return what the server needs to play the last entry again, as JSON."""
        return json.dumps({"is_waiting": is_waiting, "readings": self._clock.new_readings})

    def drawn(self) -> dict[str, Any]:
        """Return the fields of the outcome of `drawings`. Its value is true if those that were shown still stand."""
        if self._drawing_watch.is_sure_of_no_change:
            return {"value": "true"}
        return {"drawings": drawings.collect(with_pictures=True)}

    def _run(self, entry: dict[str, Any]) -> None:
        code = self._compiler.compile(entry["code"], entry["stops_before"])
        self._answers = entry["answers"][::-1]
        self._clock.replay(entry["readings"])
        self._running_entry = entry
        self._go_live_if_due()
        try:
            self._program.run_at_console(code)
        finally:
            self._end_entry()

    def _go_live_if_due(self) -> None:
        if self._is_live:
            self._clock.is_live = True
            if self._has_shown_drawings:
                self._drawing_watch.start()

    def _end_entry(self) -> None:
        self._drawing_watch.stop()
        self._running_entry = None
        self._clock.is_live = False

    @property
    def _is_live(self) -> bool:
        """Whether what runs now has not run in an earlier child."""
        return self._running_entry is self._last_entry and not self._answers

    def _next_line(self) -> bytes:
        if self._running_entry is None:
            return b""
        if self._is_live:
            self._end_entry()
            self._pause()
        if not self._answers:  # The user stopped this entry here.
            raise Unwinding
        self.terminal.clear()
        answer = self._answers.pop()
        self._go_live_if_due()
        return b"" if answer is None else answer.encode("utf-8", "replace") + b"\n"

    def _display(self, value: object) -> None:
        """Show a value as Python's own prompt does."""
        if value is not None:
            print(repr(value))
            self._program.builtins["_"] = value
            drawings.show_value(value)
