"""A sitting, as its teacher runs it."""
