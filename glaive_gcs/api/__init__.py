"""Whole jobs on `File`s and values, which the command line and the public functions both run."""
