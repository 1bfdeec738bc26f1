"""The dialogs for blind ratings of our own."""
