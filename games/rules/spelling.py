"""When two spellings are the same word."""

import unicodedata
from functools import lru_cache

_END_OF_LATIN = "\u0250"


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """`text` without case, spacing, punctuation or Latin accents.

    Marks on other scripts stay, because there they tell words apart.
    """
    kept: list[str] = []
    for char in unicodedata.normalize("NFKD", text.casefold()):
        is_mark = unicodedata.category(char)[0] == "M" and not "\ufe00" <= char <= "\ufe0f"
        if char.isalnum() or (is_mark and kept and kept[-1] >= _END_OF_LATIN):
            kept.append(char)
    return unicodedata.normalize("NFC", "".join(kept)).casefold()
