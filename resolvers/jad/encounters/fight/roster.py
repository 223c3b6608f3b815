"""Who is in a fight: entering it, leaving it, and whether a stored state makes sense."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import count

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.effects import end_effects, fall_prone, is_hold, upsert_effect
from resolvers.jad.creature.lapsed_effects import after_action
from resolvers.jad.creature.vitality import hit_points
from resolvers.jad.encounters.fight.consequences import leave_saddle
from resolvers.jad.encounters.fight.fight import Fight, id_of, is_hidden, is_standing
from resolvers.jad.encounters.fight.pauses import copy_combatant
from resolvers.jad.movement.riding import require_fitting
from schema.engine.scalars import distinct, named
from schema.jad.actions import Action
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.encounters.combatants import CombatantSetup, EncounterCombatant, NewCombatant
from schema.jad.encounters.encounter import MAX_DEPARTED, Departed, Encounter, Phase
from schema.jad.encounters.events import EncounterEvent, EncounterEventKind
from schema.jad.terms import MAX_CREATURES, Condition
from schema.records import field_names
from schema.refusals import Refusal, needed

_LONGEST_ID_STEM = 58
_LONGEST_NAME_STEM = 190
_WORK_PER_PART = 60
_PASSES_PER_LEAVER = 3
_SETUP_FIELDS = field_names(CombatantSetup)
_BY_BEARERS_TURN = {Until.SOURCE_TURN_START: Until.OWN_TURN_START, Until.SOURCE_TURN_END: Until.OWN_TURN_END}


def require_consistent(state: Encounter) -> None:
    """Refuses a state whose parts do not fit together, and makes all hit points numbers."""
    for combatant in state.combatants:
        needed(combatant.creature.id, combatant.creature, "id")
        _prepare_to_fight(combatant.creature)
    by_id = {id_of(one): one for one in state.combatants}
    distinct(map(id_of, state.combatants), state, "combatants")
    distinct(state.order, state, "order")
    for id in state.order:
        named(by_id, id, state, "order")
    if state.phase is not Phase.INITIATIVE and len(state.order) < len(by_id):
        missing = next(id for id in by_id if id not in state.order)
        raise Refusal("jad.missing-from-order", state, "order", id=missing)
    for name in ("turn_id", "mount_turn_id"):
        if getattr(state, name):
            named(by_id, getattr(state, name), state, name)
    distinct((one.mount_id for one in state.combatants), state, "combatants")
    for combatant in state.combatants:
        if combatant.mount_id and named(by_id, combatant.mount_id, combatant, "mount_id").mount_id:
            raise Refusal("jad.mount-taken", combatant, "mount_id", id=combatant.mount_id)
        if combatant.casting:
            needed(combatant.casting.action_id, combatant.casting, "action_id")
        for held in (combatant.readied, combatant.casting):
            if held and held.action_id:
                actions = {action.id: action for action in combatant.creature.actions}
                named(actions, held.action_id, held, "action_id")


def _prepare_to_fight(creature: Creature) -> None:
    """Refuses a creature that lacks the numbers to fight, and makes its hit points a number."""
    needed(creature.armor_class, creature, "armor_class")
    creature.hit_points = hit_points(creature)
    if creature.spellcasting_ability is None and any(map(_takes_casters_numbers, creature.actions)):
        raise Refusal("request.needed", creature, "spellcasting_ability")


def admit(creature: Creature, state: Encounter) -> None:
    """Readies one that is new to the fight. It takes the table's variants, and lies if it is unconscious."""
    _prepare_to_fight(creature)
    creature.variants = creature.variants or deepcopy(state.rules.variants)
    if has(creature, Condition.UNCONSCIOUS):
        fall_prone(creature)


def _takes_casters_numbers(action: Action) -> bool:
    """Whether it leaves its DC or its spell attack's bonus to the creature."""
    attack = action.attack if action.spell else None
    takes_bonus = attack is not None and attack.bonus is None and attack.ability is None
    return takes_bonus or (action.save is not None and action.save.dc is None)


