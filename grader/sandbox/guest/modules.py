"""The school modules: loaded before confinement, and shown to students without their insides."""

import functools
import importlib.util
import sys
import types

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

_ONLY = {
    "sys": "argv exit float_info getrecursionlimit getsizeof maxsize set_int_max_str_digits "
    "setrecursionlimit stderr stdin stdout version version_info",
    "doctest": "ELLIPSIS NORMALIZE_WHITESPACE run_docstring_examples testmod",
    "io": "BufferedIOBase BufferedRandom BytesIO IOBase RawIOBase StringIO TextIOBase UnsupportedOperation",
    "threading": "Lock RLock",
    "timeit": "default_timer repeat timeit",
    "unittest": "TestCase main skip",
}
# These read any attribute, evaluate a string, or write this process's replies.
_WITHHELD = {"Formatter", "ForwardRef", "JSONEncoder", "evaluate_forward_ref", "get_type_hints"}

_views: dict[str, types.ModuleType] = {}


def preload() -> None:
    for name in (*_LAZY, *SCHOOL):
        importlib.import_module(name)
    for name in filter(importlib.util.find_spec, _LAZY_IN_LATER_VERSIONS):
        importlib.import_module(name)


def view(name: str) -> types.ModuleType:
    """A school module's public names, without the modules that it imports itself."""
    if name not in _views:
        module = sys.modules[name]
        public = _ONLY[name].split() if name in _ONLY else [n for n in dir(module) if n[0] != "_"]
        shown = _views[name] = types.ModuleType(name, module.__doc__)
        for member in public:
            value = getattr(module, member)
            if f"{name}.{member}" in SCHOOL:
                setattr(shown, member, view(f"{name}.{member}"))
            elif member not in _WITHHELD and not isinstance(value, types.ModuleType):
                setattr(shown, member, value)
        if name == "unittest":
            # Leaving the program is never a pass, and a student's own tests should not cost one.
            vars(shown)["main"] = functools.partial(module.main, exit=False)
    return _views[name]
