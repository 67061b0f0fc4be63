"""What students write: drafts, runs and submissions."""
