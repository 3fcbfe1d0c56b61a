"""What mail apps and machines write, by every language's `mail.toml`.

An app or a workplace has a language of its own, whatever its user plays in.
"""

from collections.abc import Mapping

from games import languages
from games.languages.notation import LanguageFile, any_of


def in_any_language(key: str, slots: Mapping[str, str] = {}, *, whole_words: bool = True) -> str:
    sheets = (LanguageFile(code, "mail") for code in languages.codes())
    return any_of(sheets, key, slots, whole_words=whole_words)
