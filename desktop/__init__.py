"""The window and the command line. They hold no rules and no SQL."""
