"""The exact distribution of one pool, by the cheapest of three methods that fits its modifiers."""

import operator
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import comb

from resolvers.engine.dice.evaluation import max_extra_dice
from resolvers.engine.dice.weights import Weights, fair_die, mapped, mixed, paired, sum_of, sum_of_fair_dice
from schema.notation.bounds import MAX_EXPLOSIONS, pool_spans
from schema.notation.syntax import Clamp, Comparison, Explode, Modifier, Pool, Reroll, Select

Hand = tuple[int, ...]
"""The values of the dice that count, from the lowest."""


@dataclass(frozen=True)
class Method:
    """A way to a distribution, with a bound on its arithmetic steps that is known before it starts."""

    work_units: int
    solve: Callable[[], Weights]


def method_for(pool: Pool) -> Method:
    """Picks the cheapest method that can solve the pool."""
    count, sides, modifiers = pool.count, pool.sides, pool.modifiers
    if not modifiers or count == 0:
        return Method(count * sides, lambda: sum_of_fair_dice(count, sides))
    selects = [place for place, modifier in enumerate(modifiers) if isinstance(modifier, Select)]
    if not selects:
        return _independent(pool)
    explodes = any(isinstance(modifier, Explode) for modifier in modifiers)
    if explodes or any(isinstance(modifier, Reroll) for modifier in modifiers[selects[0] :]):
        return _by_hands(pool)
    return _by_ranks(pool)


def bits_of(pool: Pool) -> int:
    """A bound on the length of the pool's weights, which sets the price of each step."""
    dice = thrown = pool.count
    for modifier in pool.modifiers:
        if isinstance(modifier, Reroll | Explode):
            thrown += dice * max_extra_dice(modifier)
            dice *= 1 + MAX_EXPLOSIONS if isinstance(modifier, Explode) else 1
    return thrown * pool.sides.bit_length()


def _split(die: Weights, when: Comparison) -> tuple[Weights, Weights]:
    """The die's values that match the comparison, and those that do not."""
    matching = {value: weight for value, weight in die.items() if when.matches(value)}
    return matching, {value: weight for value, weight in die.items() if value not in matching}


def _modified_die(die: Weights, modifier: Reroll | Clamp, sides: int) -> Weights:
    """One die after a modifier that leaves it one die."""
    if isinstance(modifier, Clamp):
        return mapped(die, modifier.apply)
    matching, clear = _split(die, modifier.when)
    again, _ = _split(fair_die(sides), modifier.when)
    # A matching face stands only if every reroll matches; the clear faces share the rest evenly.
    hits, tries = len(again), max_extra_dice(modifier)
    stands = hits ** (tries - 1)
    shared = (sides**tries - hits**tries) // (sides - hits) if hits < sides else 0
    fresh = {face: stands if face in again else shared for face in range(1, sides + 1)}
    fresh = {face: weight for face, weight in fresh.items() if weight}
    return mixed([(sum(matching.values()), fresh), (sum(clear.values()), clear)])


def _matching_faces(pool: Pool) -> int:
    """How many values can set off the pool's explosion; 0 if it has none."""
    explosions = [modifier for modifier in pool.modifiers if isinstance(modifier, Explode)]
    return sum(
        sum(explosion.when.matches(face) for face in range(1, pool.sides + 1)) or 1
        for explosion in explosions
    )


