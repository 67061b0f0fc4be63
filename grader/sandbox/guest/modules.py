"""The standard modules that a program may import. They are loaded before confinement, and seen through a view."""

import contextlib
import encodings
import functools
import importlib.util
import pkgutil
import sys
import types
from collections.abc import Callable, Collection, Iterator
from typing import Any

from grader.sandbox.guest.forbidden import Forbidden

# The modules on offer.
SCHOOL = (
    "__future__ abc array base64 binascii bisect calendar cmath codecs collections collections.abc colorsys contextlib "
    "copy csv dataclasses datetime decimal difflib doctest enum errno fnmatch fractions functools glob graphlib "
    "hashlib heapq html io ipaddress itertools json keyword logging math numbers operator os os.path pathlib pprint "
    "queue random re shutil statistics string struct sys tempfile textwrap threading time timeit typing unicodedata "
    "unittest warnings"
).split()  # fmt: skip

# What the modules above and the compiler import on first use.
_LAZY = "_strptime argparse linecache locale".split()
_LAZY_IN_LATER_VERSIONS = ("_ast_unparse", "_colorize", "_pylong", "_sha2", "_suggestions", "annotationlib")

# Of these modules, a program sees only the listed names.
_ONLY_NAMES = {
    "sys": "argv byteorder exit float_info get_int_max_str_digits getdefaultencoding getrecursionlimit getsizeof "
    "int_info intern maxsize maxunicode path platform set_int_max_str_digits setrecursionlimit version version_info",
    "doctest": "ELLIPSIS IGNORE_EXCEPTION_DETAIL NORMALIZE_WHITESPACE run_docstring_examples testmod",
    "io": "BufferedIOBase BufferedRandom BufferedReader BufferedWriter BytesIO DEFAULT_BUFFER_SIZE IOBase RawIOBase "
    "SEEK_CUR SEEK_END SEEK_SET StringIO TextIOBase TextIOWrapper UnsupportedOperation open",
    "logging": "CRITICAL DEBUG ERROR FileHandler Filter Formatter Handler INFO Logger NOTSET NullHandler StreamHandler "
    "WARN WARNING basicConfig critical debug disable error exception getLevelName getLogger info log warning",
    "os": "F_OK PathLike R_OK SEEK_CUR SEEK_END SEEK_SET W_OK access chdir curdir devnull environ error extsep fspath "
    "getcwd getenv linesep listdir makedirs mkdir name pardir path pathsep remove removedirs rename replace rmdir "
    "scandir sep stat strerror unlink urandom walk",
    "shutil": "Error SameFileError copy copy2 copyfile copyfileobj copytree get_terminal_size move rmtree",
    "threading": "Lock RLock",
    "timeit": "default_timer repeat timeit",
    "unittest": "TestCase expectedFailure main skip skipIf skipUnless",
    "warnings": "filterwarnings resetwarnings simplefilter warn",
}
# No view has these, which read any attribute, evaluate a string, or write this process's replies.
_WITHHELD_NAMES = {
    "json": {"JSONEncoder"},
    "string": {"Formatter"},
    "typing": {"ForwardRef", "evaluate_forward_ref", "get_type_hints"},
}
_STANDARD_STREAMS = ("stdin", "stdout", "stderr")

# The modules on offer in this process: the school's, and those that its runtime adds.
offered = set(SCHOOL)
# What seeds the random numbers of a runtime's libraries, before each case.
seeders: list[Callable[[int], object]] = []

# The modules behind the views. Imported tests may put others under the same names in `sys.modules`.
real: dict[str, types.ModuleType] = {}
views: dict[str, types.ModuleType] = {}


def preload() -> None:
    """Import every module that a program may come to need, while files can still be opened."""
    for name in SCHOOL:
        real[name] = importlib.import_module(name)
    for name in _LAZY:
        importlib.import_module(name)
    for name in _LAZY_IN_LATER_VERSIONS:
        if importlib.util.find_spec(name):
            importlib.import_module(name)
    for codec in pkgutil.iter_modules(encodings.__path__):
        with contextlib.suppress(ImportError):  # Some exist on Windows alone.
            importlib.import_module(f"encodings.{codec.name}")
    for name in ("posixpath", "ntpath"):  # A `pathlib.Path` has one of them as an attribute.
        _hide_imported_modules(importlib.import_module(name))


def offer(name: str) -> types.ModuleType:
    """Import a module that only some runtimes have, and let programs import it."""
    real[name] = importlib.import_module(name)
    offered.add(name)
    return real[name]


