"""The rules of accounts, classes and work, with no HTTP in them."""
