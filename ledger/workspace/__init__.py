"""One open workspace: its plain files, settings and database."""
