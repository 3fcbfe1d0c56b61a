import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from games.inbound.store import store
from games.models import Inbound, Player
from games.models.game import Game
from games.models.transactions import write_lock
from games.play.moves import submit
from games.rules.moves import Guess
from tests.support.deals import BOB, CAROL, SALAD


@pytest.mark.django_db(transaction=True)
def test_a_move_waits_for_one_in_progress_and_then_finds_itself_overtaken(office):
    game = office.game(SALAD, b=[BOB, CAROL])
    first_has_the_table = threading.Event()

    def guess(email, word):
        try:
            with transaction.atomic():
                locked = Game.lock(game.pk)
                first_has_the_table.set()
                time.sleep(0.3)  # so that, without the lock, both would see the same position
                return submit(locked, Player.objects.get(email=email), [Guess(word)], seen=1)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(guess, BOB, "RANCH")
        first_has_the_table.wait(60)
        second = pool.submit(guess, CAROL, "DOLL")
    assert (first.result().played, second.result().played) == ((Guess("RANCH"),), ())
    assert second.result().pending.moves == (Guess("DOLL"),)
    assert office.played(game, 1) == "RANCH"


@pytest.mark.django_db(transaction=True)
def test_a_page_stores_mail_in_its_transaction_while_a_worker_waits_to_write():
    page_is_writing, worker_is_next, stored = (threading.Event() for _ in range(3))

    def worker():
        page_is_writing.wait(60)
        with write_lock():
            worker_is_next.set()
            return stored.wait(20)  # as it would wait for the page's transaction

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        waited = pool.submit(worker)
        page_is_writing.set()
        worker_is_next.wait(60)
        store(b"From: bob@example.org\n\nhelp")
        stored.set()
    assert waited.result() and Inbound.objects.count() == 1
