"""The replies in replies_in/ are model-labelled: a phase, what is wanted, the text, and its moves.

`play` is played at once, `ask` is proposed, and `hold` does nothing unasked.
"""

import gettext
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import languages
from games.clock.dates import BadDate, read_return
from games.clock.durations import read_durations
from games.clock.quiet import read_quiet
from games.clock.zones import find_zone
from games.languages.notation import LanguageFile
from games.models import Game, Outcome, Player, Team
from games.reading import reader
from games.reading.commands import read_command, read_talk
from games.reading.detection import detect
from games.reading.hints import hints_of
from games.reading.inputs import Passage, ReadingContext, TypedText
from games.reading.play_options import Options, read_options
from games.reading.results import Command, Unclear, Understood
from games.reading.vocabulary import SpanKind, lexicon_of
from games.replies.commands.declaration import COMMANDS as DECLARED
from games.rules.moves import Guess, write_move
from games.words.packs import SHIPPED, shipped
from missions.catalogue import CITIES
from tests.support.deals import ALICE, BOB, CAROL, SALAD, WORDS, shorthand
from tests.support.mail import letter, reply

pytestmark = pytest.mark.any_database

FILES = {
    path.stem: [row.split("\t") for row in path.read_text("utf-8").splitlines()]
    for path in sorted(Path(__file__).with_name("replies_in").glob("*.txt"))
}
BOARDS = {language: tuple(rows[0][1].split()) for language, rows in FILES.items()}
CASES = [(language, *[*row, ""][:4]) for language, rows in FILES.items() for row in rows[1:]]
ASKED_ABOUT = {"de": "MOND", "es": "LUNA", "fr": "LUNE"}
GUESSING = {"guessing": True, "may_stop": True, "clues": frozenset({"reise"})}


def read(text, language, board, board_language=None, **context):
    context = ReadingContext(
        board,
        board,
        own_names=frozenset({"bill"}),
        other_names=frozenset({"alice"}),
        language=language,
        board_language=board_language or language,
        **context,
    )
    return reader.read(TypedText([Passage(text.split("\n"))]), context)


def played(*arguments, **context):
    reading = read(*arguments, **GUESSING, **context)
    return shorthand(map(write_move, reading.moves)) if isinstance(reading, Understood) else ""


@pytest.mark.parametrize(("language", "phase", "want", "typed", "meant"), CASES)
def test_a_reply_is_read_as_labelled(language, phase, want, typed, meant):
    board = BOARDS[language]
    asked = {"asked": True, "asked_moves": (Guess(ASKED_ABOUT[language]),)}
    context = {"clue": {"cluing": True}, "guess": GUESSING, "asked": GUESSING | asked}[phase]
    reading = read(typed.replace("\\n", "\n"), language, board, **context)
    if want == "hold":
        acts = reading.moves or reading.commands or reading.assent
        assert isinstance(reading, Unclear) or not acts
    elif want == "query":
        assert reading.queries == (meant,)
    elif want == "command":
        assert isinstance(reading, Understood)
        assert [" ".join(command).strip() for command in reading.commands] == [meant]
    else:
        assert isinstance(reading, Unclear if want == "ask" else Understood)
        assert shorthand(map(write_move, reading.moves)) == meant
        assert want in ("play", "ask", reading.assent)


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("de", "Nochmals vielen Dank!"), ("de", "Danke noch mal"), ("es", "Gracias otra vez"),
        ("es", "De nuevo, gracias"), ("fr", "Encore merci !"), ("fr", "Encore une fois, merci"),
    ],
)  # fmt: skip
def test_thanks_again_starts_no_game(language, typed):
    assert read(typed, language, BOARDS[language], over=True) == Understood(
        talk=typed, is_courtesy=True
    )


