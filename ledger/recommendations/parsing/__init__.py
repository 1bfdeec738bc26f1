"""Turns a capture into numbered blocks, with its title, byline, date and signals."""
