- id: glaive-check
  name: Check GURPS sheets under GLAIVE
  description: Checks the character files that a commit changes.
  entry: glaive-gcs check --skip-kits
  language: python
  files: (?i)\.(gcs|gca5)$
  # It uses every core itself, and one process gives one report.
  require_serial: true

- id: glaive-check-roster
  name: Check the whole GURPS roster under GLAIVE
  description: Checks every character file whenever a sheet, the rules or the mappings change.
  entry: glaive-gcs check
  args: [.]
  language: python
  files: (?i)\.(gcs|gca5|xml|toml|json)$
  pass_filenames: false
