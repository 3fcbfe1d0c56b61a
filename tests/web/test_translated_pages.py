"""Every kind of page in the pseudo-language, where text outside the catalogues stands out."""

import re
from datetime import timedelta
from html.parser import HTMLParser

import pytest
from django.conf import settings as django_settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.test import Client
from django.test.signals import template_rendered
from django.utils import timezone, translation

from games import languages
from games.accounts import signin
from games.clock.zones import zone_names
from games.models import Club, Game, Invitation, Kind, Note, Outbound, Player, Silence
from games.outbound import links
from games.rules import HouseRule
from games.teams import roster
from games.web.practice import sample_club, sample_team
from scripts import translations
from tests.support import deals, pseudo
from tests.support.deals import ALICE, BOB, CAROL, DAVE
from tests.support.post_office import catch_up
from tests.support.spreadsheets import as_xlsx
from tests.web import pages
from tests.web.pages import team_url, url_of

ERIN = "erin@example.org"
NAMES = ("Duet by Mail", "Alice Bob Carol Dave Erin Ada Max", "salad weather ranches zz")
DATA = (*NAMES, *deals.WORDS, *map(languages.own_name, languages.codes()))
READ_OUT = re.compile(r"aria-label|title|alt|placeholder|data-say-\w+")
IN_SUDDEN_DEATH = "a salad 1; b PIANO; b RANCH; a RUSSIA; a TIGER"


class Text(HTMLParser):
    """All that a person or a screen reader is told."""

    def __init__(self, page):
        super().__init__()
        self.parts = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.parts += [value for name, value in attributes if READ_OUT.fullmatch(name)]

    def handle_data(self, data):
        self.parts.append(data)


class Proofreader:
    def __init__(self):
        self.leaks, self.templates = {}, set()

    def note_template(self, template, **_):
        self.templates.add(template.name)

    def __call__(self, response, *data, status=200):
        assert response.status_code == status, pages.prose(response)
        assert response["Content-Language"] == pseudo.CODE
        self.read(response.text, response.request["PATH_INFO"], data)
        return response

    def read(self, page, where, data=()):
        for word in pseudo.leaks(" ".join(Text(page).parts), (*DATA, *data)):
            self.leaks.setdefault(word, where)

    def do(self, browser, url, action, *data, status=200, **fields):
        return self(pages.do(browser, url, action, **fields), *data, status=status)


def dealt(script="", **fields):
    """A team's name is stored text, which no page translates."""
    game = pages.game(script, **fields)
    roster.rename(game.team, "zz")
    return game


def as_a_visitor(check):
    visitor = Client()
    for url in ("/", "/rules/", "/sign-in/", "/sign-in/sent/", "/check-your-mail/"):
        check(visitor.get(url))
    check(visitor.get("/sign-in/gone/"), status=410)
    check(visitor.get(signin.new_link(pages.player(ALICE))))
    check(visitor.get("/nowhere/"), status=404)
    check(visitor.post("/", {"do": "nothing"}), status=400)
    check(Client(enforce_csrf_checks=True).post("/"), status=403)
    check.do(visitor, "/", "start", email=ERIN, partners="zz", status=422)
    check.do(visitor, "/", "start", email=ERIN, partners=BOB, language="zz", status=422)
    check.do(visitor, "/sign-in/", "link", email="zz", status=422)
    with translation.override(pseudo.CODE):
        for name in ("403.html", "500.html"):
            check.read(render_to_string(name), name)


