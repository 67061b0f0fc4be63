"""What `check` does for an SQL exercise, in place of what it does by reading Python."""