def offer_packages(packages: Collection[str]) -> None:
    """Let programs import these packages, with those of their public modules that are loaded."""
    names = [name for name in sys.modules if name.partition(".")[0] in packages and "._" not in name]
    for name in names:
        offer(name)
        views[name] = types.ModuleType(name, real[name].__doc__)
    views_by_module = {id(real[name]): views[name] for name in names}
    for name in names:
        members = vars(views[name])
        for member, value in vars(real[name]).items():
            if isinstance(value, types.ModuleType):
                if id(value) in views_by_module:
                    members[member] = views_by_module[id(value)]
            elif not member.startswith("_") or member == "__version__":
                members[member] = value
        if exported := vars(real[name]).get("__all__"):
            members["__all__"] = [member for member in exported if member in members]
        members["__getattr__"] = functools.partial(_computed_member, name)


def _computed_member(module_name: str, member: str) -> Any:
    """Return a name that a package only computes when asked, or raise the package's own error about it."""
    is_module = isinstance(vars(real[module_name]).get(member), types.ModuleType)
    if not member.startswith("_") and not is_module:
        with contextlib.suppress(AttributeError, ImportError):
            value = getattr(real[module_name], member)
            if not isinstance(value, types.ModuleType):
                return value
    message = f"module {module_name!r} has no attribute {member!r}"
    raise AttributeError(message, name=member, obj=views[module_name])


def _hide_imported_modules(module: types.ModuleType) -> None:
    """Make the modules that `module` imports, such as `sys`, unreadable as its attributes. Its own code sees them."""
    hidden = {name: property() for name, value in vars(module).items() if isinstance(value, types.ModuleType)}
    module.__class__ = type("module", (types.ModuleType,), hidden)


class _ViewOfSys(types.ModuleType):
    """A program's `sys`. Its standard streams are the real ones, so that replacing `sys.stdout` redirects `print`."""


def _real_attribute_of_sys(name: str) -> property:
    return property(lambda _: getattr(sys, name), lambda _, stream: setattr(sys, name, stream))


for _name in _STANDARD_STREAMS:
    setattr(_ViewOfSys, _name, _real_attribute_of_sys(_name))
_ViewOfSys.__name__ = "module"


def view(name: str) -> types.ModuleType:
    """Return what a program gets for a module: a copy with its public names, less the modules that it imports."""
    loaded = sys.modules.get(name)
    if loaded and loaded.__spec__ is None and loaded is not real.get(name):  # The exercise's own comes first.
        real[name] = loaded
    elif name in views:
        return views[name]
    module = real[name]
    copy = (_ViewOfSys if name == "sys" else types.ModuleType)(name, module.__doc__)
    views[name] = copy
    members = vars(copy)
    for member in _public_names(name, module):
        value = vars(module)[member] if member in vars(module) else getattr(module, member)
        if f"{name}.{member}" in offered:  # A submodule that is on offer, such as `collections.abc`.
            members[member] = view(f"{name}.{member}")
        elif member not in _WITHHELD_NAMES.get(name, ()) and not isinstance(value, types.ModuleType):
            members[member] = value
    if name in _ONLY_NAMES or name in _WITHHELD_NAMES:
        members["__getattr__"] = functools.partial(_refuse_withheld, name)
    if name == "sys":
        members["path"] = []  # A program may add to it, to no effect.
        members["__all__"] = [*_public_names(name, module), *_STANDARD_STREAMS]
        members["__stdin__"], members["__stdout__"], members["__stderr__"] = sys.stdin, sys.stdout, sys.stderr
    if name == "contextlib":
        members["redirect_stdout"] = functools.partial(_redirecting, "stdout")
        members["redirect_stderr"] = functools.partial(_redirecting, "stderr")
    if name == "unittest":
        # A student who runs their own tests should not have the program end there.
        members["main"] = functools.partial(module.main, exit=False)
    return copy


@contextlib.contextmanager
def _redirecting(stream_name: str, target: Any) -> Iterator[Any]:
    """Do as `contextlib.redirect_stdout` or `redirect_stderr`, whose own classes could read any attribute of `sys`."""
    with contextlib.redirect_stdout(target) if stream_name == "stdout" else contextlib.redirect_stderr(target):
        yield target


def _public_names(name: str, module: types.ModuleType) -> list[str]:
    if name in _ONLY_NAMES:
        return _ONLY_NAMES[name].split()
    return [member for member in dir(module) if member[0] != "_"]


def _refuse_withheld(module_name: str, member: str) -> Any:
    """Raise for a name that a view lacks: as a breach of the policy if the real module has it, and else as usual."""
    exists = hasattr(real[module_name], member) or (module_name, member) == ("os", "system")  # WASI lacks that one.
    if exists and not member.startswith("_"):
        raise Forbidden("interpreter", f"{module_name}.{member}")
    message = f"module {module_name!r} has no attribute {member!r}"
    raise AttributeError(message, name=member, obj=views[module_name])
