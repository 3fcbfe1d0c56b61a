import re
from itertools import combinations

import pytest
from rapidfuzz.distance import OSA

from games import languages
from games.rules import fold
from games.rules.referee import is_english, judge
from games.words.lists import draft
from games.words.packs import SHIPPED, shipped
from tests.support.spreadsheets import read_list

SPOKEN = {
    "en": """
stop done pass guess clue yes no board game games map help rules login say whisper note nudge foul
resign again play team substitute away back timezone quiet name address unsubscribe never with for
and then or not maybe next first last try go pick please thanks best love cheers hi hello dear ok
okay sure wait end turn finish all one two three four five six seven eight nine zero
""",
    "de": """
ja nein nie weitergeben stopp halt ende fertig pass passe rate tipp hinweis hilfe regeln spielfeld
brett spiel spiele karte statistik anmelden nachricht bemerkung flüstern notiz erinnern foul
aufgeben nochmal spielen mit team ersatz abwesend zurück zeitzone ruhezeit aus name adresse sprache
schrift wörter leicht runde einfach eigene doppelt stumm und dann oder nicht danke dank bitte hallo
liebe gruß grüße morgen tag gut klar null eins zwei drei vier fünf sechs sieben acht neun
""",
    "es": """
sí no nunca enviar parar paro paso basta fin elijo pista ayuda reglas tablero partida partidas mapa
entrar mensaje comentario susurro nota avisar deshacer falta abandonar vez jugar con equipo ausente
vuelta zona silencio nombre dirección idioma letra baja palabras fácil turno doble mudo luego
gracias hola adiós saludos abrazo beso vale bueno claro cero uno dos tres cuatro cinco seis siete
ocho nueve
""",
    "fr": """
oui non jamais transmettre stop passe fin indice aide règles plateau partie parties carte connexion
message remarque note relancer annuler faute abandonner encore jouer avec équipe absent retour
fuseau silence rappels nom adresse mots facile tour simple perso double muet puis merci bonjour
salut bise bisou amitiés bien zéro un deux trois quatre cinq six sept huit neuf langue
""",
}
COMPOUNDS = """
air-plane back-pack cat-walk coco-nut dead-line door-bell fire-fly hot-spot ice-berg jack-pot
jig-saw key-hole land-mark life-boat lip-stick net-work out-let pad-lock pan-cake pass-port pop-corn
rain-bow sand-box sea-horse short-cut snap-shot snow-man suit-case sun-rise tea-pot wind-mill
"""

each_pack = pytest.mark.parametrize("name", SHIPPED)
each_language = pytest.mark.parametrize("language", languages.codes())


@each_language
def test_the_packs_are_large_enough_to_keep_games_fresh(language):
    assert len(shipped("standard", language)) >= 450
    assert len(shipped("simple", language)) >= (250 if language == "en" else 200)


def test_a_language_that_lacks_a_pack_gets_its_standard_one_or_the_english(tmp_path, monkeypatch):
    for code, name, word in (("it", "standard", "PESCA"), ("en", "simple", "ANT")):
        (tmp_path / code).mkdir()
        (tmp_path / code / f"{name}.txt").write_text(f"{word}\n\n")
    monkeypatch.setattr("games.words.packs.ROOT", tmp_path)
    assert shipped.__wrapped__("simple", "it") == ("PESCA",)
    assert shipped.__wrapped__("simple", "nl") == ("ANT",)


def test_an_unknown_pack_is_an_error():
    with pytest.raises(KeyError):
        shipped("../standard")


@each_pack
def test_words_are_english_and_fit_a_phone(name):
    words = shipped(name)
    assert [word for word in words if not re.fullmatch("[A-Z]{3,10}", word)] == []
    assert [word for word in words if not is_english(word)] == []
    assert sum(len(word) <= 8 for word in words) > 0.95 * len(words)


@each_pack
@each_language
def test_words_are_in_capitals_and_short(name, language):
    words = shipped(name, language)
    assert [w for w in words if not (w.isalpha() and w == w.upper() and 3 <= len(w) <= 10)] == []
    assert sum(len(word) <= 8 for word in words) > 0.9 * len(words)


@each_pack
@each_language
def test_no_word_is_a_command_or_small_talk(name, language):
    spoken = set(map(fold, f"{SPOKEN['en']} {SPOKEN.get(language, '')}".split()))
    assert [word for word in shipped(name, language) if fold(word) in spoken] == []


@each_pack
@each_language
def test_no_two_words_are_within_one_typo(name, language):
    pairs = combinations(map(fold, shipped(name, language)), 2)
    assert [pair for pair in pairs if OSA.distance(*pair) < 2] == []


@each_pack
@each_language
@pytest.mark.slow
def test_no_word_is_a_form_or_part_of_another(name, language):
    words = set(shipped(name, language))
    assert [word for word in words if judge(word, words - {word}, language=language)] == []


@each_pack
@each_language
def test_a_pack_saved_as_a_list_on_windows_is_read_as_written(name, language):
    words = shipped(name, language)
    assert read_list("\n".join(words).encode("cp1252")).words == words


@pytest.mark.parametrize(
    ("language", "heading", "total"),
    [
        ("de", "Nr;Wort;Bemerkung", "Summe"),
        ("de", "Kategorie;Begriff;Übersetzung", "Gesamt"),
        ("es", "Número;Palabra;Comentario", "Suma"),
        ("fr", "Thème;Mot;Remarque", "Somme"),
    ],
)
def test_a_table_may_be_headed_and_summed_in_any_language(language, heading, total):
    words, others = shipped("simple", language)[:30], shipped("simple")
    rows = [f"{others[at]};{word};{others[at + 30]}" for at, word in enumerate(words)]
    read = draft("\n".join([heading, *rows, f"{total};30;"]).encode())
    assert (read.parsed.words, read.warnings()) == (words, [])


@each_pack
def test_the_parts_of_compounds_are_refused_and_no_other_word_is_split(name):
    compounds = {word.replace("-", ""): word.split("-") for word in COMPOUNDS.upper().split()}
    for word in shipped(name):
        ends = [end for cut in range(3, len(word) - 2) for end in (word[:cut], word[cut:])]
        refused = {end for end in ends if (objection := judge(end, [word])) and objection.sure}
        parts = set(compounds.get(word, ()))
        assert refused - {f"{part}S" for part in parts} == parts, word
