"""A GM's own designs, in TOML or CSV, with the settings that `design` takes as options."""
