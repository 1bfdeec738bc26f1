"""The Review screen: the checker's desk."""
