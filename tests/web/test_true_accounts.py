"""Changing an address or a zone, and what pages say about mail."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts import timing
from games.models import Outbound, Outcome, Pause, Player, Silence
from games.outbound import links
from games.text import phrases
from games.wording import Notice, Refusal, for_a_page
from games.wording.pages import OnPage
from tests.support.deals import ALICE, BOB, CAROL, DAVE, SALAD, WON
from tests.support.mail import reply
from tests.web import pages
from tests.web.pages import do, prose
from tests.web.test_accounts import link_for

pytestmark = pytest.mark.slow

NEW = "office@example.net"


def move(office, old=ALICE, new=NEW):
    office.reply(old, f"address {new}")
    return office.reply(new, "yes")


def test_a_new_address_keeps_its_invitation_and_the_player_their_name(office):
    office.game(WON)
    office.reply(office.write(CAROL, f"play {NEW}"), "yes")
    invitation = office.latest(NEW)
    move(office)
    assert office.reply(invitation, "yes").expect == "clue"
    assert office.latest(CAROL).subject.endswith("(Prague with Alice)")


def test_an_invitation_to_ones_own_new_address_lapses(office):
    office.game(WON)
    office.reply(ALICE, f"play {NEW}")
    invitation = office.latest(NEW)
    move(office)
    assert office.reply(invitation, "yes").subject == "That invitation has lapsed"


def test_the_old_address_is_told_and_its_sign_in_links_stop_working(office, client):
    office.game(SALAD)
    link = link_for(ALICE)
    unsubscribe = links.unsubscribe_url(Outbound.objects.filter(to=ALICE).earliest("id"))
    move(office)
    assert client.post(unsubscribe).status_code == 404
    told = office.latest(ALICE)
    assert NEW in told.prose and "RANCH" not in told.text
    assert client.post(link).status_code == 410


def test_a_dead_old_mailbox_holds_up_no_mail_to_the_new_one(office, sink):
    office.game(SALAD)
    office.reply(ALICE, f"address {NEW}")
    sink.refusals[ALICE] = "452 4.2.2 Mailbox full"
    assert "Your agents" in office.reply(office.reply(NEW, "yes"), "board").text


@pytest.mark.parametrize("zone", ["Pacific/Honolulu", "Pacific/Kiritimati"])
def test_an_absence_ends_on_its_day_in_any_time_zone(visit, zone):
    alice, day = visit(ALICE), timezone.localdate() + timedelta(days=9)
    timing.set_zone(pages.player(ALICE), "Pacific/Auckland")
    do(alice, "/settings/", "away", until=day)
    do(alice, "/settings/", "timing", zone=zone)
    assert (pages.player(ALICE).zone, pages.player(ALICE).back_on) == (zone, day)


def test_one_button_saves_the_name_and_the_times(visit):
    alice = visit(ALICE)
    page = do(alice, "/settings/", "timing", name="Ali", zone="UTC", quiet="22-7")
    assert Player.objects.values_list("name", "quiet").get() == ("Ali", "22:00-07:00")
    assert "now see you as Ali" in prose(page) and "Your time zone is" not in prose(page)


@pytest.mark.parametrize("silence", [Silence.UNSUBSCRIBED, Silence.BOUNCED, Silence.COMPLAINED])
def test_the_front_page_mails_nobody_who_gets_no_mail_and_reveals_nothing(office, visit, silence):
    visit(ALICE)
    Player.objects.update(silence=silence)
    said = [prose(do(Client(), "/", "start", email=a, partners=BOB)) for a in (ALICE, CAROL)]
    office.work()
    assert (len(office.inbox[ALICE]), len(office.inbox[CAROL])) == (0, 1)
    assert said[0] == said[1] and "has bounced or reported our mail, or has unsub" in said[0]


def test_someone_who_has_unsubscribed_gets_one_sign_in_link_a_day(office, visit):
    do(visit(ALICE), "/settings/", "unsubscribe")
    for _ in range(3):
        do(Client(), "/sign-in/", "link", email=ALICE)
    office.work()
    assert len(office.inbox[ALICE]) == 1


@pytest.mark.parametrize("address", [ALICE, CAROL])
def test_past_its_limit_the_front_page_says_so_to_anyone(visit, address):
    visit(ALICE)
    said = [prose(do(Client(), "/", "start", email=address, partners=BOB)) for _ in range(4)]
    assert ["Check your mail" in text for text in said] == [True, True, True, False]
    assert "at most 3 times a day" in said[-1] and Outbound.objects.count() == 3


def test_a_page_says_when_mail_is_held_up(db, client):
    assert "held up" not in client.get("/sign-in/sent/").text
    Pause.objects.create(reason="The daily cap")
    assert "held up" in client.get("/sign-in/sent/").text


def test_talk_is_not_said_to_have_gone_to_someone_whom_mail_does_not_reach(visit):
    url, alice = pages.url_of(pages.game(SALAD, a=[ALICE, DAVE], b=[BOB, CAROL])), visit(ALICE)
    Player.objects.filter(email__in=(BOB, DAVE)).update(silence=Silence.BOUNCED)
    told = prose(do(alice, url, "tell", tell="Good luck"))
    assert "has gone to Carol. Our mail does not reach Bob." in told
    assert "That was not sent" in prose(do(alice, url, "whisper", whisper="Hm"))


def test_the_download_has_whispers_and_notes_that_the_player_sent_or_got(office, visit):
    office.game(SALAD, b=[BOB, CAROL])
    office.reply(BOB, "whisper ranch?")
    office.reply(ALICE, "tell Good luck")
    for address, whispers in ((ALICE, []), (BOB, ["ranch?"]), (CAROL, ["ranch?"])):
        data = visit(address).get("/settings/download/").json()
        assert [one["text"] for one in data["whispers"]] == whispers
        assert [one["text"] for one in data["notes_across_the_table"]] == ["Good luck"]


def test_a_refused_move_beside_a_command_is_recorded_as_refused(office):
    office.game(SALAD)
    office.reply(BOB, "stop\nstats")
    assert office.outcome() == Outcome.REFUSED


@pytest.mark.parametrize("term", [ALICE, NEW, "al@work.example", "@work.example", "al"])
def test_the_admin_finds_a_player_by_any_address_that_they_have_had(office, visit, term):
    office.game(SALAD)
    office.reply(move(office), "board")
    office.send(reply(office.latest(NEW), "board", sender="al@work.example"))
    office.reply(NEW, "yes")
    host = visit(DAVE, operator=True)

    def found(name):
        return host.get(f"/admin/games/{name}/", {"q": term}).context["cl"].result_count

    mail = Outbound.objects.filter(player__email=NEW).count()
    assert list(map(found, ("player", "game", "inbound", "outbound"))) == [1, 1, 5, mail]


MAIL_TALK = re.compile(r'(?i)reply(?: like)? "|start a line|as in "|after "|write "')


@pytest.mark.parametrize(
    ("page", "action", "fields"),
    [
        ("team", "note", {"note": " "}),
        ("team-settings", "rename", {"name": ""}),
        ("words", "choose", {"pack": "own"}),
        ("game", "say", {"remark": ""}),
        ("game", "tell", {"tell": ""}),
        ("game", "whisper", {"whisper": "Hm"}),
        ("game", "clue", {"clue": "water", "number": 2, "seen": 1}),
        ("home", "start", {"partners": ALICE}),
        ("settings", "name", {"name": ""}),
        ("settings", "timing", {"zone": "Atlantis"}),
        ("settings", "away", {"until": "2099-01-01"}),
        ("settings", "large-print", {"large": "on"}),
    ],
)
def test_a_page_never_says_what_to_reply(visit, page, action, fields):
    game = pages.game(SALAD)
    urls = {"home": "/", "settings": "/settings/", "game": pages.url_of(game)}
    rest = {"team": "", "words": "words/", "team-settings": "settings/"}
    url = urls.get(page) or pages.team_url(game, rest[page])
    said = do(visit(ALICE), url, action, **fields).context["messages"]
    (message,) = map(str, said)
    assert not MAIL_TALK.search(message), message


def test_each_page_wording_replaces_one_of_mail_and_needs_no_more_parameters():
    for wording in OnPage:
        (code,) = filter(None, (Refusal.named(wording.name), Notice.named(wording.name)))
        names = set(re.findall(r"\{(\w+)", " ".join(code.wordings)))
        last = code.phrases(**dict.fromkeys(names, "x"))[-1]
        assert for_a_page(phrases.joined((Notice.NOTE_DELETED(), last))).endswith(
            wording(**last.parameters)
        )
