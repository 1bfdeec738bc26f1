"""The import dialog and its three steps."""
