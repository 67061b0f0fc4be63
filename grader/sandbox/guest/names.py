"""Finds which global names a piece of code reads and sets, without running it."""

import symtable


def bound_names(code: str) -> set[str]:
    """Return the names that the top level of `code` assigns, defines or imports."""
    symbols = symtable.symtable(code, "<case>", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}


def read_names(code: str) -> set[str]:
    """Return the global names that `code` reads, at its top level or inside its functions and classes."""
    names = set()
    scopes = [symtable.symtable(code, "<case>", "exec")]
    while scopes:
        scope = scopes.pop()
        scopes += scope.get_children()
        for symbol in scope.get_symbols():
            if symbol.is_referenced() and symbol.is_global():
                names.add(symbol.get_name())
    return names


def free_names(code: str) -> set[str]:
    """Return the global names that `code` reads and does not set, which something else must provide."""
    return read_names(code) - bound_names(code)
