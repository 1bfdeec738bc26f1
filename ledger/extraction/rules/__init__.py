"""The built-in reader: finds recommendations by the structure and wording of a page, with no model."""
