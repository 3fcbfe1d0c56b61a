"""One short vector for each word, from both models and the word's links."""

from collections.abc import Iterable

import numpy as np

from scripts.partner.links import Graph

_WHITENING = 0.4
_STEP = 0.335  # the best spacing of 16 levels for a normal distribution, in standard deviations
_NEIGHBOURS = 60


def joined(parts: Iterable[tuple[np.ndarray, int, float]]) -> np.ndarray:
    """Each model's vectors, cut to its main dimensions and weighted, side by side."""
    return unit(np.hstack([_main(vectors, size) * weight for vectors, size, weight in parts]))


def pulled(vectors: np.ndarray, pulls: Iterable[tuple[Graph, float]]) -> np.ndarray:
    """Each vector moved towards the words that it is linked to."""
    moved = vectors.copy()
    for links, weight in pulls:
        for row, targets in links.items():
            strengths = np.array(list(targets.values()))
            moved[row] += weight * (strengths @ vectors[list(targets)]) / (strengths.sum() + 1)
    return unit(moved)


def crowding(vectors: np.ndarray, sample: list[int]) -> np.ndarray:
    """Each word's mean cosine with its nearest words of a sample."""
    cosines = (block @ vectors[sample].T for block in np.array_split(vectors, 50))
    nearest = (np.partition(block, -_NEIGHBOURS)[:, -_NEIGHBOURS:] for block in cosines)
    return np.concatenate([block.mean(axis=1) for block in nearest]).astype(np.float16)


def packed(vectors: np.ndarray) -> np.ndarray:
    """Four bits a coordinate, after a rotation that gives all of them the same spread."""
    size = vectors.shape[1]
    rotation, _ = np.linalg.qr(np.random.default_rng(0).standard_normal((size, size)))
    spread = vectors @ rotation * size**0.5
    high, low = np.hsplit(np.clip(np.floor(spread / _STEP) + 8, 0, 15).astype(np.uint8), 2)
    return high << 4 | low


def _main(vectors: np.ndarray, size: int) -> np.ndarray:
    known = vectors.any(axis=1, keepdims=True)
    centred = (unit(vectors) - unit(vectors).mean(axis=0)) * known
    variances, axes = np.linalg.eigh(centred.T @ centred)
    return unit(centred @ (axes[:, -size:] * variances[-size:] ** -_WHITENING))


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
