"""Accounts and their logins, classes, and who is in which."""
