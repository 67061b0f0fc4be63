"""The exercises: those in folders, and those that teachers keep on the site."""
