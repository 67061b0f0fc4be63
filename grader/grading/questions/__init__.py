"""The questions that stand in a prompt: what they ask, and what an answer earns."""
