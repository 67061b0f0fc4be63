"""Class lists as schools export them. Only names, class and an identifier leave this package; the file is not kept."""
