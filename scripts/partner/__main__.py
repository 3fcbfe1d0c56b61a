"""Writes the tables. The other languages borrow from the English one, so it comes first."""

import argparse
from pathlib import Path

from games.languages import ENGLISH
from scripts.partner import english, foreign
from scripts.partner.saving import save


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="+", help="such as: en de")
    parser.add_argument("--vocab", type=Path, help="the vocab folder of spaCy's en_core_web_lg")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--cache", type=Path, default=Path("/tmp/partner-cache"))
    options = parser.parse_args()
    if ENGLISH in options.languages and options.vocab is None:
        parser.error("English needs --vocab")
    for language in options.languages:
        if language == ENGLISH:
            draft = english.draft(options.vocab, options.wordnet, options.scowl, options.cache)
        else:
            draft = foreign.draft(language, options.cache)
        save(draft, language)


if __name__ == "__main__":
    main()
