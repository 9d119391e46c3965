"""GCS's JSON sheets, of every generation."""
