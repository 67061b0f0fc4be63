"""The values that cross between processes: how they are encoded, what they come back as, and how they are shown."""

from grader.sandbox.values.decoded import Cycle, DecimalNumber, Instance, Opaque, display, parts, printable
from grader.sandbox.values.decoding import decode
from grader.sandbox.values.encoding import LEFT_OUT, encode
from grader.sandbox.values.errors import TooLargeError
from grader.sandbox.values.grids import Array, DataTable, Picture

__all__ = [
    "LEFT_OUT",
    "Array",
    "Cycle",
    "DataTable",
    "DecimalNumber",
    "Instance",
    "Opaque",
    "Picture",
    "TooLargeError",
    "decode",
    "display",
    "encode",
    "parts",
    "printable",
]
