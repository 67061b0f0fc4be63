"""The words of the policy: what an exercise may ban or require, and the names that lead into the interpreter."""

import ast

from RestrictedPython.transformer import INSPECT_ATTRIBUTES

# The file name of the student's code, by which its frames are told from all others.
FILENAME = "<submission>"
# What the policy sees in the place of a function that cannot be read is a function that calls this name.
LEFT_OUT = "<left_out>"

# The keywords and operators that an exercise may ban or require, with the nodes that they stand for.
KEYWORDS: dict[str, tuple[type[ast.AST], ...]] = {
    "for": (ast.For, ast.AsyncFor, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
    "if": (ast.If, ast.IfExp),
    "import": (ast.Import, ast.ImportFrom),
    "try": (ast.Try, ast.TryStar),
    "yield": (ast.Yield, ast.YieldFrom),
    "class": (ast.ClassDef,),
    "def": (ast.FunctionDef,),
    "del": (ast.Delete,),
    "assert": (ast.Assert,),
    "break": (ast.Break,),
    "continue": (ast.Continue,),
    "global": (ast.Global,),
    "lambda": (ast.Lambda,),
    "match": (ast.Match,),
    "nonlocal": (ast.Nonlocal,),
    "raise": (ast.Raise,),
    "return": (ast.Return,),
    "while": (ast.While,),
    "with": (ast.With,),
}
OPERATORS: dict[str, tuple[type[ast.AST], ...]] = {
    "+": (ast.Add,), "-": (ast.Sub,), "*": (ast.Mult,), "/": (ast.Div,), "//": (ast.FloorDiv,), "%": (ast.Mod,),
    "**": (ast.Pow,), "<<": (ast.LShift,), ">>": (ast.RShift,), "&": (ast.BitAnd,), "|": (ast.BitOr,),
    "^": (ast.BitXor,), "==": (ast.Eq,), "!=": (ast.NotEq,), "<": (ast.Lt,), "<=": (ast.LtE,), ">": (ast.Gt,),
    ">=": (ast.GtE,), "and": (ast.And,), "or": (ast.Or,), "not": (ast.Not,), "in": (ast.In, ast.NotIn),
    "is": (ast.Is, ast.IsNot),
}  # fmt: skip

# The name under which each operator has special methods, and functions in the module `operator`.
_ARITHMETIC_NAMES = {
    "+": "add", "-": "sub", "*": "mul", "/": "truediv", "//": "floordiv", "%": "mod", "**": "pow",
    "<<": "lshift", ">>": "rshift", "&": "and", "|": "or", "^": "xor",
}  # fmt: skip
_COMPARISON_NAMES = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge", "in": "contains"}

# The operator that each special method stands for, as `__rmod__` does for `%`.
SPECIAL_METHODS = {
    **{f"__{prefix}{name}__": sign for sign, name in _ARITHMETIC_NAMES.items() for prefix in ("", "r", "i")},
    **{f"__{name}__": sign for sign, name in _COMPARISON_NAMES.items()},
    "__concat__": "+",
    "__iconcat__": "+",
    "__not__": "not",
}
# The operator that each function of the module `operator` stands for.
OPERATOR_FUNCTIONS = {
    **{f"{prefix}{name}": sign for sign, name in _ARITHMETIC_NAMES.items() for prefix in ("", "i")},
    **{name: sign for sign, name in _COMPARISON_NAMES.items()},
    **dict.fromkeys(("concat", "iconcat"), "+"),
    **dict.fromkeys(("is_", "is_not", "is_none", "is_not_none"), "is"),
    "and_": "&",
    "or_": "|",
    "not_": "not",
}

CLOSED_NAMES = frozenset("__builtins__ __import__ __loader__ __spec__ breakpoint compile eval exec globals".split())

# The special methods and attributes that a program may use on any object, without their underscores.
_OPEN_DUNDERS_BY_SUBJECT = {
    "numbers": "abs bool ceil complex divmod float floor imatmul index int invert matmul neg pos rdivmod rmatmul round "
    "trunc",
    "containers": "delitem getitem hash iter len length_hint missing next reversed setitem",
    "text": "bytes format fspath repr str",
    "objects": "call class copy deepcopy del delattr dict dir init new post_init replace setattr sizeof slots",
    "descriptors": "delete get set set_name",
    "classes": "abstractmethods base bases class_getitem dataclass_fields init_subclass instancecheck "
    "isabstractmethod match_args members mro subclasscheck subclasshook",
    "functions": "annotations doc func module name qualname wrapped",
    "types": "args optional_keys orig_bases origin required_keys total",
    "exceptions": "cause context notes suppress_context traceback",
    "with and await": "aenter aexit aiter anext await enter exit",
    "modules": "all author file stderr stdin stdout version",
}
_OPEN_DUNDERS = frozenset(SPECIAL_METHODS) | {
    f"__{name}__" for names in _OPEN_DUNDERS_BY_SUBJECT.values() for name in names.split()
}
# These are harmless on the program's own classes and functions, and closed on all others.
OWN_DUNDERS = frozenset({"__defaults__", "__kwdefaults__", "__subclasses__"})


def is_closed_attribute(name: str) -> bool:
    """Say whether an attribute may lead into the interpreter, as `__globals__` and `gi_frame` do."""
    is_dunder = len(name) > 4 and name.startswith("__") and name.endswith("__")
    return name in INSPECT_ATTRIBUTES or (is_dunder and name not in _OPEN_DUNDERS)
