"""From log odds to probabilities, without SciPy's special functions, which are slow to import."""

import numpy as np

from leiju.base.arrays import Floats


def logistic(odds: np.ndarray) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * odds)


def softplus(odds: np.ndarray) -> Floats:
    """log(1 + exp(odds)), several times as fast as `np.logaddexp`."""
    return np.maximum(odds, 0) + np.log1p(np.exp(-np.abs(odds)))


def softmax(odds: np.ndarray, temperature: float = 1) -> Floats:
    """Each row sums to 1."""
    powers = np.exp((odds - odds.max(axis=1, keepdims=True)) / temperature)
    return powers / powers.sum(axis=1, keepdims=True)
