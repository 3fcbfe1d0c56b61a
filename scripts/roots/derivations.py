"""Words made by adding a prefix or suffix. Spelling proposes a stem, and the sources confirm it."""

from collections.abc import Iterator

from games.rules.referee.affixes import without_suffix
from scripts.roots.lexicon import EVERYDAY, FAMILIAR, Lexicon


def _affixes(text: str) -> tuple[str, ...]:
    return tuple(text.split())


PLAIN_SUFFIXES = _affixes("ness less ful like hood ship dom ly ish esque ward wards wise proof")
SUFFIXES = PLAIN_SUFFIXES + _affixes(
    "y ie ey er or ar ed ing en n ern est ess ress ette et let ling kin ee eer ier yer ster ist "
    "ian an ean ese i ite ism ize ise ify ate ation ition ion ment ance ence ancy ency ant ent "
    "age ade ure al ial ual ical ic tic atic ics ous ious eous uous ive ative itive able ible "
    "ary ory ery ry ity ty cy acy th some fold most oid ine ology arium ally ically ily"
)
PLAIN_PREFIXES = _affixes("un non anti semi multi mini mega micro ultra hyper pseudo")
PREFIXES = PLAIN_PREFIXES + _affixes(
    "re dis mis pre de in im il ir en em be a co sub inter trans tele bi tri uni mid fore auto bio "
    "eco geo hydro photo electro"
)
_AMERICAN = [
    pair.split(">")
    for pair in _affixes("our>or re>er ise>ize ey>ay ce>se ll>l ae>e ough>ow que>ck y>i y>a ou>o")
]
_NATIVE = _affixes("ed ing er en est y ie ey")
_DROPPED = _affixes("a o y e us um is ia ic ics ism ist")


def stems(lexicon: Lexicon, forms: dict[str, set[str]], word: str) -> set[str]:
    headword = lexicon.headword(word)
    cited = lexicon.etymons.get(word, set()) | lexicon.affixed.get(word, set())
    found = {stem for stem in headword.relatives if _is_stem_of(lexicon, stem, word)}
    for stem, plain in candidates(lexicon, word):
        defines = bool(forms.get(stem, {stem}) & headword.defined_by)
        if _is_confirmed(lexicon, word, stem, plain=plain, cited=stem in cited, defines=defines):
            found.add(stem)
    for stem in cited & headword.defined_by:
        if _is_stem_of(lexicon, stem, word) and _shared_start(stem, word) >= len(stem) - 2:
            found.add(stem)
    if word.endswith("th"):  # which may take the place of a last letter, as in DEATH and TRUTH
        found |= {s for s in headword.defined_by if len(s) > 3 and s[:-1] == word[:-2]}
    return found | set(_other_spellings(lexicon, word))


def candidates(lexicon: Lexicon, word: str) -> Iterator[tuple[str, bool]]:
    """Each possible stem, and whether its affix is one that is seldom there by accident."""
    found = [
        (stem, suffix in PLAIN_SUFFIXES)
        for suffix in SUFFIXES
        for stem in _respelled(word, suffix)
        if len(stem) <= len(word) and stem != word
    ]
    found += [
        (word.removeprefix(prefix), prefix in PLAIN_PREFIXES)
        for prefix in PREFIXES
        if word.startswith(prefix)
    ]
    for stem, plain in found:
        if len(stem) > 2 and stem in lexicon.words and stem in lexicon.headwords:
            yield stem, plain


def _other_spellings(lexicon: Lexicon, word: str) -> Iterator[str]:
    """Synonyms that are the word cut short (RHINO) or spelled the American way (COLOR)."""
    american = {word.replace(british, plain) for british, plain in _AMERICAN}
    for other in lexicon.headword(word).synonyms - {word}:
        is_clipped = 3 < len(other) < len(word) - 3 and word.startswith(other)
        if other in lexicon.words and (is_clipped or other in american):
            yield other


def _respelled(word: str, suffix: str) -> Iterator[str]:
    yield from without_suffix(word, suffix)
    bare = word.removesuffix(suffix)
    if bare == word or len(bare) < 4 or suffix[0] not in "aeiouy":
        return
    if suffix not in _NATIVE:
        yield from (bare + ending for ending in _DROPPED if len(ending) < len(suffix))
    if bare.endswith("r"):
        yield bare[:-2] + "re" if bare.endswith("er") else bare[:-1] + "er"


def _is_confirmed(
    lexicon: Lexicon, word: str, stem: str, *, plain: bool, cited: bool, defines: bool
) -> bool:
    """An everyday word has often drifted from its stem, so it takes more than an etymology."""
    if lexicon.is_name(word) or lexicon.is_name(stem):
        return defines and cited
    if defines:
        return True
    if word not in lexicon.headwords:
        return cited or plain
    if lexicon.level(word) > FAMILIAR:
        return cited or (plain and lexicon.level(stem) <= EVERYDAY)
    describes = lexicon.pos(word) <= {"a", "r"} and word.endswith(("y", "ed", "able", "ful"))
    return cited and (plain or describes or lexicon.level(word) > EVERYDAY)


def _is_stem_of(lexicon: Lexicon, stem: str, word: str) -> bool:
    """Whether a word that is related in meaning is the shorter, and is spelled much alike."""
    if stem not in lexicon.words or (len(stem), stem) >= (len(word), word) or len(stem) < 3:
        return False
    shared = _shared_start(stem, word)
    return shared >= 3 and 2 * shared >= len(stem)


def _shared_start(one: str, other: str) -> int:
    return max(size for size in range(len(one) + 1) if other.startswith(one[:size]))