def add_combatants(
    state: Encounter, entries: Sequence[NewCombatant], blamed: object, field: str, context: RuleContext
) -> list[EncounterCombatant]:
    """Puts newcomers into the state, each copy under an id of its own, but not yet into the order."""
    if len(state.combatants) + sum(entry.count for entry in entries) > MAX_CREATURES:
        raise Refusal("jad.list-full", blamed, field, limit=MAX_CREATURES)
    own_ids = [entry.creature.id for entry in entries if entry.count == 1 and entry.creature.id]
    distinct([*map(id_of, state.combatants), *own_ids], blamed, field)
    taken, added = {*map(id_of, state.combatants), *own_ids}, []
    for entry in entries:
        creature = entry.creature
        parts = len(creature.actions) + len(creature.effects) + len(creature.resources) + 5
        context.budget.spend(entry.count * parts * _WORK_PER_PART)
        admit(creature, state)
        if entry.surprised:
            upsert_effect(creature, Effect(kind=EffectKind.SURPRISED, until=Until.OWN_TURN_END))
        original = EncounterCombatant(**{name: getattr(entry, name) for name in _SETUP_FIELDS})
        if creature.id and entry.count == 1:
            added.append(original)
        else:
            added += [_numbered(original, entry.count, taken) for _ in range(entry.count)]
    state.combatants = [*state.combatants, *added]
    by_id = {id_of(one): one for one in state.combatants}
    distinct((one.mount_id for one in state.combatants), blamed, field)
    for one in added:
        if one.mount_id:
            require_fitting(named(by_id, one.mount_id, blamed, field).creature, one.creature)
    return added


def _numbered(original: EncounterCombatant, copies: int, taken: set[str]) -> EncounterCombatant:
    """A copy under the first free id that its own id, its name or its side gives."""
    copy, old_id = copy_combatant(original), original.creature.id
    creature = copy.creature
    stem = (old_id or creature.name or original.side)[:_LONGEST_ID_STEM]
    if copies == 1 and stem not in taken:
        creature.id = stem
    else:
        number = next(number for number in count(1) if f"{stem}-{number}" not in taken)
        creature.id = f"{stem}-{number}"
        creature.name = creature.name and f"{creature.name[:_LONGEST_NAME_STEM]} {number}"
    taken.add(creature.id)
    for effect in creature.effects:
        if old_id and effect.source_id == old_id:
            effect.source_id = creature.id
    return copy


def remove_combatant(fight: Fight, leaver: EncounterCombatant) -> None:
    """Takes one out of the fight, with its holds and its spells. What else it caused runs out by itself."""
    state, id = fight.state, id_of(leaver)
    fight.pay_for_pass(_PASSES_PER_LEAVER)
    for one in fight.combatants:
        if one.mount_id and id in (one.mount_id, id_of(one)):
            leave_saddle(fight, one)
        end_effects(
            one.creature,
            lambda effect: (
                (effect.source_id == id and (effect.concentration or is_hold(effect)))
                or (effect.target_id == id and effect.kind is EffectKind.CLINGING)
            ),
            fight.context,
        )
        for effect in one.creature.effects:
            if effect.source_id == id and effect.until in _BY_BEARERS_TURN:
                effect.until = _by_own_turns(fight, effect.until, one, leaver)
    rating = leaver.creature.challenge_rating
    if rating is not None and not is_standing(leaver.creature):
        if len(state.departed) == MAX_DEPARTED:
            raise Refusal("jad.list-full", state, "departed", limit=MAX_DEPARTED)
        state.departed.append(Departed(side=leaver.side, challenge_rating=rating))
    fight.context.step("jad.leaves-fight", id)
    unseen = leaver.side if is_hidden(leaver.creature) else None
    fight.log.add(EncounterEvent(kind=EncounterEventKind.LEFT, actor_id=id, only_for_side=unseen))
    state.combatants = [one for one in state.combatants if one is not leaver]
    state.order = [one for one in state.order if one != id]
    if state.mount_turn_id == id:
        state.mount_turn_id = None
    if state.turn_id == id:
        state.turn_id = None
        if state.phase in (Phase.TURN_START, Phase.MOVES):
            state.phase = Phase.TURN_END
    fight.index_combatants()
    after_action(fight.creatures, fight.context)


def _by_own_turns(
    fight: Fight, until: Until, bearer: EncounterCombatant, leaver: EncounterCombatant
) -> Until:
    """The end that leaves the bearer under an effect for as many of its turns as the leaver's turns would."""
    state = fight.state
    if fight.setting.initiative_dice or state.phase is Phase.INITIATIVE:
        return _BY_BEARERS_TURN[until]

    def next_turn(one: EncounterCombatant) -> tuple[bool, int]:
        return one.last_round >= state.round and not one.delayed, state.order.index(id_of(one))

    ends_first = until is Until.SOURCE_TURN_END and leaver is fight.actor and state.phase is Phase.MOVES
    return Until.OWN_TURN_START if ends_first or next_turn(leaver) < next_turn(bearer) else Until.OWN_TURN_END
