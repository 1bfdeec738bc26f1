"""What the files hold, as validated types: sources, evidence, prices and boards."""
