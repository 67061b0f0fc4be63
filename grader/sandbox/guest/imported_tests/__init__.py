"""Runs tests that were written for another tool, beside the submission. See `grading/assertions.py`."""
