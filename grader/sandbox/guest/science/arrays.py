"""numpy in a child: its values as plain data, its random numbers, and its files."""

import builtins
import random
import sys
from typing import Any

import numpy

from grader.sandbox.guest import modules
from grader.sandbox.values import TooLargeError, grids
from grader.sandbox.values.grids import Array

# Any other array is sent as a list of Python's values, which takes far longer.
_MAX_UNPACKED_CELLS = 200_000


def prepare() -> None:
    grids.simplifiers[numpy.ndarray] = simplified
    grids.simplifiers[numpy.generic] = _simplified_scalar
    grids.rebuilders[Array] = _rebuilt
    modules.seeders.append(_seed)
    # numpy keeps the builtin `open` from when it was imported, and hands a file's descriptor to the C library.
    sys.modules["numpy.lib._datasource"]._file_openers._file_openers[None] = _open_in_memory
    vars(sys.modules["numpy.lib._format_impl"])["isfileobj"] = lambda _file: False


def simplified(array: Any) -> Any:
    """Return an array as plain data. A masked cell is NaN, and an array of no dimension is a number."""
    if array.nbytes > 2 * grids.MAX_PACKED_BYTES or max(array.shape, default=0) > grids.MAX_PACKED_BYTES:
        raise TooLargeError("array")
    if numpy.ma.is_masked(array):
        array = array.astype(float if array.dtype.kind in "biuf" else object).filled(numpy.nan)
    array = numpy.asarray(array)
    if array.ndim == 0:
        return grids.simplified(array[()])
    if array.dtype.kind == "f" and array.dtype.name not in grids.PACKED_TYPES:
        array = array.astype(float)
    if array.dtype.name in grids.PACKED_TYPES:
        if array.nbytes > grids.MAX_PACKED_BYTES:
            raise TooLargeError("array")
        return Array(array.dtype.name, list(array.shape), array.astype(array.dtype.name, copy=False).tobytes())
    if array.size > _MAX_UNPACKED_CELLS:
        raise TooLargeError("array")
    return Array("object", list(array.shape), array.ravel().tolist())


def _simplified_scalar(scalar: Any) -> Any:
    if isinstance(scalar, numpy.floating):  # The longest of them would stay as it is under `item`.
        return float(scalar)
    return complex(scalar) if isinstance(scalar, numpy.complexfloating) else scalar.item()


def _rebuilt(array: Array) -> Any:
    if isinstance(array.content, bytes):
        return numpy.frombuffer(array.content, array.dtype).reshape(array.shape).copy()
    has_one_simple_type = {type(cell) for cell in array.content} in ({str}, {complex})
    cells = numpy.array(array.content) if has_one_simple_type else numpy.fromiter(array.content, object)
    return cells.reshape(array.shape)


def _seed(seed: int) -> None:
    """Seed `numpy.random`, and the generators that a program makes with no seed of its own."""
    numpy.random.seed(seed % 2**32)
    vars(numpy.random.bit_generator)["randbits"] = random.Random(seed).getrandbits


def _open_in_memory(*arguments: Any, **named: Any) -> Any:
    return vars(builtins)["open"](*arguments, **named)
