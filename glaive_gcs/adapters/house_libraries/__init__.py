"""GCS libraries of what the house rules add: advantages, and modifiers for equipment."""
