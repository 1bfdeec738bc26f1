"""Reading and writing the plain files of a workspace."""
