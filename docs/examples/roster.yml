# Save as .github/workflows/roster.yml in your campaign's repository.
# Replace OWNER/glaive-gcs@VERSION with the repository and tag that you take glaive-gcs from.
name: Roster

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/glaive-gcs@VERSION
        with:
          paths: |
            party
            npcs
          strict: true
