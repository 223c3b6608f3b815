"""The order of turns: at a fight's start, in each round under initiative dice, and for latecomers."""

from collections.abc import Sequence
from itertools import accumulate, takewhile, zip_longest

from resolvers.jad.combat.turns.initiative import roll_initiative
from resolvers.jad.combat.turns.surprise import find_surprised
from resolvers.jad.creature.actions import is_alert
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.encounters.fight.fight import Fight, id_of
from resolvers.jad.encounters.tactics import declaration_for
from schema.jad.checks.contests import Contestant
from schema.jad.combat.turns.initiative import Combatant, Declaration, InitiativeSystem
from schema.jad.effects import EffectKind
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.encounter import Ambush, Phase
from schema.jad.encounters.events import EncounterEvent, EncounterEventKind
from schema.refusals import Refusal

_PASSES_PER_ROLL = 60


def begin_fight(fight: Fight) -> None:
    """Rolls for surprise, and for initiative unless that has to wait for declarations."""
    state = fight.state
    if state.ambush:
        _roll_ambush(fight, state.ambush)
    for one in fight.combatants:
        if has(one.creature, EffectKind.SURPRISED):
            fight.log.add(EncounterEvent(kind=EncounterEventKind.SURPRISED, target_id=id_of(one)))
    state.order = list(fight.by_id)
    if fight.setting.initiative_dice:
        state.phase = Phase.DECLARATIONS
    else:
        roll_order(fight)


def next_to_declare(fight: Fight) -> EncounterCombatant | None:
    """Makes the declarations that take no decision, and returns the first who still owes one."""
    mounts, owing = [fight.controlled_mount(one) for one in fight.combatants if one.mount_id], []
    for one in fight.combatants:
        if one.declaration:
            continue
        if is_dead(one.creature) or not is_alert(one.creature):
            one.declaration = Declaration()
        elif one.auto or any(one is mount for mount in mounts):
            one.declaration = declaration_for(fight, one)
        else:
            owing.append(one)
    return next(iter(owing), None)


def roll_order(fight: Fight) -> None:
    """Puts everyone in order, the dead last, and begins the round."""
    order = _roll(fight, [one for one in fight.combatants if not is_dead(one.creature)])
    fight.state.order = order + [id for id in fight.by_id if id not in order]
    begin_round(fight)


def begin_round(fight: Fight) -> None:
    state = fight.state
    state.turn_id, state.phase = None, Phase.NEXT_TURN
    if fight.rules.initiative is InitiativeSystem.ALTERNATING:
        alternate_sides(fight)
    fight.context.step("jad.round-starts", round=state.round)
    fight.log.add(EncounterEvent(kind=EncounterEventKind.ROUND_STARTED, amount=state.round))


def alternate_sides(fight: Fight, after: str | None = None) -> None:
    """Makes the sides take turns again, whoever has died, left or mounted. `after` has just had its turn."""
    state, waiting = fight.state, fight.yet_to_act()
    ranked = sorted(map(fight.by_id.__getitem__, state.order), key=lambda one: -(one.initiative or 0))
    sides = list(dict.fromkeys(one.side for one in ranked))
    first = sides.index(after) + 1 if after else 0
    queues: dict[str, list[str]] = {side: [] for side in (*sides[first:], *sides[:first])}
    for one in waiting:
        queues[one.side].append(id_of(one))
    turns = (id for row in zip_longest(*queues.values()) for id in row if id)
    waiting_ids = set(map(id_of, waiting))
    state.order = [next(turns) if id in waiting_ids else id for id in state.order]


def place_latecomers(fight: Fight, newcomers: Sequence[EncounterCombatant]) -> None:
    """Rolls their initiative. One whose place has passed waits for the next round, as all do under dice."""
    state, ids = fight.state, [id_of(one) for one in newcomers]
    if state.phase is Phase.INITIATIVE:
        return
    state.order = state.order + ids
    if fight.setting.initiative_dice:
        for one in newcomers:
            one.initiative, one.last_round = None, state.round - (state.phase is Phase.DECLARATIONS)
        return
    rolling = [one for one in newcomers if not is_dead(one.creature)]
    known = [one for id in state.order if id not in ids and (one := fight.by_id[id]).initiative is not None]
    ranked = _roll(fight, rolling, known)
    order, ranks = [id for id in state.order if id not in ids], {id: rank for rank, id in enumerate(ranked)}
    for id in filter(ids.__contains__, ranked):
        order.insert(_fairest_place(order, ranks, ranks[id]), id)
    state.order = order + [id for id in ids if id not in ranks]
    current = _current_place(fight, ids)
    for one in newcomers:
        one.last_round = state.round - (state.order.index(id_of(one)) > current)


def _fairest_place(order: Sequence[str], ranks: dict[str, int], rank: int) -> int:
    """The first place with the fewest on its wrong side, since some may have been moved from their own."""
    steps = ((1 if ranks[id] > rank else -1) if id in ranks else 0 for id in order)
    misplaced = list(accumulate(steps, initial=0))
    return misplaced.index(min(misplaced))


def _current_place(fight: Fight, newcomer_ids: Sequence[str]) -> int:
    """The place of the turn under way. If its owner has left, that of the last turn before it, or -1."""
    state = fight.state
    if state.turn_id:
        return state.order.index(state.turn_id)
    earlier = [(place, fight.by_id[id]) for place, id in enumerate(state.order) if id not in newcomer_ids]
    done = takewhile(lambda entry: entry[1].last_round >= state.round, earlier)
    return max((place for place, _ in done), default=-1)


def _roll(
    fight: Fight, rolling: Sequence[EncounterCombatant], settled: Sequence[EncounterCombatant] = ()
) -> list[str]:
    """Rolls initiative for some, and returns their order together with those who have theirs already."""
    fight.pay_for_pass(_PASSES_PER_ROLL)
    system, groups = fight.rules.initiative, {one.initiative_group for one in rolling}
    by_sides = system in (InitiativeSystem.SIDES, InitiativeSystem.ALTERNATING)
    entries = [
        Combatant(
            creature=one.creature,
            total=one.initiative,
            side=one.side if by_sides else one.initiative_group if one.initiative_group in groups else None,
            declaration=one.declaration if fight.setting.initiative_dice else None,
        )
        for one in (*settled, *rolling)
    ]
    rolled = roll_initiative(entries, fight.context, system, settled_ids=list(map(id_of, settled)))
    for one in rolling:
        one.initiative = rolled.standings[id_of(one)].total
        fight.log.add(
            EncounterEvent(kind=EncounterEventKind.INITIATIVE, actor_id=id_of(one), amount=one.initiative)
        )
    return rolled.order


def _roll_ambush(fight: Fight, ambush: Ambush) -> None:
    living = [one for one in fight.combatants if not is_dead(one.creature)]
    ambushers = [Contestant(creature=one.creature) for one in living if one.side == ambush.side]
    targets = [Contestant(creature=one.creature) for one in living if one.side != ambush.side]
    if not (ambushers and targets):
        raise Refusal("jad.ambush-needs-two-sides", ambush, "side", side=ambush.side)
    find_surprised(ambushers, targets, ambush, fight.context)