def at_the_table(check, visit):
    alice, bob, carol = map(visit, (ALICE, BOB, CAROL))
    rules = [rule for rule in HouseRule if rule is not HouseRule.SILENT]
    game = dealt(a=(ALICE, CAROL), house_rules=rules, mission="Cairo")
    url = url_of(game)
    check(alice.get(url))
    check.do(alice, url, "clue", seen=0, clue="ranches", number="", status=422)
    check.do(alice, url, "clue", seen=0, clue="ranches", number=2, status=422)
    check.do(alice, url, "clue", seen=0, clue="salad", number=3, meant="RANCH")
    for action, field in (("tell", "tell"), ("say", "remark"), ("whisper", "whisper")):
        check.do(alice, url, action, **{field: "zz"})
    check.do(alice, url, "nudge")
    for action in ("undo", "resign"):
        check.do(alice, url, action, seen=1)
    check.do(bob, url, "foul", seen=1)
    for query in ("?pick=RANCH", "?pick=RANCH&seen=0", "live/?pick=RANCH", "live/?pick=ANT&seen=0"):
        check(bob.get(url + query))
    check(bob.get(f"{url}?as={pages.player(ALICE).pk}"))
    check.do(bob, url, "guess", seen=1, word="RANCH")
    check.do(bob, url, "guess", seen=0, word="DOLL", status=422)
    check.do(bob, url, "guess", seen=2, word="PIANO")
    check.do(alice, url, "substitute", substitute=DAVE, leaving=CAROL)
    dave = visit(DAVE)
    check(dave.get("/"))
    check.do(dave, "/", "accept", invitation=Invitation.objects.latest("id").pk)
    check(carol.get(url))
    check(alice.get(url_of(dealt(deals.ALL_OF_A, house_rules=["silent"]))))
    last_chance = dealt("a salad 1; b PIANO; b RANCH; a RUSSIA", turns=1, mistakes=1)
    check(alice.get(url_of(last_chance)))


def in_replays(check, visit):
    alice, bob = map(visit, (ALICE, BOB))
    meant = [{"side": "a", "clue": "salad", "number": 1, "for": ["RANCH"]}]
    meant += deals.record("b RANCH, stop; b resign")["moves"]
    for game in (
        dealt(moves=meant),
        dealt("a weather 1, undo; a salad 1; b foul; b WHALE", a=(ALICE, CAROL)),
        dealt(IN_SUDDEN_DEATH, turns=1, mistakes=1),
        dealt("a resign"),
    ):
        for step in range(game.move_count + 1):
            check(alice.get(f"{url_of(game)}?step={step}"))
        check(bob.get(url_of(game)))
    check.do(alice, url_of(dealt(deals.WON)), "say", remark="zz")


def in_a_team(check, visit):
    alice, game = visit(ALICE), dealt(mission="Tokyo")
    team, settings = team_url(game), team_url(game, "settings/")
    Note.objects.bulk_create(Note(team=game.team, author=pages.player(BOB)) for _ in range(14))
    check.do(alice, team, "note", note="zz")
    check(alice.get(f"{team}?notes=2"))
    asked = check.do(alice, team, "delete-note", number=Note.objects.latest("id").pk)
    check(pages.confirm(alice, asked))
    for city in ("prague", "cairo", "tokyo", "easy"):
        check(alice.get(team_url(game, f"play/{city}/")))
    check.do(alice, team_url(game, "play/tokyo/"), "start")
    check.do(alice, settings, "invite", guest=ERIN)
    check.do(alice, settings, "rename", name="zz")
    check.do(alice, settings, "lineup", status=422)
    check(pages.confirm(alice, check.do(alice, settings, "fresh-map")))
    check(alice.get(team_url(game, "maps/1/")))
    check.do(alice, "/", "start", partners="frank@example.org", pack="simple", rules="double")
    check(visit(ERIN).get("/"))


def with_word_lists(check, visit):
    alice, url = visit(ALICE), team_url(Game.objects.earliest("id"), "words/")
    check.do(alice, url, "preview", words="", status=422)
    read = check.do(alice, url, "preview", words="\n".join([*deals.WORDS, "ANT", "?"]))
    check(pages.confirm(alice, read))
    for pack in ("simple", "own", "standard"):
        check.do(alice, url, "choose", pack=pack)
    rows = [(word, "zz") for word in deals.WORDS]
    accents = "\n".join(f"{word} é" for word in deals.WORDS).encode("cp1252")
    for data in (as_xlsx(zz=rows, Bob=rows), accents):
        check.do(alice, url, "preview", file=SimpleUploadedFile("list", data))


