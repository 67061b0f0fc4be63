"""Summaries of the work, for the pages that show where students stand. Nothing here changes a mark."""
