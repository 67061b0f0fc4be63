"""Every student's work, as a zip and as printable pages."""
