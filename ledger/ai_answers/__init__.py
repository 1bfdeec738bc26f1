"""What AI assistants recommend: asked behind the runtime gate, read twice, sealed, and outside every score."""
