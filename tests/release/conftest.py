collect_ignore = ["af4740b"]  # Its exercises hold test files, which are not ours.
