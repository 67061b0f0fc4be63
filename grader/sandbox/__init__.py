"""Runs code confined and reports facts. It knows nothing of right and wrong."""
