"""Uses the libraries once before any child exists, so that they load and cache what they need on first use."""

import contextlib
import io
from collections.abc import Set

from grader.sandbox.guest import drawings, files

# These programs mean nothing. They use what most programs use, and a fork server rehearses them.
ARRAYS = """
import numpy as np
from PIL import Image

def work(n):
    table = np.array([[row * n + column for column in range(n)] for row in range(n)]) / 2
    image = Image.new("RGB", (n, n))
    image.putpixel((0, 0), image.copy().getpixel((1, 1)))
    return (table.T @ table + np.zeros((n, n)))[1:, :].mean(axis=0), np.where(table > 1, 1, 0).sum(), image
"""
PLOTS = """
import matplotlib.pyplot as plt
import numpy as np

def work(n):
    x = np.linspace(0, 1, n)
    plt.plot(x, [value**2 for value in x], "r-o", label="a")
    plt.scatter(x, np.sin(x))
    plt.bar(["a", "b"], [1, 2])
    plt.title("a")
    plt.xlabel("x")
    plt.ylabel("y")
    plt.grid()
    plt.legend()
    plt.show()
"""
_RARER_ARRAYS = """
from PIL import ImageDraw
ImageDraw.Draw(Image.new("L", (9, 9))).text((0, 0), "a")
np.linalg.inv(np.eye(200) @ np.eye(200))  # OpenBLAS takes its buffer here, and cannot do without.
str(np.ma.masked_invalid([1.5]))
"""
_RARER_PLOTS = r"""
import pandas as pd
table = pd.DataFrame({"a": ["x", "y"], "b": [1.5, 2], "c": pd.to_datetime(["2000-01-01", "2000-01-02"])})
table.to_csv("a.csv")
str(pd.read_csv("a.csv").groupby("a")["b"].describe())
table.plot(x="c", y="b", title=r"$\frac{\alpha}{x^2} \sqrt{2} \sum$")
for suffix in ("png", "svg", "pdf"):
    plt.savefig("a." + suffix)
plt.show()
"""


def use_libraries(packages: Set[str]) -> None:
    has_plots = "matplotlib" in packages
    sources = [ARRAYS + _RARER_ARRAYS, PLOTS + _RARER_PLOTS] if has_plots else [ARRAYS + _RARER_ARRAYS]
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        files.Files({})
        for source in sources:
            exec(source + "work(4)", {})
            drawings.collect(with_pictures=True)
            drawings.blank()
    files.restore_real_functions()
