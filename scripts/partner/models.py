"""Each word's vector in the published models."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

ENGLISH = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
_BATCH = 128


def sentences(model: str, texts: Sequence[str], cache: Path) -> np.ndarray:
    """A sentence model's reading of each text. It is slow, so the folder `cache` keeps them."""
    path = cache / f"{Path(model).name}.npz"
    known: dict[str, np.ndarray] = {}
    if path.exists():
        with np.load(path) as saved:
            known = dict(zip(saved["texts"].tolist(), saved["vectors"], strict=True))
    if new := [text for text in texts if text not in known]:
        known |= _read(model, new)
        cache.mkdir(exist_ok=True)
        np.savez(path, texts=list(known), vectors=list(known.values()))
    return np.array([known[text] for text in texts])


def static(words: Sequence[str], folder: Path) -> np.ndarray:
    """spaCy's vectors, from the company that words keep. A phrase has none: its words mislead."""
    from spacy.vocab import Vocab

    vocab = Vocab().from_disk(folder, exclude=["lookups"])

    def vector(word: str) -> np.ndarray:
        for spelling in (word.replace(" ", "-"), word.title(), word.upper()):
            if vocab.has_vector(spelling):
                return vocab.get_vector(spelling)
        return np.zeros(vocab.vectors_length, np.float32)

    return np.array([vector(word) for word in words])


def _read(name: str, words: Sequence[str]) -> dict[str, np.ndarray]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModel.from_pretrained(name, dtype=torch.bfloat16)
    by_length = defaultdict(list)
    for word, tokens in zip(words, tokenizer(list(words))["input_ids"], strict=True):
        by_length[len(tokens)].append((word, tokens))
    vectors = {}
    for group in by_length.values():
        for start in range(0, len(group), _BATCH):
            batch, tokens = zip(*group[start : start + _BATCH], strict=True)
            with torch.inference_mode():
                read = model(torch.tensor(tokens)).last_hidden_state.float().mean(dim=1).numpy()
            vectors.update(zip(batch, read, strict=True))
    return vectors
