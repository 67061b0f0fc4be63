"""Marks given by hand."""