def _independent(pool: Pool) -> Method:
    """Solves a pool without keep or drop, in which each die and those it brings add up by themselves."""

    def one_die(die: Weights, modifiers: Sequence[Modifier]) -> Weights:
        for place, modifier in enumerate(modifiers):
            if isinstance(modifier, Explode):
                return exploding(die, modifier.when, modifiers[place + 1 :])
            if die and not isinstance(modifier, Select):
                die = _modified_die(die, modifier, pool.sides)
        return die

    def exploding(first: Weights, when: Comparison, later: Sequence[Modifier]) -> Weights:
        """The sum of one die and all that it brings, each under the `later` modifiers."""

        def followed_by(die: Weights, tail: Weights) -> Weights:
            matching, clear = _split(die, when)
            bringing = paired(one_die(matching, later), tail, operator.add)
            return mixed([(sum(matching.values()), bringing), (sum(clear.values()), one_die(clear, later))])

        tail = one_die(fair_die(pool.sides), later)
        for _ in range(MAX_EXPLOSIONS - 1):
            tail = followed_by(fair_die(pool.sides), tail)
        return followed_by(first, tail)

    (_, chain), (low, high) = pool_spans(Pool(1, pool.sides, pool.modifiers))
    width = chain * high - low + 1
    work_units = 4 * chain * pool.sides * len(pool.modifiers)
    if chain > 1:
        spread = _matching_faces(pool) if isinstance(pool.modifiers[-1], Explode) else pool.sides
        work_units += chain * width * (spread + 1) // 2
    if pool.count > 1:
        work_units += pool.count * width * min(width, chain * pool.sides if chain == 1 else width)
    return Method(work_units, lambda: sum_of(pool.count, one_die(fair_die(pool.sides), pool.modifiers)))


