"""GLAIVE stats for GURPS character sheets."""
