"""Every student's work in an assignment, as one zip or as pages to print."""
