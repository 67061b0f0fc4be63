"""Tells a library how far a graded program has come, if what it holds must not last from one case to the next."""

from collections.abc import Collection
from typing import Protocol


class Listener(Protocol):
    def start_top_level(self, tested_names: Collection[str]) -> None:
        """The top level is about to run. `tested_names` are those of its names that the cases use."""

    def start_case(self, *, has_new_folder: bool) -> None:
        """A case is about to run."""

    def start_top_level_again(self) -> None:
        """The running case is about to run the whole program afresh."""


listeners: list[Listener] = []
