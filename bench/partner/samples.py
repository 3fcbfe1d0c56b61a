"""Seeded deals, and clues whose meaning is known."""

import ast
import csv
import json
import re
from itertools import groupby
from pathlib import Path
from random import Random

from games.rules import GRID, Bank, Duet, Key
from games.words.packs import shipped, told_apart

FOLDER = Path(__file__).with_name("cases")


def read(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def language_of(path):
    return path.name.partition("-")[0]


def share(hits):
    return f"{sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.1%})" if hits else "none"


def deal(seed, language="en"):
    """A game at 9-9 on the standard pack."""
    random = Random(seed)
    words = random.sample(told_apart(shipped("standard", language)), GRID)
    return Duet.start(words, Key.shuffled(random), Bank.of(9, 9), language=language)


def by_people(path):
    """The clues in a file of Cultural Codes' clue_generation_task.

    A row omits the giver's other agents, so its board has those that they went on to mean.
    """
    with path.open(encoding="utf-8", newline="") as file:
        rows = [
            (row["output"], *map(ast.literal_eval, re.findall(r"\[.*?\]", row["base_text"])))
            for row in csv.DictReader(file)
        ]
    for _, of_one_key in groupby(rows, lambda row: set(row[1])):
        turns = list(of_one_key)
        for at, (clue, assassins, bystanders, meant) in enumerate(turns):
            agents = {word for *_, later in turns[at:] for word in later}
            board = sorted({*assassins, *bystanders, *agents})
            yield {"board": board, "clue": clue, "intended": meant, "assassins": assassins}
