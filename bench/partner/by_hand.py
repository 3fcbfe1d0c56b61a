"""Games at 9-9 in which a person or a language model plays side a, and sees only that side.

Each line of standard input is a seed and a move:

    7 new
    7 clue ocean 2
    7 guess whale, ice cream      these in turn, and then stop
    7 ask                         in sudden death: the computer should guess

With no input, it scores the file's games.
"""

import argparse
import json
import statistics
import sys
from pathlib import Path

from bench.partner.samples import deal, read, share
from games.partner import knows_clue, nearest_spellings, next_move
from games.rules import Clue, Guess, IllegalMove, Mark, Phase, Side, Stop, judge
from games.rules.moves import read_move, write_move

YOU, COMPUTER = Side.A, Side.B


class Game:
    def __init__(self, seed, language, moves=()):
        self.seed, self.language, self.moves = seed, language, []
        self.duet = deal(seed, language)
        for side, fields in moves:
            self.play(Side(side), read_move(fields))

    def play(self, side, move):
        self.duet = self.duet.play(side, move)
        self.moves.append([side, write_move(move)])

    def obey(self, verb, rest):
        before = self.duet.position
        if verb == "clue":
            word, _, number = rest.rpartition(" ")
            if objection := judge(word, before.visible, language=self.language):
                raise ValueError(objection.reason)
            if not knows_clue(word, self.language):
                near = nearest_spellings(word, self.language)[:3]
                raise ValueError(f"it does not know {word}. Near: {near}")
            self.play(YOU, Clue(word, int(number)))
        elif verb == "guess":
            for move in (*(Guess(word.strip().upper()) for word in rest.split(",")), Stop()):
                now = self.duet.position
                goes_on = now.phase is before.phase and YOU in now.to_move
                if goes_on and not (move == Stop() and now.phase is Phase.SUDDEN_DEATH):
                    self.play(YOU, move)
        asked = verb == "ask"
        while (self.moves or self.seed % 2) and (
            move := next_move(self.duet.view(COMPUTER), asked=asked)
        ):
            self.play(COMPUTER, move)
            asked = False

    def show(self):
        view, names = self.duet.view(YOU), {YOU: "you", COMPUTER: "it"}
        position = view.position
        print(f"== {self.seed}: {position.phase}, {position.bank.turns} turns left", end=", ")
        print(f"{len(position.found)} of 15 found")
        if position.over:
            return
        for turn in position.turns:
            guesses = ", ".join(f"{one.word} ({one.result.name.lower()})" for one in turn.guesses)
            print(f"  {names[turn.giver]}: {turn.clue} -> {guesses}")
        if view.must_guess:
            print("  guess among:", ", ".join(position.open_to(YOU)))
        for mark in Mark:
            words = [word for word in position.open_to(COMPUTER) if view.mark(word) is mark]
            print(f"  {mark.name.lower()}s on your key:", ", ".join(words))


def score(games):
    ends = [game.duet.position for game in games]
    turns = [
        (set(meant), turn.guesses)
        for game in games
        for turn, meant in zip(game.duet.position.turns, game.duet.meanings, strict=True)
        if turn.giver is COMPUTER and turn.guesses
    ]
    found = [word in {one.word for one in guesses} for meant, guesses in turns for word in meant]
    print("finished:", share([end.over for end in ends]))
    print("won:", share([end.phase is Phase.WON for end in ends]))
    print(f"words meant by its clues: {statistics.mean(len(meant) for meant, _ in turns):.2f}")
    print("of those, found in that turn:", share(found))
    print("its clues that led to an assassin:", share([g[-1].result == "X" for _, g in turns]))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", type=Path, help="where the moves are kept")
    parser.add_argument("--language", default="en", help="of new games")
    options = parser.parse_args()
    saved = read(options.file) if options.file.exists() else []
    games = {one["seed"]: Game(**one) for one in saved}
    lines = (
        [] if sys.stdin.isatty() else [line.split(None, 2) for line in sys.stdin if line.strip()]
    )
    if not lines:
        score(games.values())
        return
    for seed, verb, *rest in lines:
        game = games.setdefault(int(seed), Game(int(seed), options.language))
        try:
            game.obey(verb, "".join(rest).strip())
        except (ValueError, IllegalMove) as problem:
            print(f"!! {seed}: {problem!r}")
        game.show()
    rows = ({"seed": x.seed, "language": x.language, "moves": x.moves} for x in games.values())
    options.file.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))


if __name__ == "__main__":
    main()
