"""Guesses the code page of a list of words, by which one spells them most plausibly.

Detection libraries model running prose. They miss on a few accents, and on words in capitals.
"""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from charset_normalizer import from_bytes

from games.rules.referee import is_english
from games.text.translation import gettext_noop


class Alphabet(NamedTuple):
    """One language's letters beyond ASCII."""

    common: str
    rare: str = ""


class CodePage(NamedTuple):
    name: str  # in English; the catalogues have it
    alphabets: tuple[Alphabet, ...] = ()  # none if a character takes several bytes


_WESTERN = (
    Alphabet("éèêàç", "âëîïôùûüœ"),  # French
    Alphabet("äöüß", "é"),  # German
    Alphabet("áéíóúñ", "ü"),  # Spanish
    Alphabet("ãçáéíóê", "âàôõú"),  # Portuguese
    Alphabet("àèéò", "ìùíïóúç"),  # Italian, Catalan
    Alphabet("åäö", "é"),  # Swedish, Finnish
    Alphabet("åæø", "é"),  # Danish, Norwegian
    Alphabet("ðáíóúö", "éýþæ"),  # Icelandic
)
_CENTRAL = (
    Alphabet("łóąężś", "ćńź"),  # Polish
    Alphabet("áíéěčřšžý", "ůúďťňó"),  # Czech
    Alphabet("áíéčšžýú", "ľťäôďňóĺŕ"),  # Slovak
    Alphabet("áéóöő", "íúüű"),  # Hungarian
    Alphabet("čšžć", "đ"),  # Croatian, Slovene
    Alphabet("ăşţ", "âî"),  # Romanian
)
_TURKISH = (Alphabet("ıİüşçğ", "öâîû"),)
_BALTIC = (
    Alphabet("ėšžū", "ąčęįų"),  # Lithuanian
    Alphabet("āēīš", "ūčģķļņž"),  # Latvian
    Alphabet("äõü", "öšž"),  # Estonian
)
_CYRILLIC = (
    Alphabet("оаеинтрслкв", "бгдёжзймпуфхцчшщъыьэюя"),  # Russian, Bulgarian
    Alphabet("оаеиінтрслкв", "бгґдєжзїймпуфхцчшщьюя"),  # Ukrainian
    Alphabet("оаеинтрслкв", "бгдђжзјљмњпћуфхцчџшѓќѕ"),  # Serbian, Macedonian
)
_GREEK = (Alphabet("αάοιίετνρκλςσ", "βγδέζηήθμξόπυύφχψωώϊϋΐΰ"),)
_HEBREW = (Alphabet("יוהלרתבמאשנ", "גדזחטךכםןסעףפץצק"),)
_ARABIC = (Alphabet("اليمونربةتس", "ءآأؤإئثجحخدذزشصضطظعغفقكهىپچژکگ"),)

# By Python's name for each. Of two that spell a list equally well, the earlier is taken.
CODE_PAGES = {
    "cp1252": CodePage(gettext_noop("Western (Windows)"), _WESTERN),
    "mac_roman": CodePage(gettext_noop("Western (Mac Roman)"), _WESTERN),
    "cp850": CodePage(gettext_noop("Western (DOS 850)"), _WESTERN),
    "cp437": CodePage(gettext_noop("Western (DOS 437)"), _WESTERN),
    "iso8859_15": CodePage(gettext_noop("Western (ISO 8859-15)"), _WESTERN),
    "cp1250": CodePage(gettext_noop("Central European (Windows)"), _CENTRAL),
    "iso8859_2": CodePage(gettext_noop("Central European (ISO 8859-2)"), _CENTRAL),
    "cp852": CodePage(gettext_noop("Central European (DOS 852)"), _CENTRAL),
    "mac_latin2": CodePage(gettext_noop("Central European (Mac)"), _CENTRAL),
    "cp1254": CodePage(gettext_noop("Turkish (Windows)"), _TURKISH),
    "cp857": CodePage(gettext_noop("Turkish (DOS 857)"), _TURKISH),
    "mac_turkish": CodePage(gettext_noop("Turkish (Mac)"), _TURKISH),
    "cp1257": CodePage(gettext_noop("Baltic (Windows)"), _BALTIC),
    "cp775": CodePage(gettext_noop("Baltic (DOS 775)"), _BALTIC),
    "cp1251": CodePage(gettext_noop("Cyrillic (Windows)"), _CYRILLIC),
    "koi8_u": CodePage(gettext_noop("Cyrillic (KOI8)"), _CYRILLIC),
    "cp866": CodePage(gettext_noop("Cyrillic (DOS 866)"), _CYRILLIC),
    "mac_cyrillic": CodePage(gettext_noop("Cyrillic (Mac)"), _CYRILLIC),
    "cp1253": CodePage(gettext_noop("Greek (Windows)"), _GREEK),
    "cp737": CodePage(gettext_noop("Greek (DOS 737)"), _GREEK),
    "mac_greek": CodePage(gettext_noop("Greek (Mac)"), _GREEK),
    "cp1255": CodePage(gettext_noop("Hebrew (Windows)"), _HEBREW),
    "cp1256": CodePage(gettext_noop("Arabic (Windows)"), _ARABIC),
    "cp1258": CodePage(gettext_noop("Vietnamese (Windows)")),
    "cp874": CodePage(gettext_noop("Thai (Windows)")),
    "cp932": CodePage(gettext_noop("Japanese (Shift JIS)")),
    "euc_jp": CodePage(gettext_noop("Japanese (EUC)")),
    "gb18030": CodePage(gettext_noop("Chinese (GB 18030)")),
    "cp950": CodePage(gettext_noop("Chinese (Big5)")),
    "cp949": CodePage(gettext_noop("Korean (Windows)")),
}

