"""Marks: how they are computed, changed, logged and exported."""
