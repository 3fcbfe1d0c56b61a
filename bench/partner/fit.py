"""Fits the partner's constants on the tuning cases, and prints them."""

import argparse
import json
from math import comb, log
from pathlib import Path
from random import Random

import numpy as np

from bench.partner.samples import FOLDER, by_people, deal, language_of, read
from games.partner import Style, cluing
from games.partner.association import evidence
from games.partner.outlook import MOST_MEANT, OWN_AGENTS
from games.partner.table import table
from games.partner.vocabulary import read_card, read_clue
from games.rules import Duet, Mark, Side

HEARD = FOLDER / "heard.jsonl"


def weights(cases):
    """Those that best tell each intended word from the unintended."""
    contests = []
    for language, case in cases:
        board = [word for word in case["board"] if read_card(word, language)]
        if len(clue := read_clue(case["clue"], language)) == 1:
            rows = [read_card(word, language)[0][0] for word in board]
            signs = evidence(np.array(clue[0][:1]), np.array(rows), table(language))[0]
            intended = np.isin(board, case["intended"])
            contests += [signs[~intended] - winner for winner in signs[intended]]
    found = np.zeros(contests[0].shape[1])
    for _ in range(25):  # Newton's method, in short steps, with a slight pull towards 0
        slope, curve = 0.05 * found, 0.05 * np.eye(len(found))
        for rivals in contests:
            chances = np.exp(rivals @ found)
            chances /= 1 + chances.sum()
            mean = chances @ rivals
            slope += mean
            curve += rivals.T * chances @ rivals - np.outer(mean, mean)
        step = np.linalg.solve(curve, slope)
        found -= step / max(1, np.linalg.norm(step) / 3)
    return tuple(found.round(1).tolist())


def midgame(seed, language, agents):
    """Side a's view of a deal in which so many of its agents are left, and some of b's."""
    duet, random = deal(seed, language), Random(seed)
    ours, theirs = (duet.view(side).own(Mark.AGENT) for side in Side)
    only_theirs = [word for word in theirs if word not in ours]
    gone = OWN_AGENTS - agents
    found = random.sample(ours, gone) + random.sample(only_theirs, gone * 2 // 3)
    return Duet(duet.key, duet.position._replace(found=frozenset(found))).view(Side.A)


def likeliest(view, number):
    return max(cluing.groups(view, Style.NORMAL, [number]), key=lambda group: group.stopped)


def usual_clue():
    """For each number, a line through the log odds of its best clue, by the log of the choice."""
    lines = []
    for number in range(1, MOST_MEANT + 1):
        counts = range(number, OWN_AGENTS + 1)
        views = ([midgame(seed, "en", agents) for seed in range(12)] for agents in counts)
        chances = np.array(
            [np.mean([likeliest(v, number).stopped for v in some]) for some in views]
        )
        choice = [log(comb(agents, number)) for agents in counts]
        rise, alone = np.polyfit(choice, np.log(chances / (1 - chances)), 1).round(1).tolist()
        lines.append((alone, rise))
    return tuple(lines)


def print_clues(language, seeds):
    """For a guesser, who is shown all but "meant", to add their "picks" in order."""
    for seed in seeds:
        random = Random(seed)
        view = midgame(seed, language, random.randint(3, OWN_AGENTS))
        clue = likeliest(view, random.choice([2, 2, 3])).clue
        board = view.position.open_to(Side.B)
        case = {"language": language, "board": board, "clue": clue.word, "meant": clue.meant}
        print(json.dumps(case, ensure_ascii=False))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("people", nargs="*", type=Path, help="Cultural Codes' val.csv")
    parser.add_argument("--clues", metavar="LANGUAGE", help=f"print 200 new cases for {HEARD.name}")
    parser.add_argument("--first", type=int, default=0, help="the first seed of those")
    options = parser.parse_args()
    if options.clues:
        print_clues(options.clues, range(options.first, options.first + 200))
        return
    cases = [(language_of(p), c) for p in sorted(FOLDER.glob("*-tuning.jsonl")) for c in read(p)]
    cases += [("en", case) for path in options.people for case in by_people(path)]
    picks = [(case["language"], case | {"intended": case["picks"]}) for case in read(HEARD)]
    for name, is_english in (("IN_ENGLISH", True), ("IN_OTHER_LANGUAGES", False)):
        own = ([one for one in some if (one[0] == "en") == is_english] for some in (cases, picks))
        print(f"{name} = Weights{tuple(map(weights, own))}")
    print("USUAL_CLUE =", usual_clue())


if __name__ == "__main__":
    main()
