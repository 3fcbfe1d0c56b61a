import pytest
from django.test import Client

from games.accounts import players
from games.models import Club, Member, Round
from games.web.club.forms import CLUB_FORMS, ORGANISER_FORMS
from tests.support import clubs, deals
from tests.support.clubs import ANN, BEN, CAT, DAN, LOST
from tests.web import pages

pytestmark = pytest.mark.slow


def visit(address):
    browser = Client()
    browser.force_login(players.vouch_for([address])[address])
    return browser


def url_of(club, rest=""):
    return f"/clubs/{club.code}/{rest}"


def test_a_club_is_founded_joined_and_dealt_on_the_site(office):
    ann, ben, cat = map(visit, (ANN, BEN, CAT))
    assert "The Owls is founded" in pages.prose(pages.do(ann, "/", "found-club", club="The Owls"))
    club = Club.objects.get()
    assert "No club has that join code" in pages.prose(pages.do(ben, "/join/", "join", code="nope"))
    pages.confirm(ben, pages.do(ben, "/join/", "join", code=club.shown_code.lower()))

    pages.do(ann, url_of(club, "settings/"), "invite", guests=f"Cat <{CAT}>;\nName\t{BEN}\n")
    assert "Join The Owls, the club of" in pages.prose(cat.get("/"))
    pages.do(cat, "/", "accept-club", club=club.code)

    pages.do(Client(), "/join/", "join", code=club.shown_code, email=DAN)
    office.work()
    office.reply(DAN, "yes")
    assert club.members.present().count() == 4

    pages.do(ann, url_of(club), "start-round", after=0)
    assert "has changed since" in pages.prose(pages.do(ann, url_of(club), "start-round", after=0))
    assert len(clubs.tables(Round.objects.get())) == 2
    assert "The Owls, round 1" in pages.prose(ben.get("/"))


def test_a_visitor_cannot_learn_who_is_a_member(office):
    code = clubs.club_of(2).shown_code
    answers = [pages.do(Client(), "/join/", "join", code=code, email=x).text for x in (BEN, CAT)]
    assert answers[0] == answers[1]


def test_the_pages_are_for_members_and_the_organisers_forms_for_the_organiser(office):
    club = clubs.club_of(2)
    (game,) = clubs.deal(club)
    clubs.play(game, LOST)
    clubs.sweep(office)
    urls = [url_of(club, rest) for rest in ("", "rounds/1/", "settings/")] + [pages.url_of(game)]
    assert [[visit(who).get(url).status_code for url in urls] for who in (ANN, BEN, CAT)] == [
        [200, 200, 200, 200],
        [200, 200, 404, 200],
        [404, 404, 404, 404],
    ]
    for action in ("start-round", "pause"):
        assert "Only the club's organiser" in pages.prose(
            pages.do(visit(BEN), urls[0], action, after=1)
        )


@pytest.mark.parametrize("junk", ["", "x\0<b>", "9" * 30])
def test_no_form_fails_on_junk(office, junk):
    club, ann = clubs.club_of(3), visit(ANN)
    fields = dict.fromkeys(("member", "partner", "after", "guests", "words", "code", "club"), junk)
    actions = [(url_of(club, "settings/"), name) for name in ORGANISER_FORMS]
    actions += [(url_of(club), name) for name in CLUB_FORMS]
    for url, action in (*actions, ("/join/", "join"), ("/", "found-club"), ("/", "accept-club")):
        response = pages.do(ann, url, action, **fields)
        assert response.status_code in (200, 422) and "x<b>" not in response.text.replace("\0", "")
    assert club.members.present().count() == 3


def test_the_settings_form_changes_only_what_was_changed_on_it(office):
    club, ann = clubs.club_of(2), visit(ANN)
    shown = {"round_length": 14 * 86400, "season_length": 8, "turns": 9, "mistakes": 9}
    shown |= {"pack": "standard", "language": "en"}
    Club.objects.update(pack="simple", house_rules=["double"])
    posted = shown | {f"initial-{name}": value for name, value in shown.items()} | {"turns": 11}
    pages.do(ann, url_of(club, "settings/"), "terms", **posted)
    assert list(Club.objects.values_list("turns", "pack", "house_rules")) == [
        (11, "simple", ["double"])
    ]


def test_a_word_list_a_removal_and_a_hand_over_are_shown_before_they_are_done(office):
    club, ann = clubs.club_of(3), visit(ANN)
    settings, (_, ben, cat) = url_of(club, "settings/"), club.members.present()
    for action, fields in (
        ("words", {"words": "\n".join(deals.WORDS)}),
        ("remove", {"member": ben.pk}),
        ("hand-over", {"member": cat.pk}),
    ):
        before = list(Club.objects.values()), list(Member.objects.values())
        question = pages.do(ann, settings, action, **fields)
        assert (list(Club.objects.values()), list(Member.objects.values())) == before
        pages.confirm(ann, question)
    club.refresh_from_db()
    assert (club.own_words, club.organiser.email) == (list(deals.WORDS), CAT)
    assert club.members.present().count() == 2


def test_the_organiser_sees_who_holds_a_table_up(office):
    club = clubs.club_of(5)
    club.members.filter(player__email=ANN).update(sits_out=True)
    done, slow = clubs.deal(club)
    clubs.play(done, LOST)
    clubs.play(slow, deals.SALAD)
    waiting = f"waiting for {slow.names('b')} since"
    assert waiting in pages.prose(visit(ANN).get(url_of(club)))
    assert waiting in office.write(ANN, "members").prose
    assert waiting not in pages.prose(visit(clubs.at(done, "a")).get(url_of(club)))


def test_a_larger_club_costs_its_pages_no_more_queries(office):
    counts = []
    for size in (4, 12):
        club = clubs.club_of(size, f"Club {size}")
        for game in clubs.deal(club):
            clubs.play(game, LOST)
        clubs.deal(club)
        urls = (url_of(club, rest) for rest in ("", "rounds/1/", "settings/"))
        counts.append([len(pages.queries(visit(ANN), url)) for url in urls])
    assert counts[0] == counts[1]


def test_the_sample_club_has_reports_standings_and_a_running_round(office, settings, client):
    settings.DUET_PRACTICE, settings.EMAIL_URL = True, None
    for _ in range(2):
        page = pages.do(client, "/practice/", "club")
    assert "Round 3" in pages.prose(page) and "after 2 of 8 rounds" in pages.prose(page)
    assert "COBRA caught 2 tables" in pages.prose(client.get("/clubs/sample-club/rounds/2/"))
    office.work()
    inbox = pages.prose(client.get("/practice/inbox/?of=iris@example.org"))
    assert inbox.count("The report of The Lunch Table") == 1 and "Your turn to give a clue" in inbox
