"""The computer partner's guesses, clues, speed and memory. docs/partner.md has the method."""

import argparse
import ast
import csv
import json
import re
import resource
import statistics
import time
from itertools import groupby, islice
from pathlib import Path
from random import Random

from games.partner import knows_clue, next_move, unknown_words
from games.partner.vocabulary import rows_of
from games.rules import GRID, Bank, Clue, Duet, Guess, Key, Mark, Phase, Side, Stop
from games.words.packs import shipped

CASES = Path(__file__).with_name("partner_cases")
LATEST_CLUE = 8
SLIPS = 0.15  # how often the scripted guesser picks a bystander instead of a word that was meant


def read(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def share(hits):
    return f"{sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.1%})" if hits else "none"


def opening(case, random):
    """A case's game after its clue. The guesser's side of the key is dealt at random."""
    marks = dict.fromkeys(case["agents"], "G") | dict.fromkeys(case["assassins"], "X")
    givers = "".join(marks.get(word, ".") for word in case["board"])
    dealt = Key.shuffled(random)
    backs = {
        mark: [b for a, b in zip(dealt.a, dealt.b, strict=True) if a == mark] for mark in "G.X"
    }
    key = Key(givers, "".join(backs[mark].pop() for mark in givers))
    clue = Clue(case["clue"], case["number"])
    return Duet.start(case["board"], key, Bank.of(9, 9)).play(Side.A, clue)


def its_turn(duet):
    while duet.position.phase is Phase.GUESS:
        duet = duet.play(Side.B, next_move(duet.view(Side.B)))
    return duet.position.turns[-1].guesses


def guesses(options):
    """How often its first guess is an intended word. An unknown clue counts as a miss."""
    from games.partner.table import table

    def has_list(word):
        return any(len(table().written.of(row)[0]) for row in rows_of(word))

    for path in options.files or sorted(CASES.glob("*-held-out.jsonl")):
        cases = read(path)
        turns = [its_turn(opening(case, Random(at))) for at, case in enumerate(cases)]
        pairs = [(case, turn[0].word) for case, turn in zip(cases, turns, strict=True)]
        hits = [knows_clue(case["clue"]) and pick in case["intended"] for case, pick in pairs]
        unlisted = [not any(map(has_list, case["intended"])) for case in cases]
        print(path.name)
        print("  an intended word:", share(hits))
        print(
            "  where none has a list:", share([h for h, u in zip(hits, unlisted, strict=True) if u])
        )
        print("  an assassin:", share([pick in case["assassins"] for case, pick in pairs]))
        found = sum(guess.result is Mark.AGENT for turn in turns for guess in turn)
        print(f"  whole turns: {found} agents found, for {sum(c['number'] for c in cases)} meant")
        for mark in (Mark.BYSTANDER, Mark.ASSASSIN):
            print(f"  ended by {mark.name}:", share([turn[-1].result is mark for turn in turns]))
        print("  unknown clues:", share([not knows_clue(case["clue"]) for case in cases]))
        print("  unknown words:", len(unknown_words({w for case in cases for w in case["board"]})))


def real_turns(path):
    """A row omits the giver's other agents, so its board has those that they went on to mean."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = [
            (row["output"], *map(ast.literal_eval, re.findall(r"\[.*?\]", row["base_text"])))
            for row in csv.DictReader(file)
        ]
    for _, of_one_key in groupby(rows, lambda row: set(row[1])):
        turns = list(of_one_key)
        for at, (clue, assassins, bystanders, meant) in enumerate(turns):
            agents = dict.fromkeys(word for *_, later in turns[at:] for word in later)
            yield clue, sorted({*assassins, *bystanders, *agents}), meant, assassins


def people(options):
    """The word that best fits each clue in files of Cultural Codes' clue_generation_task."""
    from games.partner.association import scores

    turns = [turn for path in options.files for turn in real_turns(path)]
    known = [turn for turn in turns if knows_clue(turn[0])]
    picked = [(board[scores(clue, board).argmax()], *rest) for clue, board, *rest in known]
    print("known clues:", share([knows_clue(clue) for clue, *_ in turns]))
    print("an intended word:", share([pick in meant for pick, meant, _ in picked]))
    print("an assassin:", share([pick in assassins for pick, _, assassins in picked]))
    print(f"words on a board: {statistics.mean(len(turn[1]) for turn in known):.1f}")


def fit(options):
    """The weights that best tell each intended word from the unintended, on the tuning cases."""
    import numpy as np

    from games.partner.association import evidence

    contests = []
    for case in (case for path in sorted(CASES.glob("*-tuning.jsonl")) for case in read(path)):
        if knows_clue(case["clue"]) and not unknown_words(case["board"]):
            rows = [rows_of(word)[0] for word in (case["clue"], *case["board"])]
            signs = evidence(np.array(rows[:1]), np.array(rows[1:]))[0]
            intended = np.isin(case["board"], case["intended"])
            contests += [signs[~intended] - winner for winner in signs[intended]]
    weights = np.zeros(contests[0].shape[1])
    for _ in range(40):  # Newton's method, in short steps, with a slight pull towards 0
        slope, curve = 0.1 * weights, 0.1 * np.eye(len(weights))
        for rivals in contests:
            chances = np.exp(rivals @ weights)
            chances /= 1 + chances.sum()
            mean = chances @ rivals
            slope += mean
            curve += rivals.T * chances @ rivals - np.outer(mean, mean)
        step = np.linalg.solve(curve, slope)
        weights -= step / max(1, np.linalg.norm(step) / 2)
    print(tuple(weights.round(1).tolist()))


def game(seed):
    """Each (view, clue) of a 9-9 or 11-11 game in which a script guesses what was meant."""
    random = Random(seed)
    words = random.sample(shipped("simple" if seed % 5 == 4 else "standard"), GRID)
    turns = random.choice([9, 11])
    duet = Duet.start(words, Key.shuffled(random), Bank.of(turns, turns))
    while duet.position.phase is Phase.CLUE:
        view = duet.view(duet.position.to_move[0])
        clue, guesser = next_move(view), view.side.other
        yield view, clue
        wrong = [w for w in view.position.open_to(guesser) if view.mark(w) is Mark.BYSTANDER]
        moves = [Guess(random.choice(wrong) if random.random() < SLIPS else w) for w in clue.meant]
        duet = duet.play(view.side, clue)
        for move in (*moves, Stop()):
            if duet.position.phase is Phase.GUESS:
                duet = duet.play(guesser, move)


def sample(seed):
    """One clue of a game, from its first to its eighth, so that no board gives another away."""
    return list(islice(game(seed), seed % LATEST_CLUE + 1))[-1]


def question(seed, view, clue):
    board = list(view.position.open_to(view.side.other))
    return {"seed": seed, "board": board, "clue": clue.word, "number": clue.number}


def clues(options):
    """Prints boards and its clues, for a guesser to add a "pick" to each line."""
    for seed in range(options.first, options.first + options.count):
        print(json.dumps(question(seed, *sample(seed))), flush=True)


def picks(options):
    """Scores a file of first picks."""
    results = []
    for line in read(options.file):
        view, clue = sample(line["seed"])
        if not question(line["seed"], view, clue).items() <= line.items():
            raise SystemExit(f"Seed {line['seed']} now gives another board or clue. Ask again.")
        pick = line["pick"].upper()
        results.append((pick in clue.meant, view.mark(pick), len(clue.meant)))
    hits, marks, numbers = zip(*results, strict=True)
    print("an intended word:", share(hits))
    print("an agent:", share([mark is Mark.AGENT for mark in marks]))
    print("an assassin:", share([mark is Mark.ASSASSIN for mark in marks]))
    print(f"words meant by a clue: {statistics.mean(numbers):.2f}")


def speed(options):
    """Times each move of some games against itself, and measures the memory that they add."""
    before, times = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, []
    for seed in range(options.games):
        random = Random(seed)
        words = random.sample(shipped("standard"), GRID)
        duet = Duet.start(words, Key.shuffled(random), Bank.of(11, 11))
        while duet.position.phase in (Phase.CLUE, Phase.GUESS):
            side, start = duet.position.to_move[0], time.process_time()
            duet = duet.play(side, next_move(duet.view(side)))
            times.append(1000 * (time.process_time() - start))
    added = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    print(f"{len(times)} moves, in ms of CPU: first {times[0]:.0f}", end=", ")
    print(f"median {statistics.median(times):.0f}, slowest other {max(times[1:]):.0f}")
    print(f"peak memory added: {added:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands, parsers = parser.add_subparsers(required=True), {}
    for command in (guesses, people, fit, clues, picks, speed):
        parsers[command] = commands.add_parser(command.__name__, help=command.__doc__)
        parsers[command].set_defaults(run=command)
    parsers[guesses].add_argument("files", nargs="*", type=Path)
    parsers[people].add_argument("files", nargs="+", type=Path)
    parsers[clues].add_argument("--first", type=int, default=1000, help="the first seed")
    parsers[clues].add_argument("--count", type=int, default=100)
    parsers[picks].add_argument("file", type=Path)
    parsers[speed].add_argument("--games", type=int, default=5)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
