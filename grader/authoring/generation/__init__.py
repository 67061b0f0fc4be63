"""Proposes hidden cases on inputs that resemble an exercise's examples. Start at `proposals.py`."""