COMMANDS = {
    "help": "hilfe|ayuda|aide", "rules": "regeln|reglas|règles",
    "board": "spielfeld|tablero|plateau", "games": "spiele|partidas|parties",
    "map": "karte|mapa|carte", "stats": "statistik|estadísticas|statistiques",
    "login": "anmelden|entrar|connexion", "tell x": "nachricht x|mensaje x|message x",
    "say x": "bemerkung x|comentario x|remarque x", "note x": "notiz x|nota x|note x",
    "whisper x": "flüstern x|susurro x|chuchoter x", "nudge": "erinnern|avisar|relancer",
    "undo": "zurücknehmen|deshacer|annuler", "foul": "foul|falta|faute",
    "resign": "aufgeben|abandonar|abandonner", "again": "nochmal|otra vez|encore",
    "play": "spielen|jugar|jouer", "team Eulen": "team Eulen|equipo Eulen|équipe Eulen",
    "new map": "neue karte|nuevo mapa|nouvelle carte", "back": "zurück|de vuelta|de retour",
    "substitute a@b.c": "ersatz a@b.c|sustituto a@b.c|remplaçant a@b.c",
    "timezone Oslo": "zeitzone Oslo|zona horaria Oslo|fuseau Oslo",
    "quiet 22-7": "ruhezeit 22-7|silencio 22-7|silence 22-7",
    "reminders 1d": "erinnerungen 1d|recordatorios 1d|rappels 1d",
    "name Zoë": "name Zoë|nombre Zoë|nom Zoë", "language en": "sprache en|idioma en|langue en",
    "address a@b.c": "adresse a@b.c|dirección a@b.c|adresse a@b.c",
    "large print": "große schrift|letra grande|gros caractères",
    "normal print": "normale schrift|letra normal|caractères normaux",
    "fewer questions": "weniger fragen|menos preguntas|moins de questions",
    "more questions": "mehr fragen|más preguntas|plus de questions",
    "digest on": "zusammenfassung an|activar resumen|activer le résumé",
    "digest off": "zusammenfassung aus|desactivar resumen|désactiver le résumé",
    "club Eulen": "club Eulen|club Eulen|club Eulen", "members": "mitglieder|miembros|membres",
    "join K7QF-2MXP": "beitreten K7QF-2MXP|unirme K7QF-2MXP|rejoindre K7QF-2MXP",
    "standings": "rangliste|clasificación|classement",
    "sit out": "aussetzen|descansar|faire une pause",
    "sit in": "wieder mitspielen|reincorporarme|reprendre ma place",
    "start round": "durchgang starten|empezar ronda|lancer la manche",
    "leave club": "club verlassen|dejar el club|quitter le club",
    "round report 2": "clubbericht 2|informe de ronda 2|bilan de manche 2",
    "computer bold": "computer mutig|ordenador audaz|ordinateur audacieux",
    "computer careful": "rechner vorsichtiger|ordenador más prudente|ordi prudent",
    "computer normal": "computer normal|ordenador normal|ordinateur normal",
    "away": "abwesend|ausente|absent",
    "unsubscribe": "abbestellen|darme de baja|désabonner",
}  # fmt: skip


@pytest.mark.parametrize("english", COMMANDS)
def test_each_command_works_in_the_players_language_and_in_english(english):
    meant = read_talk(english) or read_command(english)
    assert meant
    for language, own in zip(FILES, COMMANDS[english].split("|"), strict=True):
        for typed in (own, own[0].upper() + own[1:], english):
            assert (read_talk(typed, language) or read_command(typed, language)) == meant


@pytest.mark.parametrize("language", languages.codes())
def test_every_list_of_a_language_is_well_formed_and_has_a_job(language):
    assert hints_of(language).questions and lexicon_of(language).kinds
    for name, tables in {
        "hints": "moves asking questions wishes",
        "replies": "numbers",
        "mail": "apps machines strangers",
    }.items():
        own, english = LanguageFile(language, name), LanguageFile("en", name)
        for table in tables.split():
            assert set(own.get(table)) <= set(english.get(table))


@pytest.mark.parametrize("language", FILES)
def test_every_command_that_is_declared_has_a_form_in_each_language(language):
    sheet = LanguageFile(language, "commands")
    typed = {verb for verb, command in DECLARED.items() if command.forms or command.is_talk}
    assert {*sheet.get("commands"), *sheet.get("keywords")} == typed
    assert {(read_talk(x) or read_command(x)).verb for x in COMMANDS} <= typed


@pytest.mark.parametrize("language", languages.codes())
def test_no_phrase_that_stops_a_turn_can_be_taken_for_anything_else_in_a_move(language):
    answers = {SpanKind.STOP, SpanKind.YES, SpanKind.NO}
    stops = {x: kinds for x, kinds in lexicon_of(language).kinds.items() if SpanKind.STOP in kinds}
    assert len(stops) > 50 and [x for x, kinds in stops.items() if not kinds <= answers] == []


def test_a_mistake_in_a_list_is_named():
    with pytest.raises(ValueError, match=r'de/replies.toml: the brackets do not match in "\(a\|b"'):
        LanguageFile("de", "replies").expand(["(a|b"])


