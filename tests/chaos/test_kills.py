import os
import random
import signal
import time

import pytest

from tests.chaos import crowd

pytestmark = pytest.mark.chaos
SEED = int(os.environ.get("CHAOS_SEED", "1"))
GAMES_A_ROUND = 16


def kill_and_respawn(server, process):
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    server.processes.remove(process)
    server.spawn(*process.args)


def test_no_move_is_lost_or_repeated_when_processes_are_killed_at_random(server):
    chance = random.Random(SEED)
    # Each process by its place at the start, and then all of them at once.
    everyone = [tuple(process.args) for process in server.processes]
    rounds = [[one] for one in everyone] + [everyone] * (5 - len(everyone))
    chance.shuffle(rounds)
    moves = crowd.gather(server, len(rounds) * GAMES_A_ROUND)

    for number, victims in enumerate(rounds):
        probe, *batch = moves[number :: len(rounds)]
        crowd.deliver(server, probe.message)
        crowd.await_answer(server, probe)  # so that the kill meets a process at work

        def kill(deliveries, batch=batch, victims=victims, after_answer=number % 2):
            chosen = chance.randrange(len(batch) // 2)
            deliveries[chosen].result()
            if after_answer:
                crowd.await_answer(server, batch[chosen])
            time.sleep(chance.uniform(0, 0.05))
            for process in [p for p in server.processes if tuple(p.args) in victims]:
                kill_and_respawn(server, process)

        crowd.deliver_during(server, batch, kill)

    crowd.assert_played_once(server, moves)
