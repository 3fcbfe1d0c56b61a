import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from games.models import Player
from games.models.table import Table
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
                table = Table.lock(game.pk)
                first_has_the_table.set()
                time.sleep(0.3)  # so that, without the lock, both would see the same position
                return submit(table, Player.objects.get(email=email), [Guess(word)], seen=1)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(guess, BOB, "RANCH")
        first_has_the_table.wait(60)
        second = pool.submit(guess, CAROL, "DOLL")
    assert (first.result().played, second.result().played) == ((Guess("RANCH"),), ())
    assert second.result().pending.moves == (Guess("DOLL"),)
    assert office.played(game, 1) == "RANCH"
