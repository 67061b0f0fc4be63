"""The standard modules that a program may import. They are loaded before confinement, and seen through a view."""

import functools
import importlib.util
import sys
import types

# The modules on offer.
SCHOOL = (
    "__future__ abc array bisect calendar cmath collections collections.abc copy csv dataclasses datetime "
    "decimal doctest enum fractions functools graphlib heapq io itertools json math numbers operator pprint queue "
    "random re statistics string sys textwrap threading time timeit typing unicodedata unittest"
).split()  # fmt: skip

# What the modules above, the compiler and the codecs import on first use.
_LAZY = (
    "_strptime encodings.ascii encodings.cp1252 encodings.latin_1 encodings.unicode_escape encodings.utf_8 "
    "encodings.utf_8_sig encodings.utf_16 encodings.utf_32 encodings.raw_unicode_escape "
    "html difflib warnings linecache hashlib argparse locale shutil"
).split()  # fmt: skip
_LAZY_IN_LATER_VERSIONS = ("_ast_unparse", "_colorize", "_pylong", "_sha2", "_suggestions", "annotationlib")

# Of these modules, a program sees only the listed names.
_ONLY_NAMES = {
    "sys": "argv exit float_info getrecursionlimit getsizeof maxsize set_int_max_str_digits "
    "setrecursionlimit stderr stdin stdout version version_info",
    "doctest": "ELLIPSIS NORMALIZE_WHITESPACE run_docstring_examples testmod",
    "io": "BufferedIOBase BufferedRandom BytesIO IOBase RawIOBase StringIO TextIOBase UnsupportedOperation",
    "threading": "Lock RLock",
    "timeit": "default_timer repeat timeit",
    "unittest": "TestCase main skip",
}
# No view has these, which read any attribute, evaluate a string, or write this process's replies.
_WITHHELD_NAMES = {"Formatter", "ForwardRef", "JSONEncoder", "evaluate_forward_ref", "get_type_hints"}

_views: dict[str, types.ModuleType] = {}


def preload() -> None:
    """Import every module that a program may come to need, while files can still be opened."""
    for name in (*_LAZY, *SCHOOL):
        importlib.import_module(name)
    for name in _LAZY_IN_LATER_VERSIONS:
        if importlib.util.find_spec(name):
            importlib.import_module(name)


def view(name: str) -> types.ModuleType:
    """Return what a program gets for a module: a copy with its public names, less the modules that it imports."""
    if name in _views:
        return _views[name]
    module = sys.modules[name]
    copy = types.ModuleType(name, module.__doc__)
    _views[name] = copy
    for member in _public_names(name):
        value = getattr(module, member)
        if f"{name}.{member}" in SCHOOL:  # A submodule that is on offer, such as `collections.abc`.
            setattr(copy, member, view(f"{name}.{member}"))
        elif member not in _WITHHELD_NAMES and not isinstance(value, types.ModuleType):
            setattr(copy, member, value)
    if name == "unittest":
        # A program that exits fails, and a student who runs their own tests should not fail for that.
        vars(copy)["main"] = functools.partial(module.main, exit=False)
    return copy


def _public_names(module_name: str) -> list[str]:
    if module_name in _ONLY_NAMES:
        return _ONLY_NAMES[module_name].split()
    return [name for name in dir(sys.modules[module_name]) if name[0] != "_"]
