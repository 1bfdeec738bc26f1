"""The raw random draws of the bootstrap and the test plan: all that a second calculator may share with the first.

docs/boards.md gives this recipe to readers, and sealed results depend on it. Changing it changes the method.
"""

import hashlib
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

DRAWS = 10_000

# Few enough to stay in the processor's cache, which matters more here than the number of numpy calls.
_PICKS_PER_BATCH = 32_768


def level_picks(
    seed: int, row_id: str, sizes: Sequence[int], picks_per_batch: int = _PICKS_PER_BATCH
) -> Iterator[NDArray[np.int64]]:
    """Batches of draws, one draw a row: `sizes[0]` picks among the first column's levels, then the next column's.

    The array is reused from batch to batch. How the draws are batched does not change them.
    """
    stream = _stream(seed, row_id)
    width = sum(sizes)
    # Each 64-bit word makes two picks, so an even number of draws never splits a word between batches.
    batch = max(2, picks_per_batch // width // 2 * 2)
    levels = np.uint64(width) if len(sizes) == 1 else np.repeat(np.array(sizes, dtype=np.uint64), sizes)
    buffer = np.empty((batch, width), dtype=np.uint64)
    for done in range(0, DRAWS, batch):
        picks = buffer[: DRAWS - done]
        words = stream.random_raw(picks.size // 2)
        picks[:] = words.astype("<u8", copy=False).view("<u4").reshape(picks.shape)
        picks *= levels
        picks >>= np.uint64(32)
        yield picks.view(np.int64)


@lru_cache(maxsize=24)
def normals(seed: int, name: str, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """Standard normal draws for a test plan, from the top 52 bits of each word. Do not write to them."""
    from scipy.special import ndtri

    words = _stream(seed, name).random_raw(math.prod(shape)) >> np.uint64(12)
    drawn: NDArray[np.float64] = ndtri((words + 0.5) / 2**52).reshape(shape)
    return drawn


def _stream(seed: int, name: str) -> np.random.PCG64:
    return np.random.PCG64(int.from_bytes(hashlib.sha256(f"{seed}:{name}".encode()).digest(), "big"))
