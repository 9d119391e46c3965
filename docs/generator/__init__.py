"""The parts of the reference that come from the code. `docs/refresh.py` puts them in pages."""
