"""Runs the benchmarks: each module here that has `measure()`, or those named."""

import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

if len(sys.argv) == 2:
    for what, measured, target in import_module(f"{__package__}.{sys.argv[1]}").measure():
        print(f"{what}\n    {measured}    (target: {target})", flush=True)
else:
    here = Path(__file__).parent
    modules = [module.name for module in pkgutil.iter_modules([str(here)]) if not module.name.startswith("_")]
    names = sys.argv[1:] or [name for name in modules if "\ndef measure(" in (here / f"{name}.py").read_text("utf-8")]
    for name in names:  # a process each, so that one's memory and caches do not colour the next
        subprocess.run([sys.executable, "-m", __package__, name], check=True)
