"""The database, its backups and the check of this computer, as the window offers them."""
