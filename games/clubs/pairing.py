"""Who sits across from whom in a round. It knows players only by their ids."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, product

Sides = tuple[tuple[int, ...], tuple[int, ...]]  # one table: side a, and side b

# A pair's cost. Each of these outweighs the sum of all the later ones, over a whole round.
_MET_BEFORE, _HAS_SHARED, _MET_LATELY, _OFF_THE_CIRCLE = 10**12, 10**8, 10**3, 1
_MOST_TRIES = 4  # of who is to face a side of two


class PastRounds:
    def __init__(self, rounds: Sequence[Iterable[Sides]]) -> None:
        """The oldest first."""
        self.count = len(rounds)
        self.met: Counter[frozenset[int]] = Counter()
        self.last_met: dict[frozenset[int], int] = {}
        self.shared: Counter[int] = Counter()  # how often each was on a side of two
        self.faced_two: Counter[int] = Counter()
        self.lead_of_a: Counter[int] = Counter()  # times on side a, less times on side b
        for number, tables in enumerate(rounds, 1):
            for a, b in tables:
                for pair in map(frozenset, product(a, b)):
                    self.met[pair] += 1
                    self.last_met[pair] = number
                self.lead_of_a.update(a)
                self.lead_of_a.subtract(b)
                for own, other in ((a, b), (b, a)):
                    self.shared.update(own if own[1:] else ())
                    self.faced_two.update(other if own[1:] else ())

    def cost(self, one: int, other: int) -> int:
        pair = frozenset((one, other))
        return self.met[pair] * _MET_BEFORE + self.last_met.get(pair, 0) * _MET_LATELY


def tables(
    players: Sequence[int], couples: Sequence[tuple[int, int]], past: PastRounds
) -> list[Sides]:
    """Seats two or more players. Each couple stays together, and nobody is left out."""
    together = {one for couple in couples for one in couple}
    free = [one for one in players if one not in together]
    fixed: list[Sides] = [((one,), (other,)) for one, other in couples]
    if len(free) == 1:
        host = min(range(len(fixed)), key=lambda at: sum(past.shared[x] for x in couples[at]))
        sharing, alone = sorted(couples[host], key=lambda one: past.shared[one])
        fixed[host], free = ((sharing, *free), (alone,)), []
    rotating = _with_a_side_of_two(free, past) if len(free) % 2 else _in_pairs(free, past)
    return [_with_keys_shared_out(table, past) for table in (*fixed, *rotating)]


def _in_pairs(players: Sequence[int], past: PastRounds) -> list[Sides]:
    """Ties follow the circle method, by which a club that stays the same has no early repeats."""
    last = len(players) - 1

    def cost(i: int, j: int) -> int:
        on_the_circle = (i + (i if j == last else j) - past.count) % last == 0
        return past.cost(players[i], players[j]) + (0 if on_the_circle else _OFF_THE_CIRCLE)

    costs = {(i, j): cost(i, j) for i, j in combinations(range(len(players)), 2)}
    return [((players[i],), (players[j],)) for i, j in _cheapest_matching(costs)]


def _with_a_side_of_two(players: Sequence[int], past: PastRounds) -> list[Sides]:
    """One player is matched twice, and so faces two. That goes round, unless it forces a repeat."""
    tried = []
    in_turn = sorted(players, key=lambda one: (past.faced_two[one], -past.shared[one]))
    for alone in in_turn[:_MOST_TRIES]:
        found = _with_two_across(alone, [one for one in players if one != alone], past)
        repeats = sum(past.met[frozenset(pair)] for a, b in found for pair in product(a, b))
        tried.append((repeats, found))
        if not repeats:
            break
    return min(tried, key=lambda one: one[0])[1]


def _with_two_across(alone: int, others: Sequence[int], past: PastRounds) -> list[Sides]:
    count = len(others)
    costs = {(i, j): past.cost(others[i], others[j]) for i, j in combinations(range(count), 2)}
    for i, one in enumerate(others):
        cost = past.cost(one, alone) + past.shared[one] * _HAS_SHARED
        costs[i, count] = costs[i, count + 1] = cost
    pairs = _cheapest_matching(costs)
    sharing = tuple(others[i] for i, j in pairs if j >= count)
    return [(sharing, (alone,)), *(((others[i],), (others[j],)) for i, j in pairs if j < count)]


def _cheapest_matching(costs: dict[tuple[int, int], int]) -> list[tuple[int, int]]:
    import rustworkx  # a server with no club never loads it

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    ceiling = max(costs.values(), default=0) + 1
    graph.extend_from_weighted_edge_list([(*pair, ceiling - cost) for pair, cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)


def _with_keys_shared_out(table: Sides, past: PastRounds) -> Sides:
    first, second = (sum(past.lead_of_a[one] for one in side) for side in table)
    return table if first <= second else (table[1], table[0])