@pytest.mark.parametrize("language", FILES)
@pytest.mark.parametrize("pack", SHIPPED)
def test_every_word_of_a_pack_is_played_when_typed_alone(language, pack):
    kinds = lexicon_of(language).kinds  # OMA is asked about, as it may be who signs
    words = [
        word for word in shipped(pack, language) if SpanKind.NAME not in kinds.get(word.lower(), ())
    ]
    assert [word for word in words if played(word.lower(), language, (word,)) != word] == []


@pytest.mark.parametrize("language", FILES)
@given(data=st.data())
@pytest.mark.slow
def test_no_text_crashes_the_reader_and_none_with_an_unknown_word_is_understood(language, data):
    known = sorted(lexicon_of(language).kinds)[::50]
    pieces = st.sampled_from([*BOARDS[language], *known, *",.:?!'¿¡2\n", "l'", "la", "un"])
    text = " ".join(data.draw(st.lists(pieces, max_size=8)))
    read(text, language, BOARDS[language], cluing=True)
    assert not played(f"{text} qzx.", language, BOARDS[language])


@pytest.mark.parametrize(
    ("typed", "language", "board", "board_language", "moves"),
    [
        ("Bruecke and Straße", "en", ("BRÜCKE", "STRASSE"), "de", "BRÜCKE, STRASSE"),
        ("Bruecke", "de", ("BRÜCKE",), "en", "BRÜCKE"),
        ("Bruecke", "en", ("BRÜCKE",), "en", ""),
        ("Brücke", "de", ("BRUECKE",), "de", "BRUECKE"),
        ("Mueller", "de", ("MÜLLER", "MUELLER"), "de", "MUELLER"),
        ("Muehlbaer", "de", ("MÜHLBAER", "MUEHLBÄR"), "de", ""),
        ("Ich nehme ranch und moon", "de", WORDS, "en", "RANCH, MOON"),
        ("Ich nehme die moon", "de", ("DIE", "MOON"), "en", ""),
        ("Ich rate DIE", "de", ("DIE", "MOON"), "en", "DIE"),
        ("l'île and stop", "en", ("ÎLE",), "fr", "ÎLE, stop"),
        ("lune or train", "en", ("LUNE", "OR", "TRAIN"), "fr", ""),
        ("Ich nehme das Wort und Mond", "de", ("WORT", "MOND"), "de", ""),
        ("Deutsch", "en", ("DEUTSCH",), "de", ""),
        ("Mond und Zug", "en", ("MOND", "ZUG"), "de", ""),
    ],
)
def test_the_board_may_be_in_another_language(typed, language, board, board_language, moves):
    assert played(typed, language, board, board_language) == moves


@pytest.mark.parametrize("language", languages.codes())
@pytest.mark.parametrize(
    ("typed", "chosen"),
    [
        ("Deutsch", "de"), ("auf Deutsch bitte", "de"), ("en español", "es"), ("In English!", "en"),
        ("Francais, s'il vous plaît", "fr"), ("language de", "de"), ("Sprache: Deutsch", "de"),
        ("German please", "de"), ("language Klingon", None),
    ],
)  # fmt: skip
def test_a_language_is_chosen_in_any_language(language, typed, chosen):
    verb, name = read_command(typed, language)
    assert (verb, languages.find(name)) == ("language", chosen)


@pytest.mark.parametrize("typed", ["French", "de", "In Berlin", "Language is hard work"])
def test_talk_of_a_language_chooses_none(typed):
    assert read_command(typed) is None


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        (
            "de",
            "bis 5. Januar|bis zum 5.1.|10 Tage|vom 2. bis 5. Jänner|bis 5/1|until 5 Jan"
            "|bis Dienstag, den 5.",
        ),
        (
            "es",
            "hasta el 5 de enero|diez días|del 2 al 5 de enero|hasta el 5/1/2027|hasta el martes 5",
        ),
        (
            "fr",
            "jusqu’au 5 janvier|10 jours|du 1er au 5 janv.|pendant une semaine et 3 jours|10 days",
        ),
    ],
)
def test_a_date_is_read_in_the_players_language(language, texts):
    for text in texts.split("|"):
        assert read_return(text, date(2026, 12, 26), language) == (date(2027, 1, 5),), text
    with pytest.raises(BadDate, match="There is no 31 February 2027"):
        read_return("31.2.2027", date(2026, 12, 26), language)


