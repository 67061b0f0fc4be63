"""From the facts of a run to a verdict and a report. Needs neither Flask nor a database."""
