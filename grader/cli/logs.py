"""The log of a server or a worker. It never holds students' code, a password or a one-time link."""

import logging
import re
import traceback
from typing import Any


class _Discreet(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        """Where and of which type, without the message: that may quote the data."""
        error = ei[1]
        return "".join(traceback.format_tb(error.__traceback__)) + f"{type(error).__module__}.{type(error).__name__}"

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None
        return re.sub(r"(/welcome/|://[^/@\s:]*:)[^/@\s]+", r"\1…", super().format(record))


def start() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
