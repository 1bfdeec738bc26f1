"""The Catalogue screen."""