_WORD = re.compile(rb"[A-Za-z\x80-\xff]{1,40}")
_SAMPLE = 300  # words
_END_OF_LATIN = "\u0250"
_VOWELS = "aeiouyæøœı"
_PUNCTUATION = "\xa0‘’“”„«»–—•·…€£°®™©¿¡"
# What each oddity counts against a code page.
_UNKNOWN, _RARE, _BORROWED, _MISPLACED, _IMPOSSIBLE = 0.5, 1, 2, 4, 8
_PLAUSIBLE = 1.7  # for each letter beyond ASCII


def guess(data: bytes, label: str = "") -> str:
    """A key of CODE_PAGES. `label` is a codec that the sender named, which settles a tie."""
    unusual = (word[0] for word in _WORD.finditer(data) if not word[0].isascii())
    words = list(dict.fromkeys(islice(unusual, _SAMPLE)))
    capitals = len(re.findall(rb"[A-Z]", data)) > 4 * len(re.findall(rb"[a-z]", data))
    oddity = {}
    for codec, page in CODE_PAGES.items():
        with suppress(UnicodeDecodeError):
            if page.alphabets and data.decode(codec):
                spelt = [word.decode(codec) for word in words]
                oddity[codec] = _of_letters(spelt, page) + sum(_of_word(w, capitals) for w in spelt)
    best = min(oddity, key=lambda codec: (oddity[codec], codec != label))
    if oddity[best] <= _PLAUSIBLE * sum(byte > 127 for word in words for byte in word):
        return best
    if len(words) < 10:  # too few for the library to tell
        return best
    others = [codec for codec, page in CODE_PAGES.items() if not page.alphabets]
    found = from_bytes(data, cp_isolation=[label] if label in others else others).best()
    return found.encoding if found and found.encoding in others else best


def _of_letters(words: list[str], page: CodePage) -> int:
    """How badly the letters fit the language that they fit best."""
    letters = Counter(c for word in words for c in word if not (c.isascii() or c in _PUNCTUATION))
    known = "".join(common + rare for common, rare in page.alphabets)

    def cost(letter: str, alphabet: Alphabet) -> int:
        letter = letter if letter == "İ" else letter.lower()
        if letter in alphabet.common:
            return 0
        return _RARE if letter in alphabet.rare else _BORROWED if letter in known else _IMPOSSIBLE

    return min(sum(cost(c, each) * n for c, n in letters.items()) for each in page.alphabets)


def _of_word(word: str, capitals: bool) -> float:
    """Counts what no language does, such as a capital, a dash or another script inside a word."""
    faults = sum(a.islower() and b.isupper() for a, b in pairwise(word))
    if capitals or sum(map(str.isupper, word[:2])) == 2:
        faults += sum(c.islower() and c != "ß" for c in word)
    faults += sum(c in _PUNCTUATION and c not in "’\xa0" for c in word[1:-1])
    faults += word[0] in "’”…®™°" or word[-1] in "‘„•¿¡"
    letters = [c for c in word.lower() if c.isalpha()]
    latin = [unicodedata.normalize("NFD", c)[0] for c in letters if c < _END_OF_LATIN]
    if 0 < len(latin) < len(letters):
        faults += len(letters)
    elif len(latin) > 2 and not any(map(str.isascii, letters)):
        faults += len(letters) // 2
    shape = "".join("v" if c in _VOWELS else "c" for c in latin)
    marks = sum(c in _PUNCTUATION for c in re.sub(r"(?i)^[dlo]’(?=\w)|’(?=[st]$)", "", word))
    awkward = len(re.findall(r"vvv|cccc|^c+$", shape)) + marks
    unknown = not (word.isalpha() and len(latin) == len(word) > 3 and is_english(word))  # CRÈME
    return _MISPLACED * faults + _RARE * awkward + _UNKNOWN * unknown
