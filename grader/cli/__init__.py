"""The `grader` command. `main.py` lists the commands, and each one's work is in a module of its own."""
