"""The `cinematic` house rule, from "Semi-cinematic fantasy GURPS"."""
