"""The rules of a school, with no HTTP in them. Each package is one subject, and `rights.py` decides who may do what."""
