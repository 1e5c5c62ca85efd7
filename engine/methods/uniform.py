"""Random numbers for kernels: a hash of a counter, so that loops vectorise and threads share no state."""

import numpy as np

from engine.base.jit import inlined


@inlined
def uniform_pair(key: int, counter: int) -> tuple[np.float32, np.float32]:
    """Two numbers in [0, 1), of 16 bits each. The constants are those of Wellons's lowbias32 hash."""
    bits = np.uint32(key + counter)
    bits = np.uint32((bits ^ (bits >> 16)) * 0x7FEB352D)
    bits = np.uint32((bits ^ (bits >> 15)) * 0x846CA68B)
    bits = np.uint32(bits ^ (bits >> 16))
    step = np.float32(2**-16)
    return np.float32(np.int32(bits >> 16)) * step, np.float32(np.int32(bits & 0xFFFF)) * step


@inlined
def flushed(value: np.float32) -> np.float32:
    """0 for a value that is decaying towards the denormal numbers, on which some processors crawl."""
    return value if abs(value) > np.float32(1e-15) else np.float32(0)
