"""Icons, prompts and the sample workspace, read with importlib.resources."""
