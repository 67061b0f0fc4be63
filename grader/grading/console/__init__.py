"""The console: it runs a program, answers its `input()`, and takes lines at `>>>` or queries at `sql>`.

It holds no process. A `Session` says all that was run, and `steps.advance` plays it again in a new child to add a line.
"""
