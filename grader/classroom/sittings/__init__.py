"""Sittings: marked work under supervision, from the start to the bell."""
