"""Fuzzes our own parsers with atheris. `python -m tests.stress.fuzz [SECONDS] [TARGET]`

An input that breaks one is written to the system's folder for temporary files. Add it to test_stress.py.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import atheris

_TARGETS = ("urls", "replies", "imports", "transcripts", "pdfs", "sitemaps", "pagers")


def fuzz(seconds, name):
    with atheris.instrument_imports(include=["allowlist", "core", "ledger"]):
        from tests.stress import targets
    target = getattr(targets, name)
    (corpus := Path(tempfile.gettempdir()) / f"recledger-fuzz-{name}").mkdir(exist_ok=True)
    for number, seed in enumerate(targets.SEEDS[target]):
        (corpus / f"seed-{number}").write_bytes(seed)
    options = [f"-max_total_time={seconds}", "-max_len=2000", "-timeout=20", f"-artifact_prefix={corpus}-"]
    atheris.Setup([sys.argv[0], str(corpus), *options], target)
    atheris.Fuzz()


if __name__ == "__main__":
    seconds = sys.argv[1] if sys.argv[1:] else "600"
    if sys.argv[2:]:
        fuzz(seconds, sys.argv[2])
    for name in _TARGETS:  # libFuzzer ends its process when it is done
        subprocess.run([sys.executable, "-m", __spec__.name, seconds, name], check=True)
