"""The house rules, a package each. Everything else reaches them through `registry`."""
