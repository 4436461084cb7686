"""The scripted conflict: pure rules, with rulesets as TOML data."""
