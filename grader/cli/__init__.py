"""The `grader` command. Each command imports the heavy layers itself."""
