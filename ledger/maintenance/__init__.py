"""Looks after a workspace as a whole: daily backups, restoring, moving, and checking the computer."""
