"""Reads to its end a request that cannot be kept, so that the app can answer it with a page.

Waitress would close the connection in the middle of the upload, and a browser then shows only that it was reset.
"""

import contextlib
import copy
import errno
import io
import sys
from typing import Any

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from grader.web.security import MAX_REQUEST

# More than any view accepts. Waitress keeps a body below this size, in a temporary file if it is large.
MAX_KEPT_BODY = 16 * MAX_REQUEST


class _DroppedBody(io.RawIOBase):
    """Takes the place of Waitress's buffer and keeps nothing. Reading it raises the error that says why."""

    def __init__(self, reason: OSError) -> None:
        self._reason = reason

    def append(self, _data: bytes) -> None:
        pass

    def getfile(self) -> "_DroppedBody":
        return self

    def readinto(self, _buffer: object) -> int:
        raise self._reason


class _Parser(HTTPRequestParser):
    """Drops a body that is too large or finds no room on the disk. Browsers declare its length; chunks are left be."""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.content_length >= MAX_KEPT_BODY:  # The app refuses it by that length, and never reads it.
            self._drop_body(OSError(errno.EFBIG, "The request is too large"))
            self.adj = copy.copy(self.adj)  # The settings are shared, and the limit is lifted for this request only.
            self.adj.max_request_body_size = sys.maxsize

    def received(self, data: bytes) -> int:
        try:
            return super().received(data)
        except OSError as error:
            if self.chunked:
                raise
            self._drop_body(error)
            return super().received(data)

    def _drop_body(self, reason: OSError) -> None:
        receiver: Any = self.body_rcv
        with contextlib.suppress(OSError):  # Closing a file on a full disk tries its last write again.
            receiver.buf.close()
        receiver.buf = _DroppedBody(reason)


class Channel(HTTPChannel):
    """A connection whose requests go through our parser."""

    parser_class = _Parser
