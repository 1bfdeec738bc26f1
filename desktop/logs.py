"""Unexpected errors go to a file in the workspace, never to a person's terminal."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path


def log_to_file(local: Path, process: str) -> Path:
    """A file for each kind of process, since two processes cannot rotate one file."""
    path = local / "logs" / f"{process}.log"
    path.parent.mkdir(exist_ok=True)
    handler = RotatingFileHandler(path, maxBytes=1_000_000, backupCount=2, encoding="utf-8", delay=True)
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(name)s: %(message)s", level=logging.ERROR, force=True)
    logging.captureWarnings(True)
    return path
