"""Loading an exercise from its files. Nothing here runs them."""
