"""One module per check, with the check in `CHECK`. A new module is found by being here.

Then refresh the manual: `python -m glaive_gcs.checks.manual > docs/checks.md`.
"""
