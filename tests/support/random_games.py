"""Seeded random games, and twins of them that differ only in what one side cannot know."""

from dataclasses import replace

from games.rules.bank import Bank
from games.rules.duet import Duet
from games.rules.key import Key, Mark, Side
from games.rules.legality import find_fault
from games.rules.moves import Clue, Foul, Guess, Stop, Undo
from games.rules.position import HouseRule
from tests.support.deals import WORDS


def random_game(random):
    """The opening state, and the (side, move) pairs that play it to its end."""
    turns = random.randint(1, 11)
    rules = [rule for rule in HouseRule if random.random() < 0.3]
    start = duet = Duet.start(
        WORDS, Key.shuffled(random), Bank.of(turns, random.randint(0, turns)), rules
    )
    skill, moves = random.choice([0.8, 0.95, 1]), []
    while not duet.position.over:
        side = random.choice(duet.position.to_move)
        words = duet.position.open_to(side)
        agents = [word for word in words if duet.view(side.other).mark(word) is Mark.AGENT]
        guess = Guess(random.choice(agents if agents and random.random() < skill else words))
        clue = Clue("hint", random.randint(0, 9), tuple(random.sample(WORDS, 2)))
        options = [clue, *[guess] * 12, *[Stop()] * 4, Foul(), Undo()]
        move = random.choice([m for m in options if not find_fault(duet.position, side, m)])
        duet = duet.play(side, move)
        moves.append((side, move))
    return start, moves


def twin(start, moves, viewer, random):
    """The same game with the other key and every sealed word changed; None if none is found."""
    position = start.replay(moves).position
    own = start.key.face(viewer)
    for _ in range(50):
        hidden = list(start.key.face(viewer.other))
        for mark in Mark:
            places = [at for at, m in enumerate(own) if m == mark and WORDS[at] in position.visible]
            places = [at for at in places if (viewer, WORDS[at]) not in position.missed]
            marks = random.sample([hidden[at] for at in places], len(places))
            for at, new in zip(places, marks, strict=True):
                hidden[at] = new
        faces = {viewer: own, viewer.other: "".join(hidden)}
        other = replace(start, key=Key(faces[Side.A], faces[Side.B]))
        if other.key != start.key:
            resealed = [
                (side, replace(move, meant=("PIANO",)) if isinstance(move, Clue) else move)
                for side, move in moves
            ]
            return other, resealed
    return None
