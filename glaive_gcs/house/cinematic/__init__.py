"""The `cinematic` house rule, from "Semi-cinematic fantasy GURPS"."""

SUMMARY = "Extra attacks and defenses, and quicker combat."
