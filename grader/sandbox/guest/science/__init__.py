"""numpy, Pillow, matplotlib and pandas in a child. Only the runtimes that have them import these modules."""
