"""packaging/ is a folder of scripts and no package, so they are imported as they import each other."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "packaging"))
