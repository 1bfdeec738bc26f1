"""Tables from outside, in whatever format and shape their authors keep them."""
