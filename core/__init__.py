"""The boards: what measurements support. No Qt, SQL, network, model or clock."""

import os

# Our matrices are small, and OpenBLAS's threads spin while they wait for a busy core. It reads this when numpy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