def _by_ranks(pool: Pool) -> Method:
    """Solves a pool whose keeps and drops leave a run of ranks. Clamps keep the order, so they come first."""
    ranks = range(pool.count)
    for modifier in pool.modifiers:
        if isinstance(modifier, Select):
            survivors = modifier.survivors(len(ranks))
            ranks = ranks[survivors.start : survivors.stop]
    # Going from the nearer end, the dice beyond the run never need placing one by one.
    descending = pool.count - ranks.start < ranks.stop
    if descending:
        ranks = range(pool.count - ranks.stop, pool.count - ranks.start)

    def solve() -> Weights:
        die = fair_die(pool.sides)
        for modifier in pool.modifiers:
            if isinstance(modifier, Reroll | Clamp):
                die = _modified_die(die, modifier, pool.sides)
        return _sum_of_ranks(pool.count, sorted(die.items(), reverse=descending), ranks)

    _, (low, high) = pool_spans(pool)
    totals = max(len(ranks) - 1, 0) * (high - low) // 3 + 4
    work_units = pool.sides * (4 * len(pool.modifiers) + (ranks.stop + 1) ** 2 * totals // 2)
    return Method(work_units, solve)


def _sum_of_ranks(count: int, die: list[tuple[int, int]], ranks: range) -> Weights:
    """Deals the values out in order, tracking how many dice are placed and what the kept ones add up to."""
    if not ranks:
        return {0: 1}
    finished: Weights = defaultdict(int)
    placed: list[Weights] = [{0: 1}] + [{} for _ in range(ranks.stop - 1)]
    later = sum(weight for _, weight in die)
    for value, weight in die:
        later -= weight
        following: list[Weights] = [defaultdict(int) for _ in placed]
        for before, totals in enumerate(placed):
            free = count - before
            # The ways in which this value reaches the end of the run: all, less those that stop short.
            reaching = (weight + later) ** free
            for showing in range(ranks.stop - before + 1):
                after = before + showing
                if after < ranks.stop:
                    ways, target = comb(free, showing) * weight**showing, following[after]
                    reaching -= ways * later ** (free - showing)
                else:
                    ways, target = reaching, finished
                gain = value * max(0, after - max(before, ranks.start))
                for total, so_far in totals.items():
                    target[total + gain] += so_far * ways
        placed = following
    return {total: weight for total, weight in finished.items() if weight}


def _by_hands(pool: Pool) -> Method:
    """Solves any pool by listing every hand that can lie on the table, which suits small pools only."""
    sides = pool.sides

    def hands_of(modifier: Reroll | Explode | Clamp, die: Weights, limit: Select | None) -> dict[Hand, int]:
        """The hands that one die becomes under a modifier."""
        if not isinstance(modifier, Explode):
            return mapped(_modified_die(die, modifier, sides), _hand_of)
        hands = mapped(fair_die(sides), _hand_of)
        for current in [fair_die(sides)] * (MAX_EXPLOSIONS - 1) + [die]:
            matching, clear = _split(current, modifier.when)
            brought = _joined(mapped(matching, _hand_of), hands, limit)
            hands = mixed([(sum(matching.values()), brought), (sum(clear.values()), mapped(clear, _hand_of))])
        return hands

    def solve() -> Weights:
        # Until the first keep, drop or explosion the dice are alike, so one of them stands for all.
        die, modifiers = fair_die(sides), list(pool.modifiers)
        while isinstance(first := modifiers[0], Reroll | Clamp):
            die = _modified_die(die, first, sides)
            del modifiers[0]
        single = mapped(die, _hand_of)
        if isinstance(first, Explode):
            del modifiers[0]
            single = hands_of(first, die, _keep_at(modifiers, 0))
        hands = _all_joined([single] * pool.count, _keep_at(modifiers, 0))
        for place, modifier in enumerate(modifiers):
            if isinstance(modifier, Select):
                hands = mapped(hands, lambda hand, select=modifier: _selected(hand, select))  # type: ignore[misc]
                continue
            limit = _keep_at(modifiers, place + 1)
            fates = {value: hands_of(modifier, {value: 1}, limit) for value in set().union(*hands)}
            hands = mixed(
                (weight, _all_joined([fates[value] for value in hand], limit))
                for hand, weight in hands.items()
            )
        return mapped(hands, sum)

    return Method(_hand_work(pool), solve)


def _hand_work(pool: Pool) -> int:
    """Follows `_by_hands` with bounds on the number and size of hands in place of the hands."""
    exploding = _matching_faces(pool)
    kinds = pool.sides + sum(isinstance(modifier, Clamp) for modifier in pool.modifiers)
    work_units, hands, size, alike = 4 * pool.sides * len(pool.modifiers), 1, pool.count, True
    for place, modifier in enumerate(pool.modifiers):
        if alike and isinstance(modifier, Reroll | Clamp):
            continue
        if isinstance(modifier, Select) and not alike:
            size = len(modifier.survivors(size))
            work_units, hands = work_units + hands, min(hands, comb(size + kinds, kinds))
            continue
        limit = _keep_at(pool.modifiers, place if isinstance(modifier, Select) else place + 1)
        extra = MAX_EXPLOSIONS if isinstance(modifier, Explode) else 0
        longest = min(size * (1 + extra), limit.count) if limit else size * (1 + extra)
        per_die = kinds * comb(min(extra, longest) + exploding, exploding) if extra else kinds
        per_die = 1 if isinstance(modifier, Clamp) else per_die
        # How many hands one starting hand can grow into.
        grown = min(
            per_die**size,
            comb(longest + kinds, kinds),
            comb(size + kinds - 1, size) * comb(size * extra + exploding, exploding),
        )
        work_units += (hands * size * grown + kinds * extra * exploding) * per_die * (1 + longest // 20)
        hands, size = min(hands * grown, comb(longest + kinds, kinds)), longest
        if isinstance(modifier, Select):
            size = len(modifier.survivors(size)) if not limit else size
        alike = False
        if work_units > 10**12:
            break
    return work_units


def _hand_of(value: int) -> Hand:
    return (value,)


def _keep_at(modifiers: Sequence[Modifier], place: int) -> Select | None:
    """The keep modifier at this place, if any. Applying it as a hand grows keeps the hands few."""
    modifier = modifiers[place] if place < len(modifiers) else None
    return modifier if isinstance(modifier, Select) and modifier.keep else None


def _selected(hand: Hand, select: Select | None) -> Hand:
    if select is None:
        return hand
    survivors = select.survivors(len(hand))
    return hand[survivors.start : survivors.stop]


def _joined(left: dict[Hand, int], right: dict[Hand, int], limit: Select | None) -> dict[Hand, int]:
    """The hands that two independent hands make together, cut down by the keep that follows, if any."""
    return paired(left, right, lambda a, b: _selected(tuple(sorted(a + b)), limit))


def _all_joined(parts: list[dict[Hand, int]], limit: Select | None) -> dict[Hand, int]:
    hands: dict[Hand, int] = {(): 1}
    for part in parts:
        hands = _joined(hands, part, limit)
    return hands
