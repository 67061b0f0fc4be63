"""Calling the teacher: a student's raised hand, and the queue of a class."""
