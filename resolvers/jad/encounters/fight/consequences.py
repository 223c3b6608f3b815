"""What follows by itself from whatever has just happened in a fight."""

from resolvers.jad.combat.damage.concentration_saves import keep_concentration
from resolvers.jad.combat.damage.injury import roll_owed_injuries
from resolvers.jad.creature.actions import can_take
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.effects import end_concentration
from resolvers.jad.creature.lapsed_effects import after_action
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.encounters.fight.decisions import Question
from resolvers.jad.encounters.fight.fight import Fight, id_of
from resolvers.jad.movement.riding import mount_forced_to_move, mount_knocked_down, rider_knocked_prone
from schema.jad.combat.maneuvers.maneuvers import ManeuverOutcome
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.events import EncounterEvent, EncounterEventKind
from schema.jad.encounters.moves import Decision, DecisionKind, Move, MoveKind, MoveOption
from schema.jad.terms import ActionKind, Condition, Maneuver, Status


def settle_consequences(fight: Fight) -> None:
    """Rolls the saves that damage calls for, ends what has lapsed, and throws riders who cannot stay on."""
    fight.update_prices()
    fight.pay_for_pass()
    _log_new_statuses(fight)
    for creature in fight.creatures:
        if creature.injury_risks:
            roll_owed_injuries(creature, fight.context)
            _log_new_statuses(fight)
    while fight.owed_concentration:
        id, dc = fight.owed_concentration.pop(0)
        if (creature := fight.by_id[id].creature).concentrating and not is_dead(creature):
            keep_concentration(creature, dc, fight.context, after_damage=True)
    after_action(fight.creatures, fight.context)
    for combatant in fight.combatants:
        if combatant.casting and not combatant.creature.concentrating:
            combatant.casting = None
            fight.context.step("jad.casting-fails", id_of(combatant))
        if combatant.mount_id:
            _keep_seat(fight, combatant, fight.by_id[combatant.mount_id])


def _log_new_statuses(fight: Fight) -> None:
    """Logs who has dropped, died or risen since the last look, and queues what a death sets off."""
    for place, creature in enumerate(fight.creatures):
        if creature.status is not fight.known_status[place]:
            if fight.known_status[place] is Status.CONSCIOUS:
                fight.dropped_ids.add(creature.id)
            if creature.status is Status.DEAD:
                fight.newly_dead.append(fight.combatants[place])
            fight.known_status[place] = creature.status
            fight.log.add(
                EncounterEvent(kind=EncounterEventKind.STATUS, target_id=creature.id, status=creature.status)
            )


def drop_concentration(fight: Fight, caster: EncounterCombatant) -> None:
    """Ends a caster's concentration, and at once all that rested on it."""
    if caster.creature.concentrating:
        caster.casting = None
        end_concentration(caster.creature, fight.context)
        after_action(fight.creatures, fight.context)


def end_spent_concentration(fight: Fight, caster: EncounterCombatant) -> None:
    """Ends the concentration on one of the caster's own spells once none of its effects is left."""
    spell = caster.creature.concentrating_on
    if spell is None or caster.casting or caster.readied:
        return
    actions = fight.actions_of(caster).actions
    if any(action.name == spell and (action.effects or action.self_effects) for action in actions):
        effects = (effect for one in fight.creatures if not is_dead(one) for effect in one.effects)
        if not any(effect.concentration and effect.source_id == id_of(caster) for effect in effects):
            drop_concentration(fight, caster)


def leave_saddle(fight: Fight, rider: EncounterCombatant) -> None:
    fight.log.add(
        EncounterEvent(kind=EncounterEventKind.DISMOUNTED, actor_id=id_of(rider), target_id=rider.mount_id)
    )
    rider.mount_id, rider.hanging_on = None, False


def _keep_seat(fight: Fight, rider: EncounterCombatant, mount: EncounterCombatant) -> None:
    """A fallen mount throws its rider, and a rider who is knocked prone has to save to hang on."""
    if is_dead(rider.creature):
        leave_saddle(fight, rider)
    elif is_dead(mount.creature) or has(mount.creature, Condition.PRONE):
        mount_knocked_down(rider.creature, _lands_on_feet(fight, rider), fight.context)
        leave_saddle(fight, rider)
    elif not has(rider.creature, Condition.PRONE):
        rider.hanging_on = False
    elif not rider.hanging_on or has(rider.creature, Condition.UNCONSCIOUS):
        rider.hanging_on = rider_knocked_prone(rider.creature, fight.context).mounted
        if not rider.hanging_on:
            leave_saddle(fight, rider)


def _lands_on_feet(fight: Fight, rider: EncounterCombatant) -> bool:
    """Asks the rider of a falling mount whether it spends its reaction to stay upright."""
    if not can_take(rider.creature, ActionKind.REACTION):
        return False
    decision = Decision(kind=DecisionKind.LANDING, actor_id=id_of(rider), other_id=rider.mount_id)
    move = Move(kind=MoveKind.CHOOSE, actor_id=id_of(rider))
    question = Question(
        decision, lambda: [MoveOption(name=fight.context.name(decision.kind), move=move)], lambda: move
    )
    return fight.decisions.ask(rider, question) is not None


def after_maneuver(
    fight: Fight,
    actor: EncounterCombatant,
    target: EncounterCombatant | None,
    kind: Maneuver,
    outcome: ManeuverOutcome,
) -> None:
    """Logs a maneuver, and has the rider of a mount that it has moved save to stay on."""
    event = EncounterEvent(
        kind=EncounterEventKind.MANEUVER, actor_id=id_of(actor), name=fight.context.name(kind)
    )
    event.target_id, event.success = id_of(target) if target else None, outcome.success
    event.amount, event.against = outcome.roll.total if outcome.roll else None, outcome.dc
    fight.log.add(event)
    rider = fight.rider_of(target) if target and outcome.moved else None
    if rider is None or is_dead(rider.creature):
        return
    if not mount_forced_to_move(rider.creature, fight.context).mounted:
        leave_saddle(fight, rider)
