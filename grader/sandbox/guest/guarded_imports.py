"""Does the work of a program's `import` statements.

A module on offer is seen through its view, less what the exercise bans. Any other module is a `StandIn`, so that
importing it costs nothing, and using it is refused.
"""

import ast
import importlib
import sys
import types
from collections.abc import Sequence
from typing import Any

from grader.sandbox.guest import guarded_attributes, modules, own_module_views, policy
from grader.sandbox.guest.forbidden import Forbidden, StandIn
from grader.sandbox.guest.policy import FILENAME, SchoolPolicy
from grader.sandbox.guest.program_facts import ProgramFacts, imported_name
from grader.sandbox.guest.tree_walk import all_nodes
from grader.sandbox.guest.vocabulary import OPERATOR_FUNCTIONS

_MODULES_THAT_RUN_STRINGS = ("doctest", "timeit")


def guarded_import(name: str, _globals: Any = None, _locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    """Return what an `import` statement takes its names from. This is the program's `__import__`."""
    # Python's own C code imports through the builtins of whichever frame called it, and passes a list where a
    # statement passes a tuple or None. It then reads the module from `sys.modules`.
    if isinstance(fromlist, list):
        if name not in sys.modules:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return None
    name = "." * level + name
    importer = sys._getframe(1)
    wanted_modules = [f"{name}.{member}" for member in fromlist or ()] or [name]
    if policy.is_banned_module(name) and any(map(policy.is_banned_module, wanted_modules)):
        raise Forbidden("ban", name)
    source = _source_of_names(name, fromlist, importer)
    return _with_open_names_only(source) if fromlist and "*" in fromlist else source


def _source_of_names(name: str, fromlist: Sequence[str] | None, importer: types.FrameType) -> Any:
    if name in SchoolPolicy.own_modules:
        module = importlib.import_module(name)
        # A test may have put a mock in its place.
        return own_module_views.view_of(module) if isinstance(module, types.ModuleType) else module
    if not policy.is_offered_module(name):
        return _import_absent(name, fromlist, importer)
    view = _view(name)
    if not fromlist:
        return _view(name.partition(".")[0])
    return _with_stand_ins(view, fromlist, importer)


def _with_open_names_only(source: Any) -> types.SimpleNamespace:
    """Return what `import *` takes from a module. A program can set its `__all__`, and must not list a guard there."""
    listed = getattr(source, "__all__", None)
    if listed is None:
        listed = [name for name in vars(source) if not name.startswith("_")]
    names = tuple(filter(own_module_views.is_open, listed))
    return types.SimpleNamespace(**{name: getattr(source, name) for name in names} | {"__all__": names})


def _view(name: str) -> types.ModuleType:
    """Return the view of a module on offer, with the exercise's bans applied to it."""
    view = modules.view(name)
    members = vars(view)
    for ban in SchoolPolicy.bans:
        banned_name = ban.lstrip(".")
        if banned_name in members:
            members[banned_name] = StandIn("ban", banned_name)
    if name == "operator":
        members["attrgetter"] = guarded_attributes.attrgetter
        members["methodcaller"] = guarded_attributes.methodcaller
        for function in OPERATOR_FUNCTIONS.keys() & members.keys():
            if sign := policy.banned_operator(function, OPERATOR_FUNCTIONS):
                members[function] = StandIn("ban", sign)
    elif name == "functools":
        members["update_wrapper"] = guarded_attributes.update_wrapper
        members["wraps"] = guarded_attributes.wraps
    elif name in _MODULES_THAT_RUN_STRINGS:
        vars(sys.modules[name])["compile"] = _compile_under_policy
        if name == "doctest" and SchoolPolicy.own_modules:
            members["testmod"] = _testmod
    return view


def _testmod(m: Any = None, *arguments: Any, **named: Any) -> Any:
    """Do as `doctest.testmod`, which would find no function of its own in the view of a file."""
    return modules.real["doctest"].testmod(own_module_views.module_behind(m), *arguments, **named)


def _with_stand_ins(view: types.ModuleType, fromlist: Sequence[str], importer: types.FrameType) -> types.ModuleType:
    """Return the source of `from module import …`, in which each wanted name that the view withholds is a stand-in."""
    takes_all = "*" in fromlist
    stand_ins = {}
    if "__getattr__" in vars(view):  # Other views withhold nothing.
        for name in _unknown_names(importer) if takes_all else fromlist:
            try:
                hasattr(view, name)
            except Forbidden as breach:
                stand_ins[name] = StandIn(breach.rule, breach.name)
    if not stand_ins:
        return view
    source = types.ModuleType(view.__name__)
    public_names = vars(view).get("__all__") or [name for name in vars(view) if not name.startswith("_")]
    vars(source).update({name: getattr(view, name) for name in public_names}, **stand_ins)
    return source


def _import_absent(name: str, fromlist: Sequence[str] | None, importer: types.FrameType) -> object:
    """Import a module that is not on offer."""
    if importer.f_code.co_filename == FILENAME and importer.f_lineno in SchoolPolicy.program.optional_import_lines:
        # The program has another plan. Should it use the module all the same, it finds these among the builtins.
        for bound_name in _names_imported_on(importer.f_lineno):
            importer.f_builtins.setdefault(bound_name, StandIn("module", name))
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    if fromlist:
        # Nothing tells which names `*` brings, so it brings those that the program would otherwise lack.
        names = _unknown_names(importer) if "*" in fromlist else fromlist
        return types.SimpleNamespace(**{member: StandIn("module", name) for member in names})
    # `import a.b.c` returns `a`, in which Python then looks for `b`, and for `c` in that.
    package, *submodules = name.split(".")
    path = package
    outermost = module = _view(package) if policy.is_offered_module(package) else StandIn("module", package)
    for submodule in submodules:
        path += "." + submodule
        module = vars(module).setdefault(submodule, StandIn("module", path))
    return outermost


def _unknown_names(importer: types.FrameType) -> set[str]:
    """Return the names that the program reads, and that nothing has provided so far."""
    return SchoolPolicy.program.unbound_names - importer.f_globals.keys() - importer.f_builtins.keys()


def _names_imported_on(line: int) -> list[str]:
    statements = [node for node in SchoolPolicy.program.nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    return [imported_name(alias) for statement in statements if statement.lineno == line for alias in statement.names]


def _compile_under_policy(source: Any, filename: str, mode: str, *flags: Any, **named: Any) -> Any:
    """Compile as usual, unless `source` breaks the policy."""
    tree = ast.parse(source, filename, mode)
    if found := SchoolPolicy().check(ProgramFacts(all_nodes(tree))):
        raise found[0]
    policy.add_guards(tree)
    return compile(tree, filename, mode, *flags, **named)  # type: ignore[call-overload]
