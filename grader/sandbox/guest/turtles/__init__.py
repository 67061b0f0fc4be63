"""The standard library's turtle, on a canvas that records."""

from typing import Any

# A program may import these too, though `from turtle import *` leaves them out.
_UNLISTED_NAMES = ("TurtleGraphicsError", "TNavigator", "TPen")
# Python specialises code in place once it has run a few times.
_REHEARSALS = 12


def prepare() -> None:
    """Load the turtle with its screen open, and offer it to programs."""
    # The server imports the colours and the limits of this package, and needs none of these.
    from grader.sandbox.guest import drawings, fresh_start, modules
    from grader.sandbox.guest.turtles import recording, set_up, toolkit
    from grader.sandbox.guest.turtles.canvas import TurtleCanvas

    turtle = toolkit.import_turtle()
    recording.install(turtle)
    set_up.install(turtle)
    # A view has the names that `dir` lists. Helpers such as `join` and `split` must not replace a program's own.
    turtle.__dir__ = lambda: [*turtle.__all__, *_UNLISTED_NAMES]
    modules.offer("turtle")

    rehearsal = TurtleCanvas(turtle)
    rehearsal.blank()
    for _ in range(_REHEARSALS):
        _draw_something(turtle)
        rehearsal.drawings(with_pictures=False)
        rehearsal.blank()

    canvas = TurtleCanvas(turtle)
    drawings.canvases.append(canvas)
    fresh_start.keepers.append(canvas.keep)


def _draw_something(turtle: Any) -> None:
    turtle.penup()
    turtle.goto(10, 10)
    turtle.pendown()
    turtle.color("black", "red")
    turtle.begin_fill()
    turtle.forward(10)
    turtle.left(90)
    turtle.forward(10)
    turtle.right(90)
    turtle.circle(5)
    turtle.end_fill()
