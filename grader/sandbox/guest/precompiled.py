"""Carries an exercise's compiled code from one child to later ones, as text, which spares them compiling it.

The child that compiles runs nothing, and the server never loads the result.
"""

import binascii
import marshal
from types import CodeType

PREAMBLE_FILENAME = "<preamble>"


def compile_to_text(source: str, filename: str) -> str:
    return binascii.b2a_base64(marshal.dumps(compile(source, filename, "exec"))).decode()


def code_of(source: str, filename: str, compiled_text: str | None) -> CodeType:
    """Return a file's code as an earlier child compiled it, or else compile it."""
    if not compiled_text:
        return compile(source, filename, "exec")
    code: CodeType = marshal.loads(binascii.a2b_base64(compiled_text))
    return code
