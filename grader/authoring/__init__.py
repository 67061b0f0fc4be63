"""Tools for the author of an exercise."""
