"""Compiles a student's tests under the policy, and under the further rules that keep a program's source from them."""

import ast
import string
from collections.abc import Callable, Mapping
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from grader.sandbox.guest import policy
from grader.sandbox.guest.forbidden import Forbidden, StandIn
from grader.sandbox.guest.student_tests import assertions, plain_pytest
from grader.sandbox.guest.student_tests.views import program_builtins

# `"{0.__code__}".format(f)` reads any attribute. The others list or read what a program is made of.
_BANNED_ATTRIBUTES = ("format", "format_map", "__dict__", "__dir__", "__defaults__", "__kwdefaults__")
_BANNED_BUILTINS = ("dir", "vars", "locals")
# These run a program's own tests, or describe its frames.
_BANNED_MODULES = ("doctest", "timeit", "logging", "warnings")
# It is the name of a builtin, which is no identifier so that the tests cannot redefine it.
_PLAIN_FORMAT = "<format>"


def compiled(source: str) -> CodeType:
    """Raises SyntaxError or Forbidden. From now on, the bans hold for the whole process."""
    policy.SchoolPolicy.bans = frozenset(
        {*_BANNED_BUILTINS, *_BANNED_MODULES, *(f".{name}" for name in _BANNED_ATTRIBUTES)}
    )
    tree = _AllowPlainFormats().visit(ast.parse(source, policy.FILENAME))
    assertions.add_marks(tree)
    ast.fix_missing_locations(tree)
    if breaches := policy.breaches(tree):
        raise breaches[0]
    return policy.compile_checked(tree)


def builtins_of_tests(views: Mapping[str, ModuleType], on_assertion: Callable[[], object]) -> dict[str, Any]:
    """Return the program's guarded builtins, in which an import of the program gives its view."""
    guarded_import = program_builtins()["__import__"]

    def import_for_tests(
        name: str, _globals: Any = None, _locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        # Python's own C code passes a list, and takes nothing from what is returned.
        if not isinstance(fromlist, list):
            if name in views:
                return views[name]
            if name == "pytest":
                return plain_pytest.module()
            if name.startswith("unittest.") or (name.startswith("_") and name != "__future__"):
                raise Forbidden("module", name)
        module = guarded_import(name, None, None, fromlist, level)
        return _unittest_without_main(module) if name == "unittest" and module else module

    return {
        **program_builtins(),
        **{name: StandIn("ban", name) for name in _BANNED_BUILTINS},
        "__import__": import_for_tests,
        _PLAIN_FORMAT: lambda template: lambda *values, **named: template.format(*values, **named),
        assertions.MARK: on_assertion,
    }


def _unittest_without_main(unittest: ModuleType) -> SimpleNamespace:
    """The real `main` loads any module by its name. The classes of tests are run whether or not it is called."""
    members = {name: member for name, member in vars(unittest).items() if not name.startswith("_")}
    return SimpleNamespace(**members | {"main": lambda *_arguments, **_options: None})


class _AllowPlainFormats(ast.NodeTransformer):
    """Spares the ban a `"…{}…".format`, whose fields are there to be seen and read no attribute."""

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        match node:
            case ast.Attribute(ast.Constant(str(template)), "format", ast.Load()) if _is_plain(template):
                return ast.copy_location(ast.Call(ast.Name(_PLAIN_FORMAT, ast.Load()), [node.value], []), node)
        return self.generic_visit(node)


def _is_plain(template: str) -> bool:
    try:
        fields = [(field or "", form or "") for _text, field, form, _conversion in string.Formatter().parse(template)]
    except ValueError:
        return False
    return not any("." in field or "{" in form for field, form in fields)
