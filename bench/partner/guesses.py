"""How often its guess is a word that the clue meant. An unknown clue counts as a miss."""

import argparse
from pathlib import Path
from random import Random

from bench.partner.samples import FOLDER, by_people, language_of, read, share
from games.partner import knows_clue, next_move
from games.partner.association import scores
from games.rules import Bank, Clue, Duet, Key, Mark, Phase, Side


def opening(case, language, random):
    """A case's game after its clue. The guesser's side of the key is dealt at random."""
    marks = dict.fromkeys(case["agents"], "G") | dict.fromkeys(case["assassins"], "X")
    givers = "".join(marks.get(word, ".") for word in case["board"])
    dealt = Key.shuffled(random)
    backs = {
        mark: [b for a, b in zip(dealt.a, dealt.b, strict=True) if a == mark] for mark in "G.X"
    }
    key = Key(givers, "".join(backs[mark].pop() for mark in givers))
    game = Duet.start(case["board"], key, Bank.of(9, 9), language=language)
    return game.play(Side.A, Clue(case["clue"], case["number"]))


def its_turn(duet):
    while duet.position.phase is Phase.GUESS:
        duet = duet.play(Side.B, next_move(duet.view(Side.B)))
    return duet.position.turns[-1].guesses


def model_labelled(path):
    cases, language = read(path), language_of(path)
    turns = [its_turn(opening(case, language, Random(at))) for at, case in enumerate(cases)]
    known = [knows_clue(case["clue"], language) for case in cases]
    played = [(c, turn) for c, turn, is_known in zip(cases, turns, known, strict=True) if is_known]
    hits = [turn[0].word in case["intended"] for case, turn in played]
    print(path.name)
    print("  known clues:", share(known))
    print("  first guess intended:", share(hits + [False] * known.count(False)))
    several = [(case["number"], turn) for case, turn in played if case["number"] > 1]
    short = [len(turn) < number and turn[-1].result is Mark.AGENT for number, turn in several]
    print("  stopped short of a number over 1:", share(short))
    for mark in (Mark.BYSTANDER, Mark.ASSASSIN):
        print(f"  turn ended by {mark.name}:", share([t[-1].result is mark for _, t in played]))


def people(path):
    """Their boards have no whole key, so it takes the word with the best score."""
    cases = list(by_people(path))
    picks = [
        (case["board"][scores(case["clue"], tuple(case["board"]), "en").argmax()], case)
        for case in cases
        if knows_clue(case["clue"])
    ]
    print(path.name)
    print("  known clues:", share([knows_clue(case["clue"]) for case in cases]))
    print("  of those, best word intended:", share([pick in c["intended"] for pick, c in picks]))
    print("  an assassin:", share([pick in case["assassins"] for pick, case in picks]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="our .jsonl, or Cultural Codes' .csv")
    for path in parser.parse_args().files or sorted(FOLDER.glob("*-held-out.jsonl")):
        (people if path.suffix == ".csv" else model_labelled)(path)


if __name__ == "__main__":
    main()
