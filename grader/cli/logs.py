"""The log of a server or a worker. It never holds students' code, a password or a one-time link."""

import logging
import re
import traceback
from typing import Any

_TOKEN_IN_LINK = re.compile(r"(?P<before>/welcome/)[^/@\s]+")
_PASSWORD_IN_ADDRESS = re.compile(r"(?P<before>://[^/@\s:]*:)[^/@\s]+")


class _DiscreetFormatter(logging.Formatter):
    """Formats a record without the parts that may be private."""

    def formatException(self, ei: Any) -> str:
        """Return the traceback and the error's type. The error's message is left out, since it may quote the data."""
        _, error, error_traceback = ei
        error_type = type(error)
        return "".join(traceback.format_tb(error_traceback)) + f"{error_type.__module__}.{error_type.__name__}"

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another formatter may have cached the whole error there.
        line = super().format(record)
        for secret in (_TOKEN_IN_LINK, _PASSWORD_IN_ADDRESS):
            line = secret.sub(r"\g<before>…", line)
        return line


def start() -> None:
    """Send warnings and errors to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(_DiscreetFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever a request waits for a thread.
