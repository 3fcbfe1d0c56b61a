"""Games at 9-9 with a copy of itself: how they end, and the time and memory that they take."""

import argparse
import resource
import statistics
import time
from collections import Counter

from bench.partner.samples import deal, share
from games.partner import Style, next_move
from games.rules import Loss, Phase


def play(duet, style, seconds):
    """Up to sudden death. A turn is its guesses and its next clue."""
    mover = None
    while duet.position.phase in (Phase.CLUE, Phase.GUESS):
        side, start = duet.position.to_move[0], time.process_time()
        duet = duet.play(side, next_move(duet.view(side), style))
        seconds += [0] * (side != mover)
        seconds[-1] += time.process_time() - start
        mover = side
    return duet.position


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", default="en")
    parser.add_argument("--style", type=Style, default=Style.NORMAL)
    parser.add_argument("--first", type=int, default=5000, help="seeds under 5000 are for tuning")
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()
    before, seconds = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, []
    seeds = range(options.first, options.first + options.games)
    ends = [play(deal(seed, options.language), options.style, seconds) for seed in seeds]
    numbers = [turn.number for end in ends for turn in end.turns]
    print("won within nine turns:", share([end.phase is Phase.WON for end in ends]))
    print("lost to an assassin:", share([end.loss is Loss.ASSASSIN for end in ends]))
    print(f"words meant: {statistics.mean(numbers):.2f}", sorted(Counter(numbers).items()))
    print(f"seconds of CPU a turn: first {seconds[0]:.2f}", end=", ")
    print(f"median {statistics.median(seconds):.2f}, slowest other {max(seconds[1:]):.2f}")
    added = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    print(f"peak memory added: {added:.0f} MB")


if __name__ == "__main__":
    main()
