"""What a fresh Python does for one program, for `runtimes.py`: import the library, run the cases, read what they made.

It is run as a script, in a folder that holds the exercise's files, the `program`, and the cases in `cases.pickle`.
It imports as little as it can, confines nothing and compares nothing. Its last line is the seconds not to count.
"""

import io
import pickle
import sys
import time


def read(name):
    try:
        with open(name, encoding="utf-8") as file:  # noqa: PTH123  pathlib would add to its time.
            return file.read()
    except FileNotFoundError:
        return ""


class Python:
    """A program whose cases return values. Arrays, images and tables are read down to their cells."""

    uncounted_seconds = 0

    def load(self, source):
        self.scope = {"__name__": "program", "run_program": lambda: exec(source, {"__name__": "__main__"})}
        exec(read("preamble.py"), self.scope)
        exec(source, self.scope)

    def run(self, statements, expression, given):
        scope = self.scope | given
        exec(statements, scope)
        value = eval(expression, scope)
        if hasattr(value, "to_numpy"):
            return value.to_numpy().tolist()
        return value.tobytes() if hasattr(value, "tobytes") else value


class Turtle(Python):
    """The standard library's turtle, on the canvas that records."""

    def load(self, source):
        # The canvas imports the policy for one name. A plain Python would not, so that is not counted.
        started = time.perf_counter()
        import grader.sandbox.guest.policy  # noqa: F401

        self.uncounted_seconds = time.perf_counter() - started
        from grader.sandbox.guest.turtles import recording, set_up, toolkit
        from grader.sandbox.guest.turtles.canvas import TurtleCanvas

        turtle = toolkit.import_turtle()
        recording.install(turtle)
        set_up.install(turtle)
        self.canvas = TurtleCanvas(turtle)
        super().load(source)

    def run(self, *case):
        self.canvas.blank()
        return super().run(*case), self.canvas.drawings(with_pictures=False)


class Plot(Python):
    """matplotlib with no screen."""

    def run(self, *case):
        from matplotlib import pyplot

        pyplot.close("all")
        value = super().run(*case)
        self.figures = [pyplot.figure(number) for number in pyplot.get_fignums()]
        return value, [self.data_of(axes) for figure in self.figures for axes in figure.axes]

    def data_of(self, axes):
        return [
            [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()],
            [line.get_xydata().tolist() for line in axes.lines],
            [points.get_offsets().tolist() for points in axes.collections],
            [bar.get_patch_transform().get_matrix().tolist() for bar in axes.patches],
            [image.get_array().tolist() for image in axes.images],
        ]

    def save_pictures(self):
        assert self.figures
        for figure in self.figures:
            figure.savefig(io.BytesIO(), format="png")


class Query:
    """An answer in SQL, which each case runs on a new database."""

    uncounted_seconds = 0

    def load(self, source):
        self.source, self.tables = source, read("database.sql")

    def run(self, _statements, expression, given):
        return eval(expression, {"run_query": self.run_query} | given)

    def run_query(self, setup=""):
        import sqlite3

        database = sqlite3.connect(":memory:")
        database.executescript(f"{self.tables};\n{setup}")
        try:
            cursor = database.execute(self.source)
        except sqlite3.ProgrammingError:  # It has several statements.
            cursor = database.executescript(self.source)
        if cursor.description:
            return cursor.fetchall()
        names = database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        return [database.execute(f'SELECT * FROM "{name}"').fetchall() for (name,) in names]


def main(kind, work):
    """`work` is `verdict`, for every case, or `picture`, for the shown ones and the last one's picture."""
    program = {"turtle": Turtle, "plot": Plot, "SQL": Query}.get(kind, Python)()
    sys.path.insert(0, "")
    program.load(read("program"))
    with open("cases.pickle", "rb") as file:  # noqa: PTH123
        cases = pickle.load(file)
    for is_shown, typed, *case in cases:
        if is_shown or work == "verdict":
            sys.stdin = io.StringIO(typed)
            program.run(*case)
    if work == "picture":
        program.save_pictures()
    print(f"\n{program.uncounted_seconds}")


if __name__ == "__main__":
    main(*sys.argv[1:])
