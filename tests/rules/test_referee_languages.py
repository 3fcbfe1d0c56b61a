import csv
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import languages
from games.rules import judge
from games.rules.mentions import mentions


def ruling(clue, word, language, **house_rules):
    objection = judge(clue, [word], language=language, **house_rules)
    return "passed" if objection is None else "refused" if objection.sure else "asked"


@pytest.mark.parametrize(
    ("language", "word", "refused", "asked", "passed"),
    [
        ("de", "HUND", "hund Hunde HUNDEN", "Hündchen Huendchen Hundehütte", "hundert Tier"),
        ("de", "ZUG", "Züge Zuege zügen", "Schnellzug", "Zucker U-Bahn"),
        ("de", "SONNE", "Sonnen", "SONNENSCHEIN sonnig", "Sohn Nonne"),
        ("de", "STRASSE", "Straße STRAẞEN", "Straßenbahn", "Strauß"),
        ("de", "BRÜCKE", "Bruecke Brucke Bruecken", "Zugbrücke", "Bruch"),
        ("de", "BÄR", "Baer Bären", "Eisbär", "Bar"),
        ("de", "LAUFEN", "lief läuft gelaufen", "Läufer", "kaufen"),
        ("de", "REGENBOGEN", "Regen Bögen", "Regenmantel", "Wetter"),
        ("de", "ACHT", "acht", "", "Wachtel Nacht"),
        ("es", "FLOR", "flores", "florero", "flota"),
        ("es", "RATÓN", "raton ratones", "ratonera", "ración"),
        ("es", "SOL", "soles", "girasol solar", "soldado"),
        ("es", "PUNTA", "puntas", "sacapuntas", "punto"),
        ("es", "SACAPUNTAS", "punta sacar", "sacacorchos", "lápiz"),
        ("es", "MUÑECA", "muneca munecas", "muñequita", "mueca"),
        ("es", "CAMPANA", "campanas", "campanario", "campaña"),
        ("es", "DORMIR", "duerme durmió", "", "sueño"),
        ("fr", "CHÂTEAU", "châteaux chateaux", "", "chat"),
        ("fr", "CHAT", "chats", "chaton chatte", "chapeau château achat"),
        ("fr", "FEUILLE", "feuilles", "portefeuille feuillage", "feu"),
        ("fr", "ÎLE", "ile l’île d'îles presqu'île", "", "aujourd'hui arc-en-ciel l'eau"),
        ("fr", "ARC-EN-CIEL", "ciel arcs arcenciel", "", "en pluie"),
        ("fr", "CŒUR", "coeur coeurs", "", "chœur"),
        ("fr", "PÊCHE", "peche pêches", "péché", "poisson"),
        ("fr", "OURS", "ours", "ourson", "toujours concours"),
        ("it", "GATTO", "gatti", "gattopardo", "cane"),  # a dictionary, but no rules
        ("zz", "GATTO", "Gatto", "gattos", "cane"),  # neither
    ],
)
def test_forms_are_refused_kin_is_asked_about_and_lookalikes_pass(
    language, word, refused, asked, passed
):
    outcomes = {"refused": refused, "asked": asked, "passed": passed}
    wanted = {clue: outcome for outcome, clues in outcomes.items() for clue in clues.split()}
    assert {clue: ruling(clue, word, language) for clue in wanted} == wanted


def test_the_house_rules_hold_in_another_language():
    assert ruling("pomme de terre", "MER", "fr") == "refused"
    assert ruling("pomme de terre", "MER", "fr", phrases=True) == "passed"
    assert ruling("pommes de terre", "POMME", "fr", phrases=True) == "refused"
    assert ruling("pomme-soleil", "MER", "fr") == "asked"
    assert ruling("Macht", "MACHEN", "de") == "refused"
    assert ruling("Macht", "MACHEN", "de", wordplay=True) == "asked"


@pytest.mark.parametrize(
    ("language", "board", "sentence", "named"),
    [
        ("de", "BRÜCKE ZUG", "Die Bruecke ist gut.", True),
        ("de", "BRÜCKE ZUG", "Ich mag „Züge“!", True),
        ("de", "BRÜCKE ZUG", "Zuege sind toll", True),
        ("de", "BRÜCKE ZUG", "Die Brüvke", True),
        ("de", "BRÜCKE ZUG HUND", "Ich bin bis zum Montag weg, und du?", False),
        ("es", "FLOR PARAGUAS", "¿Flores?", True),
        ("es", "FLOR PARAGUAS", "Un abrazo para tu madre", False),
        ("fr", "ÎLE CHEVAL", "Pense à l’île", True),
        ("fr", "ÎLE CHEVAL", "J'aime les chevaux", True),
        ("fr", "ÎLE FOUR MAIN", "Il est tard, mais merci pour tout", False),
    ],
)
def test_talk_names_a_word_in_any_form_or_spelling(language, board, sentence, named):
    assert mentions(sentence, board.split(), language) == named


@settings(max_examples=60, deadline=None)
@given(st.text(st.characters(), max_size=50), st.sampled_from(languages.codes()))
def test_any_text_is_refused_beside_itself(text, language):
    assert judge(text, [text], language=language).sure


def test_english_loads_no_other_dictionary():
    script = (
        "import sys; from games.rules.mentions import mentions; mentions('dogs', ['DOG']);"
        " print('simplemma' in sys.modules)"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root) == b"False\n"


@pytest.mark.parametrize("language", ["de", "es", "fr"])
@pytest.mark.parametrize(("name", "floor"), [("tuning", 0.94), ("held_out", 0.9)])
def test_model_labelled_pairs_are_judged_right(language, name, floor):
    path = Path(__file__).parent / "clues" / f"{language}_{name}.tsv"
    pairs = list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"))
    rulings = [(p["verdict"], ruling(p["clue"], p["board_word"], language)) for p in pairs]
    right = sum((verdict == "valid") == (outcome == "passed") for verdict, outcome in rulings)
    assert right / len(pairs) >= floor
    assert ("valid", "refused") not in rulings
