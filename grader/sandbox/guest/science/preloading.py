"""Loads the scientific packages of a runtime, with all that they would import on first use."""

import contextlib
import fnmatch
import importlib
import os
import pkgutil
import sys
import tempfile
import threading
import warnings
from collections.abc import Iterator, Set

from grader.sandbox.guest import modules

# The parts that need a screen, a compiler, a network or another package, or that serve the packages' own tests.
_NOT_LOADED = [
    "*.tests", "*.conftest", "*.__main__", "*._pyinstaller", "*._examples",
    "numpy.core", "numpy.ctypeslib", "numpy.distutils", "numpy.f2py", "numpy.matlib", "numpy.*typing",
    "PIL.ImageGrab", "PIL.ImageQt", "PIL.ImageTk", "PIL.ImageWin", "PIL._*tk*", "PIL.report",
    "contourpy.util", "matplotlib.backends.*", "matplotlib.sphinxext", "matplotlib.testing",
    "pandas.util._test_decorators", "pandas.*numba*",
    "pandas.io.clipboard", "pandas.io.formats.style*",
]  # fmt: skip
_BACKENDS = ("matplotlib.backends.backend_agg", "matplotlib.backends.backend_pdf", "matplotlib.backends.backend_svg")


def prepare(packages: Set[str]) -> None:
    """Load those of numpy, Pillow, matplotlib and pandas that are in `packages`, and offer them to programs."""
    with _settings_for_loading(), warnings.catch_warnings(action="ignore"):
        from grader.sandbox.guest.science import arrays, images

        _load_whole("numpy", "PIL")
        arrays.prepare()
        images.prepare()
        offered = ["numpy", "PIL"]
        if "matplotlib" in packages:
            from grader.sandbox.guest.science import plots, spare_axes, tables

            _load_whole("matplotlib", *_BACKENDS, "contourpy", "mpl_toolkits.mplot3d", "pylab", "pandas")
            plots.prepare()
            tables.prepare()
            offered += ["matplotlib", "mpl_toolkits", "pylab", "pandas"]
        from grader.sandbox.guest.science import warming

        warming.use_libraries(packages)
        if "matplotlib" in packages:
            spare_axes.prepare()
        modules.offer_packages(offered)
    vars(warnings)["formatwarning"] = _warning_without_path


@contextlib.contextmanager
def _settings_for_loading() -> Iterator[None]:
    """Set what the libraries read as they load: one thread, no screen, and no font or setting of this machine."""
    with tempfile.TemporaryDirectory() as empty_folder:
        variables = {
            "OPENBLAS_NUM_THREADS": "1",
            "MPLBACKEND": "agg",
            "MPLCONFIGDIR": empty_folder,
            "MPL_IGNORE_SYSTEM_FONTS": "1",
        }
        os.environ.update(variables)
        yield
        for name in variables:
            del os.environ[name]
    for thread in threading.enumerate():  # matplotlib starts a timer, and a fork server must have a single thread.
        if thread is not threading.current_thread():
            thread.join()


def _load_whole(*names: str) -> None:
    """Import packages with all their modules, since a child can load none."""
    for name in names:
        package = importlib.import_module(name)
        for part in pkgutil.iter_modules(getattr(package, "__path__", []), prefix=name + "."):
            is_wanted = part.name in sys.modules or not any(
                fnmatch.fnmatchcase(part.name, pattern) for pattern in _NOT_LOADED
            )
            if is_wanted:
                with contextlib.suppress(ImportError):  # It needs a package that is not installed.
                    _load_whole(part.name)


def _warning_without_path(message: object, category: type, *_place: object, **_line: object) -> str:
    return f"{category.__name__}: {message}\n"
