from tests.support.deals import ALICE, BOB
from tests.support.mail import letter
from tests.support.server import Server


def test_two_strangers_start_and_win_a_game_reading_only_their_mail(tmp_path, sink):
    with Server(tmp_path, sink, is_first_start=True) as server:
        server.send(letter(ALICE, f"play {BOB}"))
        server.reply(sink.wait(ALICE, "yes"), "yes")
        server.reply(sink.wait(BOB, "yes"), "Yes please!")
        guesser, mail = BOB, sink.wait(ALICE, "clue")
        for clue in ("quixotic", "halcyon"):
            seen, agents = len(sink.inbox[guesser]), mail.words("Your agents")
            server.reply(mail, f"{clue} for 9")
            turn = sink.wait(guesser, "guess", after=seen)
            mail = server.reply(turn, "\n".join(f"guess {word.lower()}" for word in agents))
            guesser = ALICE
        assert mail.subject == "You won! Score 23 (Prague with Bob)"
        assert server.games()[0]["state"] == "won"
