"""The Python API: a caller's arguments, turned into those of the jobs that the commands run."""
