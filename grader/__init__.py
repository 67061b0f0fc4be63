"""An automated grader for Python exercises."""
