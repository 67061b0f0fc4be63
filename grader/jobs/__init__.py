"""Grades the rows that wait for a report."""
