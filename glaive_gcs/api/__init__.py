"""Files in, results out. Only what `glaive_gcs` itself exports is public."""
