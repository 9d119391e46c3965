"""The disk: finding sheets and glaive.toml, backups, safe writes and the process pool."""
