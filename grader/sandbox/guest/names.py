"""Which global names a piece of code reads and sets."""

import symtable


def bound_names(code: str) -> set[str]:
    symbols = symtable.symtable(code, "<case>", "exec").get_symbols()
    return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}


def read_names(code: str) -> set[str]:
    tables, read = [symtable.symtable(code, "<case>", "exec")], set()
    for table in tables:
        tables += table.get_children()
        read |= {each.get_name() for each in table.get_symbols() if each.is_referenced() and each.is_global()}
    return read


def free_names(code: str) -> set[str]:
    return read_names(code) - bound_names(code)
