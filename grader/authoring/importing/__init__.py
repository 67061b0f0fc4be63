"""Turns exercises that were written for other tools into ordinary folders. Start at `importer.py`."""
