"""Cuts a long list into pages."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar
from urllib.parse import urlencode

from flask import request

from grader.web.forms import id_argument

PAGE_SIZE = 40

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Page(Generic[_Item]):
    """One page of a list. Pages are numbered from 1."""

    rows: Sequence[_Item]
    number: int
    page_count: int
    total: int

    @property
    def rows_before(self) -> int:
        return (self.number - 1) * PAGE_SIZE

    def address(self, number: int) -> str:
        return "?" + urlencode(request.args.to_dict() | {"page": number})


def page_of(rows: Sequence[_Item]) -> Page[_Item]:
    """Return the page that the address asks for, or the nearest one."""
    page_count = max(math.ceil(len(rows) / PAGE_SIZE), 1)
    number = min(id_argument("page") or 1, page_count)
    return Page(rows[(number - 1) * PAGE_SIZE : number * PAGE_SIZE], number, page_count, len(rows))