@pytest.mark.parametrize(
    ("language", "hours", "waits", "off", "zone"),
    [
        ("de", "von 22 Uhr bis 7:30 Uhr", "1 Tag und drei Tage", "aus", "Moskau"),
        ("es", "de 10 de la noche a las 7:30", "1 día y 3 dias", "no", "hora de Moscú"),
        ("fr", "de 22h à 7h30", "1j, 3 jours", "non", "Moscou"),
    ],
)
def test_hours_waits_and_zones_are_read_in_the_players_language(language, hours, waits, off, zone):
    assert str(read_quiet(hours, language)) == "22:00-07:30"
    assert read_durations(waits, language) == (timedelta(1), timedelta(3))
    assert (read_quiet(off, language), read_durations(off, language)) == (None, ())
    assert find_zone(zone, language) == "Europe/Moscow"
    assert find_zone("Rio de Janeiro", language) == "America/Sao_Paulo"


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("de", "mit a@b.cd mit c@d.ef 10 Runden einfach Wortspiel stumm auf Englisch"),
        ("es", "con a@b.cd con c@d.ef 10 turnos sencillo ingenio mudo en inglés"),
        ("fr", "avec a@b.cd avec c@d.ef 10 tours simple calembours muet en anglais"),
        ("fr", "a@b.cd with c@d.ef 10 turns simple wordplay silent language en"),
    ],
)
def test_play_options_are_read_in_the_players_language(language, typed):
    rules = ("silent", "wordplay")
    assert read_options(typed, language) == Options(
        ("a@b.cd",), ("c@d.ef",), turns=10, pack="simple", house_rules=rules, language="en"
    )


def test_a_city_is_found_by_its_name_in_the_catalogue(monkeypatch):
    class Catalogue(gettext.NullTranslations):
        def gettext(self, message):
            return {"Cape Town": "Ciudad del Cabo", "Cairo": "El Cairo"}.get(message, message)

    monkeypatch.setattr(languages, "_catalogue", lambda code: Catalogue())
    for typed, city in {
        "en Ciudad del Cabo": "Cape Town",
        "el cairo": "Cairo",
        "Río de Janeiro": "Rio de Janeiro",
        "Moscow": "Moscow",
    }.items():
        assert read_options(typed, "es") == Options(city=CITIES[city])
    assert read_options("Ciudad del Cavo", "es").misspelt


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("spielen bob@example.org", "de"), ("Hallo, ich möchte gern mitspielen", "de"),
        ("¡Ayuda!", "es"), ("jouer avec bob@example.org", "fr"), ("en español", "es"),
        ("I would like to play with bob@example.org", "en"), ("play bob@example.org", None),
        ("Hallo", None), ("Message: the carte", None), ("", None), ("ich@und.de", None),
    ],
)  # fmt: skip
def test_a_first_mails_language_is_told_only_by_real_evidence(text, language):
    assert detect([text]) == language


def test_a_first_mail_in_german_starts_a_german_game(office):
    question = office.write(ALICE, f"Hallo,\nich möchte mit {BOB} spielen.")
    office.reply(question, "Ja, gerne!")
    office.reply(BOB, "Ich bin dabei")
    assert (Game.objects.get().language, Player.objects.get(email=ALICE).language) == ("de", "de")


def test_a_first_mails_header_counts_only_if_its_words_do_not(office):
    for sender, verb, stated in ((ALICE, "play", "fr-FR"), (CAROL, "jugar", "en-US")):
        mail = letter(sender, f"{verb} {BOB}")
        mail["Content-Language"] = stated
        office.send(mail)
    assert [Player.objects.get(email=who).language for who in (ALICE, CAROL)] == ["fr", "es"]


def test_junk_in_another_language_gets_no_answer(office):
    office.send(letter(CAROL, "Die besten Preise für Sie und Ihre Familie, wir liefern gern."))
    assert (office.outcome(), Player.objects.exists()) == (Outcome.JUNK, False)


def test_an_invitation_stays_open_after_a_choice_of_language(office):
    office.reply(office.write(ALICE, f"play {BOB} deutsch"), "yes")
    answer = office.reply(BOB, "en español")
    assert (answer.expect, Player.objects.get(email=BOB).language) == ("yes", "es")
    office.reply(answer, "¡Me apunto!")
    assert Game.objects.get().language == "de"


