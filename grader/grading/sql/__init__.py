"""Grades SQL exercises. `sandbox/guest/sql/` runs the statements, and nothing here opens a database.

The rest of `grading` imports these modules on first use, so that a server with no SQL exercise loads none of them.
"""
