"""Searches for the cases that kill an exercise's surviving mutants. Start at `search.py`."""
