"""Each word's vector in two unrelated models."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

MPNET = "sentence-transformers/all-mpnet-base-v2"
_BATCH = 128


def mpnet(words: Sequence[str], cache: Path) -> np.ndarray:
    """A sentence model's reading of each word. It is slow, so `cache` keeps what has been read."""
    known: dict[str, np.ndarray] = {}
    if cache.exists():
        with np.load(cache) as saved:
            known = dict(zip(saved["words"].tolist(), saved["vectors"], strict=True))
    if new := [word for word in words if word not in known]:
        known |= _read(new)
        np.savez(cache, words=list(known), vectors=list(known.values()))
    return np.array([known[word] for word in words])


def static(words: Sequence[str], folder: Path) -> np.ndarray:
    """spaCy's vectors, from the company that words keep. A phrase is the mean of its words."""
    from spacy.vocab import Vocab

    vocab = Vocab().from_disk(folder, exclude=["lookups"])

    def vector(word: str) -> np.ndarray:
        for spelling in (word.replace(" ", "-"), word.title(), word.upper()):
            if vocab.has_vector(spelling):
                return vocab.get_vector(spelling)
        return np.mean([vocab.get_vector(part) for part in word.replace("-", " ").split()], axis=0)

    return np.array([vector(word) for word in words])


def _read(words: Sequence[str]) -> dict[str, np.ndarray]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(MPNET), AutoModel.from_pretrained(MPNET)
    by_length = defaultdict(list)
    for word, tokens in zip(words, tokenizer(list(words))["input_ids"], strict=True):
        by_length[len(tokens)].append((word, tokens))
    vectors = {}
    for group in by_length.values():
        for start in range(0, len(group), _BATCH):
            batch, tokens = zip(*group[start : start + _BATCH], strict=True)
            with torch.inference_mode():
                read = model(torch.tensor(tokens)).last_hidden_state.mean(dim=1).numpy()
            vectors.update(zip(batch, read, strict=True))
    return vectors
