"""Whole processes, timed side by side. Run `python -m benchmarks --help`."""
