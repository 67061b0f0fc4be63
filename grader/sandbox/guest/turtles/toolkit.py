"""What `turtle.py` imports in place of `tkinter`: a window that never opens, and in which no event ever happens."""

import builtins
import importlib
import re
import sys
import types
from typing import Any

from grader.sandbox.guest.turtles import colours

# The turtle's window takes half of this width and three quarters of this height, unless `setup` says otherwise.
_SCREEN_WIDTH = 1600
_SCREEN_HEIGHT = 800
# The methods of Tk's widgets that the turtle or a lesson calls, and that have nothing to do here.
_IDLE_METHODS = (
    "after after_idle attributes bind blank call columnconfigure destroy focus_force grid grid_forget mainloop pack "
    "protocol resizable rowconfigure set tag_bind tag_unbind title unbind update update_idletasks wm_attributes "
    "wm_protocol xview xview_moveto yview yview_moveto"
).split()

# What the program has set: the window's `width` and `height`, and the canvas's background `bg`.
settings: dict[str, Any] = {"width": 1, "height": 1, "bg": "white"}


class TclError(Exception):
    """Tk refuses a value."""


def colour_code(colour: object) -> str:
    """Return a colour as `#rrggbb`, or raise as Tk does."""
    code = colours.code_of(str(colour))
    if code is None:
        raise TclError(f'unknown color name "{colour}"')
    return code


class Widget:
    """The window, or any part of it."""

    def __init__(self, master: object = None, **options: object) -> None:
        self.tk = self

    def winfo_toplevel(self) -> "Widget":
        return self

    def winfo_screenwidth(self) -> int:
        return _SCREEN_WIDTH

    def winfo_screenheight(self) -> int:
        return _SCREEN_HEIGHT

    def winfo_width(self) -> Any:
        return settings["width"]

    def winfo_height(self) -> Any:
        return settings["height"]

    def winfo_rgb(self, colour: str) -> tuple[int, ...]:
        return tuple(channel * 257 for channel in bytes.fromhex(colour_code(colour)[1:]))

    def geometry(self, geometry: str) -> None:
        size = re.match(r"(\d+)x(\d+)", geometry)
        if not size:
            raise TclError(f'bad geometry specifier "{geometry}"')
        settings.update(width=int(size[1]), height=int(size[2]))

    def configure(self, bg: str | None = None, **options: object) -> None:
        if bg is not None:
            colour_code(bg)
            settings["bg"] = bg

    config = configure

    def cget(self, option: str) -> Any:
        return settings[option]

    __getitem__ = cget


def _do_nothing(*arguments: object, **options: object) -> None:
    pass


for _name in _IDLE_METHODS:
    setattr(Widget, _name, _do_nothing)


def _ask_string(title: str, prompt: str, **options: object) -> str:
    return builtins.input(f"{prompt} ")


def _ask_float(
    title: str,
    prompt: str,
    initialvalue: float | None = None,
    minvalue: float | None = None,
    maxvalue: float | None = None,
    **options: object,
) -> float | None:
    """Ask until the answer is a number within the bounds, as Tk's dialog does. An empty line keeps the default."""
    while answer := _ask_string(title, prompt).strip():
        try:
            number = float(answer)
        except ValueError:
            continue
        if (minvalue is None or number >= minvalue) and (maxvalue is None or number <= maxvalue):
            return number
    return None if initialvalue is None else float(initialvalue)


def import_turtle() -> Any:
    """Import the standard library's turtle. No other module gets this `tkinter`."""
    tkinter = types.ModuleType("tkinter")
    members = vars(tkinter)
    for name in ("Tk", "Frame", "Canvas", "Scrollbar", "PhotoImage"):
        members[name] = type(name, (Widget,), {})
    members.update(TclError=TclError, ROUND="round", SUNKEN="sunken", HORIZONTAL="horizontal")
    members["simpledialog"] = types.SimpleNamespace(askstring=_ask_string, askfloat=_ask_float)
    sys.modules["tkinter"] = tkinter
    try:
        return importlib.import_module("turtle")
    finally:
        del sys.modules["tkinter"]
