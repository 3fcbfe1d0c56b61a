"""A form that is posted twice acts once, and answers alike."""

import copy
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Game, Note, Receipt
from games.workers import housekeeping
from tests.support import deals
from tests.support.deals import ALICE, BOB
from tests.web import pages
from tests.web.test_accounts import link_for, signed_in


def flashes(response):
    return re.findall(r'class="flash (\w+)"[^>]*>([^<]*)', response.text)


@pytest.mark.parametrize("cookies_arrive", [True, False])
def test_a_repeat_gets_the_first_answer_and_its_message_once(visit, cookies_arrive):
    url, alice = pages.team_url(pages.game(deals.WON)), visit(ALICE)
    form, before = {"do": "note", "note": "Once", "once": "t"}, copy.deepcopy(alice.cookies)
    alice.post(url, form)
    alice.cookies = alice.cookies if cookies_arrive else before
    (flash,) = flashes(alice.post(url, form, follow=True))
    assert (flash[0], Note.objects.count()) == ("success", 1)


def test_other_words_or_another_ticket_or_none_are_no_repeat(visit):
    url, alice = pages.team_url(pages.game(deals.WON)), visit(ALICE)
    for note, ticket in (("a", "t"), ("b", "t"), ("b", "u"), ("b", ""), ("b", "")):
        pages.do(alice, url, "note", note=note, once=ticket)
    assert Note.objects.count() == 5


def test_a_refused_form_can_be_sent_again_when_it_would_work(visit):
    game = pages.game()
    guess = {"word": "RANCH", "seen": 1, "once": "t"}
    assert pages.do(visit(BOB), pages.url_of(game), "guess", **guess).status_code == 422
    pages.do(visit(ALICE), pages.url_of(game), "clue", clue="salad", number=3, seen=0)
    pages.do(visit(BOB), pages.url_of(game), "guess", **guess)
    assert pages.played(game) == "salad 3, RANCH"


@pytest.mark.parametrize("cookies_arrive", [True, False])
def test_a_sign_in_link_that_is_tapped_twice_signs_in(db, cookies_arrive):
    browser, link = Client(enforce_csrf_checks=True), link_for(ALICE)
    form, before = pages.hidden_fields(browser.get(link)), copy.deepcopy(browser.cookies)
    browser.post(link, form)
    browser.cookies = browser.cookies if cookies_arrive else before
    assert browser.post(link, form)["Location"] == "/"
    assert signed_in(browser)
    assert Client().post(link, {"once": "another"}).status_code == 410


def test_a_repeat_signs_nobody_in_later(db, time_machine):
    link = link_for(ALICE)
    Client().post(link, {"once": "t"})
    time_machine.move_to(timezone.now() + timedelta(minutes=3))
    late = Client()
    late.post(link, {"once": "t"})
    assert not signed_in(late)


def test_receipts_are_forgotten_after_a_day(visit, time_machine):
    pages.do(visit(ALICE), pages.team_url(pages.game(deals.WON), "play/cairo/"), "start", once="t")
    housekeeping.purge()
    assert (Receipt.objects.count(), Game.objects.count()) == (1, 2)
    time_machine.move_to(timezone.now() + timedelta(days=1, seconds=1))
    housekeeping.purge()
    assert not Receipt.objects.exists()
