"""Adding, capturing and listing pages."""
