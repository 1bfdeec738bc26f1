"""Blind ratings of our own: from a folder of outputs to sheets for raters, and from filled sheets to evidence."""
