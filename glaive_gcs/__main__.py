"""`python -m glaive_gcs`, for where the `glaive-gcs` command is not on the PATH."""

from glaive_gcs.cli.main import run

if __name__ == "__main__":
    run()