def test_an_unknown_language_gets_the_list_and_changes_nothing(office):
    office.game(SALAD)
    assert "Deutsch (de)" in office.reply(BOB, "language Klingon").prose
    assert Player.objects.get(email=BOB).language == ""


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("de", "Ich nehme ranch\n\nVon meinem iPhone gesendet"),
        (
            "de",
            "ranch\n\nDiese Nachricht wurde von meinem Android Mobiltelefon mit GMX Mail gesendet.",
        ),
        ("de", "ranch\n\nGesendet von Outlook für iOS"),
        ("es", "Elijo ranch\n\nObtener Outlook para Android"),
        ("es", "ranch\n\nEnviado desde mi smartphone Samsung Galaxy."),
        ("fr", "Je choisis ranch\n\nEnvoyé depuis mon appareil Galaxy"),
        ("en", "ranch\n\nEnvoyé de mon iPad"),
    ],
)
def test_an_apps_own_line_is_set_aside(office, language, typed):
    game = office.game(SALAD)
    office.reply(office.reply(BOB, f"language {language}"), typed)
    assert office.played(game, 1) == "RANCH"


@pytest.mark.parametrize(
    ("language", "typed", "outcome"),
    [
        ("de", "Ich bin bis 5. Januar abwesend.", Outcome.DONE),
        ("de", "Ich bin bis 5. Januar abwesend.\nIn dringenden Fällen hilft Eva.", Outcome.MACHINE),
        ("es", "Estaré ausente y responderé a mi regreso.", Outcome.MACHINE),
        ("fr", "Je suis absent jusqu'au 5 janvier", Outcome.DONE),
        ("fr", "Je suis actuellement absente du bureau.", Outcome.MACHINE),
    ],
)
def test_a_responder_is_told_from_a_player_who_is_away(office, language, typed, outcome):
    office.game(SALAD)
    mail = reply(office.reply(BOB, f"language {language}"), typed)
    mail.clear_content()
    mail.set_content(typed)
    office.send(mail)
    assert office.outcome() == outcome


def test_a_reply_to_a_whisper_is_a_move_only_if_it_is_announced():
    context = ReadingContext(WORDS, WORDS, guessing=True, language="de")
    whispers = (
        TypedText([Passage([text])]) for text in ("ranch", "flüstern: ranch", "ich rate ranch")
    )
    assert [reader.read_whisper_reply(typed, context) for typed in whispers] == [
        *[Understood(commands=(Command("whisper", "ranch"),), named=("RANCH",))] * 2,
        Understood((Guess("RANCH"),)),
    ]


def test_arguments_and_word_lists_are_read_in_the_players_language(office):
    office.game(SALAD)
    office.reply(BOB, "Français")
    office.reply(BOB, f"fuseau Genève\nrappels non\nremplaçant {CAROL} pour {BOB}")
    bob = Player.objects.get(email=BOB)
    assert (bob.zone, bob.reminder_schedule, office.latest(CAROL).expect) == (
        "Europe/Zurich",
        (),
        "yes",
    )
    office.reply(office.reply(BOB, "mots :\n" + "\n".join(shipped("simple", "fr")[:30])), "oui")
    assert Team.objects.get().pack == "own"


@pytest.mark.parametrize(
    ("language", "typed", "moves"),
    [
        ("de", "Spitze, danke!", ""), ("de", "Spitze! Hund", ""), ("de", "Spitze", "SPITZE"),
        ("de", "Ich nehme Spitze!", "SPITZE"), ("de", "Hund, Spitze!", ""),
        ("fr", "Chouette, merci", ""), ("en", "Magic!", ""),
    ],
)  # fmt: skip
def test_a_cry_of_joy_is_not_taken_for_the_word_on_the_board(language, typed, moves):
    assert played(typed, language, ("SPITZE", "HUND", "CHOUETTE", "MAGIC")) == moves


def test_an_invitation_names_the_other_languages(office):
    office.reply(office.write(ALICE, f"spielen {BOB}"), "ja")
    assert "to get this invitation in English" in office.latest(BOB).prose
    again = office.reply(BOB, "English")
    assert (again.expect, "invites you to play" in again.subject) == ("yes", True)


@pytest.mark.parametrize(
    ("body", "language"),
    [
        ("Hello, how does this work?", "en"), ("Hallo, wie funktioniert das?", "de"),
        ("Hola, ¿cómo funciona esto?", "es"), ("Bonjour ! Comment ça marche ?", "fr"),
    ],
)  # fmt: skip
def test_a_strangers_question_is_answered_after_a_greeting(office, body, language):
    (answer,) = office.send(letter(ALICE, body, subject=""))
    assert answer.message["Content-Language"] == language
