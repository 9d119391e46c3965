"""From an item to its physical profile: overrides, mappings and inference."""
