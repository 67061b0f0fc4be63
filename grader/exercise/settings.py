"""The settings of an exercise, which are the keys of its prompt's front matter."""

import keyword
import re
from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, field_validator


class Level(StrEnum):
    """The school year that an exercise is meant for."""

    SECONDE = "seconde"
    PREMIERE = "premiere"
    TERMINALE = "terminale"
    SUPERIEUR = "superieur"


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class LimitSettings(_Strict):
    time: Annotated[float, Field(ge=1, le=10)] | None = None
    memory: Annotated[int, Field(ge=32, le=1024)] = 256
    output: Annotated[int, Field(ge=1, le=1024)] = 512
    steps: Annotated[int, Field(ge=1, le=10**9)] | None = None


class Settings(_Strict):
    order: int = 1000
    tags: tuple[str, ...] = ()
    level: Level | None = None
    difficulty: Annotated[int, Field(ge=1, le=3)] | None = None
    author: str = ""
    license: str = ""
    source: str = ""
    attempts: Annotated[int, Field(ge=1)] | None = None
    hide_preamble: bool = False
    modules: tuple[str, ...] = ()
    limits: LimitSettings = LimitSettings()
    bans: tuple[Annotated[str, Field(pattern=r"^(\.?\w+|[-+*/%&|^<>=!]{1,2})$")], ...] = ()
    requires: tuple[str, ...] = ()
    imports: tuple[str, ...] | None = None

    @field_validator("tags", "bans", "requires", "imports", "modules", mode="before")
    @classmethod
    def _split_at_commas(cls, value: object) -> object:
        """Read `for, while` as the list `[for, while]`."""
        if not isinstance(value, str):
            return value
        return [word.strip() for word in value.split(",") if word.strip()]

    @property
    def banned_syntax(self) -> set[str]:
        """The bans that are keywords or operators, rather than names."""
        return {ban for ban in self.bans if keyword.iskeyword(ban) or not re.search(r"\w", ban)}
