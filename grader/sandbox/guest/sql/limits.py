"""The limits of SQL. Sizes are in bytes."""

# One result, and what an answer changes in one table.
MAX_ROWS = 10_000
MAX_RESULT = 500_000
MAX_COLUMNS = 200
# One text or blob.
MAX_VALUE = 200_000
MAX_DATABASE = 16 * 1024 * 1024
# The name of a result's column is cut here.
MAX_NAME = 200

# An endless query is stopped by a count of SQLite's own steps, which is the same on any machine and under any load.
# It may take this many for each second of the exercise's time limit.
STEPS_PER_SECOND = 30_000_000
# What a teacher's own statements may take.
TEACHERS_STEPS = 5 * STEPS_PER_SECOND
# Once an answer has run out of steps on this many cases, it is not tried on the others.
MAX_ENDLESS_CASES = 2
