"""The Sources screen: allowlist and rights register."""
