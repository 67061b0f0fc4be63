"""A child can load no module and open no real file, so each part of a package that courses use is tried in one."""

import pytest

from grader.sandbox import runner
from grader.sandbox.protocol import Call, End, Limits, Program
from grader.sandbox.runtimes import Runtime

ARRAYS = """
import numpy as np, numpy.linalg as alg, numpy.random as rd
from numpy.polynomial import Polynomial
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageEnhance, ImageFilter, ImageFont, ImageOps, ImageStat
a, i = np.arange(12.0).reshape(3, 4), Image.new("RGB", (8, 8), "red")
"""
WITH_ARRAYS = """
print(a, repr(a), f"{a[0, 1]:.2f}", np.array2string(a), np.__version__, np.finfo(float), np.matrix(a))
np.median(a), np.percentile(a, 10), np.unique(a), np.cov(a), np.corrcoef(a), np.cumsum(a), np.trapezoid(a)
alg.eig(a @ a.T), alg.svd(a), alg.matrix_power(a @ a.T, 3), alg.lstsq(a, a), np.einsum("ij->i", a), np.fft.rfft(a)
np.polyfit([0, 1, 2], [0, 1, 4], 2), print(np.poly1d([1, 2]), Polynomial([1, 2]).roots(), Polynomial([1, 2]))
rd.seed(1), rd.normal(size=3), rd.choice(3), rd.shuffle(a), rd.default_rng(1).binomial(9, 0.5), rd.permutation(4)
np.vectorize(lambda x: x + 1)(a), np.apply_along_axis(sum, 0, a), np.fromfunction(lambda x, y: x + y, (2, 2))
np.savez_compressed("a", a=a), np.load("a.npz")["a"], np.savetxt("a.csv", a), np.genfromtxt("a.csv")
np.char.upper(["a"]), np.datetime64("2020-01-01") + 1, a / 0, np.testing.assert_allclose(a, a), np.meshgrid(a, a)
ImageDraw.Draw(i).text((0, 0), "é", font=ImageFont.load_default(12)), ImageDraw.floodfill(i, (0, 0), (1, 2, 3))
ImageEnhance.Contrast(i).enhance(2), ImageOps.grayscale(i), ImageChops.add(i, i), ImageStat.Stat(i).mean, print(i)
i.filter(ImageFilter.GaussianBlur(1)).rotate(9).resize((3, 3)).convert("P").convert("1"), i.getexif(), i.histogram()
[(i.save("a." + kind), Image.open("a." + kind).load()) for kind in ("png", "jpg", "gif", "bmp", "tiff", "webp", "pgm")]
i.save("b.gif", save_all=True, append_images=[i]), Image.merge("RGB", i.split()), list(i.getdata())
"""
SCIENCE = """
import datetime, io, json
import matplotlib as mpl, matplotlib.image as mpimg, matplotlib.pyplot as plt, numpy as np, pandas as pd
from matplotlib import animation, cm, colors, patches, ticker, widgets
from mpl_toolkits.mplot3d import Axes3D
a = np.arange(12.0).reshape(3, 4)
t = pd.DataFrame({"k": list("aba"), "x": [1, 2, 3], "y": [1.5, None, 2], "d": pd.date_range("2020-01-01", periods=3)})
"""
WITH_SCIENCE = """
plt.semilogy([1, 10]), plt.annotate("é", (0, 1), (1, 2), arrowprops={}), plt.axis("equal"), plt.text(0, 1, "$x_1$")
plt.errorbar([1, 2], [1, 2], 0.1), plt.stem([1, 2]), plt.step([1, 2], [1, 2]), plt.hlines(1, 0, 1), plt.axvspan(0, 1)
plt.boxplot(a), plt.violinplot(a), plt.stackplot([1, 2], [1, 2]), plt.stairs([1, 2]), plt.arrow(0, 0, 1, 1)
plt.clabel(plt.contour(a)), plt.contourf(a, cmap=cm.viridis), plt.colorbar()
plt.streamplot(*np.mgrid[:3, :4][::-1], a, a)
plt.hist2d([1, 2], [1, 2]), plt.hexbin([1, 2], [1, 2]), plt.pcolor(a)
plt.matshow(a, cmap=colors.ListedColormap(["red", "blue"])), plt.gca().add_patch(patches.Circle((0, 0), 1))
plt.axes(projection="3d").plot_surface(a, a, a), plt.gca().plot_wireframe(a, a, a), plt.gca().bar3d(0, 0, 0, 1, 1, 1)
plt.plot([datetime.date(2020, 1, 1), datetime.date(2021, 1, 1)], [1, 2]), plt.gcf().autofmt_xdate()
plt.imsave("a.png", a), plt.imshow(mpimg.imread("a.png")), plt.savefig("a.jpg", dpi=30, bbox_inches="tight")
plt.subplots(2, 2, sharex=True, layout="constrained")[1][0, 0].plot(a), plt.gcf().legend(["a"])
plt.ion(), plt.plot(a), plt.draw(), plt.pause(9), plt.ioff(), animation.FuncAnimation(plt.gcf(), print, 2)
plt.hist([[1, 2], [2, 3]], label=["a", "b"]), plt.hist([1, 2], histtype="step"), plt.legend(), plt.table([["a"]])
print(t, t.describe(), t.dtypes, t.to_html(), t.T), t.info(), t.to_dict(), t.sample(2), t.corr(numeric_only=True)
t.merge(t, on="k"), pd.concat([t, t]), t.pivot_table("x", "k"), pd.crosstab(t.k, t.x), t.melt("k"), pd.get_dummies(t.k)
t.k.str.upper(), t.d.dt.day_name(), t.x.rolling(2).mean(), t.resample("D", on="d").x.sum(), t.y.interpolate()
pd.read_json(io.StringIO(t.x.to_frame().to_json()))
t.to_csv("a.csv", encoding="cp1252"), pd.read_csv("a.csv", sep=None, engine="python")
t.groupby("k").agg({"x": ["min", "max"]}), t.groupby(pd.cut(t.x, 2)).size(), t.k.astype("category"), t.eval("x + 1")
t.plot(x="d"), t.plot.scatter("x", "y"), t.x.plot.pie(ax=plt.figure().gca()), t.hist(), t.boxplot()
"""


@pytest.mark.parametrize(
    ("runtime", "source", "uses"),
    [(Runtime.ARRAYS, ARRAYS, WITH_ARRAYS), (Runtime.SCIENCE, SCIENCE, WITH_SCIENCE)],
    ids=["arrays", "science"],
)
def test_what_courses_use_works_and_can_be_pictured(sandbox, runtime, source, uses):
    lines = uses.strip().split("\n")
    source += "".join(f"def use_{number}():\n    {line}\n" for number, line in enumerate(lines))
    calls = [Call(f"use_{number}()", draws=True, pictures=True) for number in range(len(lines))]
    outcomes = runner.run(sandbox, Program(source, runtime=runtime), Limits(), calls).cases
    for line, outcome in zip(lines, outcomes, strict=True):
        assert outcome.end is End.RETURNED, (line, outcome.error)
        assert "site-packages" not in outcome.printed, line
        assert all(drawing.png for drawing in outcome.drawings), line
        assert outcome.drawings or "plt." not in line, line
