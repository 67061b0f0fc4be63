"""The work that teachers set: its terms, its audience, and changes to it."""
