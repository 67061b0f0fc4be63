"""A sitting, as a student joins and follows it."""