def in_the_settings(check, visit):
    bob, url = visit(BOB), "/settings/"
    typed = (*zone_names(), "UTC")
    until = (timezone.localdate() + timedelta(days=9)).isoformat()
    check.do(bob, url, "away", *typed, until="zz", status=422)
    check.do(bob, url, "away", *typed, until=until)
    check(visit(ALICE).get(url_of(Game.objects.earliest("id"))))
    check.do(bob, url, "timing", *typed, zone="UTC")
    check.do(bob, url, "timing", *typed, zone="Europe/Oslo", quiet="22-7", reminders="2d")
    check.do(bob, url, "address", *typed, address="robert@example.org")
    check.do(bob, url, "large-print", *typed, large="on")
    pages.player(BOB).aliases.create(email="bobby@example.org")
    for action in ("back", "unsubscribe", "resume", "invitations", "remove-alias"):
        check.do(bob, url, action, *typed, alias="bobby@example.org")
    for silence in set(Silence) - {Silence.DELETED}:
        Player.objects.filter(email=BOB).update(silence=silence, refuses_invitations=True)
        check(bob.get(url), *typed)
    check(bob.get("/"))
    check(pages.confirm(bob, check.do(bob, url, "delete")))
    alice = visit(ALICE)
    check(alice.get(team_url(Game.objects.earliest("id"), "play/prague/")))
    check(alice.post("/sign-out/", follow=True))


def unsubscribing(check):
    for mails in (Outbound.objects.filter(kind=kind) for kind in (Kind.INVITATION, Kind.TURN)):
        mail = mails.exclude(written_at=None).latest("id")
        url = f"/unsubscribe/{mail.pk}/{links.unsubscribe_proof(mail)}/"
        check(Client().get(url))
        check(Client().post(url))


def in_practice(check):
    visitor, sample = Client(), [script.clues for script in sample_team.SCRIPTS]
    check(visitor.get("/practice/inbox/?of=nobody@example.org"))
    check(visitor.get("/practice/"))
    for address in (ALICE, CAROL):
        check(visitor.get(f"/practice/inbox/?of={address}"))
    oldest = Outbound.objects.filter(to=ALICE, copy__isnull=False).earliest("id")
    check(visitor.get(f"/practice/inbox/?of={ALICE}&mail={oldest.pk}"))
    team = check.do(visitor, "/practice/", "sample", *sample).context["team"]
    check(visitor.get(url_of(team.games.earliest("id"))), *sample, sample_team.FILLER)


def in_a_club(check):
    organiser, url = Client(), f"/clubs/{sample_club.CODE}/"
    check(organiser.get("/join/"))
    names = " ".join(sample_club.NAMES).title()
    check.do(organiser, "/practice/", "club", names, "UTC")
    club = Club.objects.get()
    words = club.rounds.get(number=2).games.earliest("id").words
    clues = [clues for tables in sample_club.ROUNDS for _, clues in tables]
    check(organiser.get(f"{url}rounds/2/"), names, *words, *clues, sample_team.FILLER)
    check(organiser.get(f"{url}settings/"), names, club.shown_code)


@pytest.mark.slow
def test_no_page_has_text_outside_the_catalogues(pseudo_language, practice, visit, settings):
    check = Proofreader()
    template_rendered.connect(check.note_template)
    check(visit(ALICE).get("/"))
    check(visit(ALICE).get(team_url(dealt())))
    as_a_visitor(check)
    at_the_table(check, visit)
    in_replays(check, visit)
    in_a_team(check, visit)
    with_word_lists(check, visit)
    catch_up()
    in_practice(check)
    in_a_club(check)
    settings.DUET_PRACTICE = False
    Player.objects.update(practice=False)
    as_a_visitor(check)
    in_the_settings(check, visit)
    unsubscribing(check)
    assert not check.leaks, check.leaks
    folder = django_settings.TEMPLATE_FOLDER
    every = (*folder.glob("*.html"), *folder.glob("web/**/*.html"))
    assert {path.relative_to(folder).as_posix() for path in every} - check.templates == set()


def test_the_proofreader_finds_unmarked_text_and_labels():
    check = Proofreader()
    check.read(f'<p class="x" aria-label="Close">{pseudo.disguised("Good")} day</p>', "here")
    assert set(check.leaks) == {"Close", "day"}


@pytest.mark.parametrize("code", languages.codes()[1:])
def test_a_translation_keeps_the_markup_of_its_page(code):
    """Templates do not escape their own texts, so a straight quote would end an attribute."""

    def markup(text):
        return sorted(re.findall(r'<[^<>]*>|["<>]', text))

    for message in translations.read(code):
        if any(re.match(r"templates/(web|\d)", path) for path, _ in message.locations):
            english = message.id[0] if message.pluralizable else message.id
            for text in filter(None, message.string if message.pluralizable else [message.string]):
                assert markup(text) == markup(english), text
