"""The sandbox for every system: CPython compiled to WASI, run by wasmtime in worker processes."""
