"""Resolving an action that has been announced and paid for, with the reactions that it sets off."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice

from resolvers.jad.checks.d20 import D20Test
from resolvers.jad.combat.attacks.aiming import IN_MELEE
from resolvers.jad.combat.attacks.attack import NO_RESPONSE, HitResponse, resolve_attack
from resolvers.jad.combat.attacks.attack_roll import AttackRolls
from resolvers.jad.combat.damage.area import resolve_area, takes_effects
from resolvers.jad.combat.damage.drain import apply_drain
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.healing import grant_temporary_points, heal_creature, roll_healing
from resolvers.jad.combat.damage.rolls import RolledDamage
from resolvers.jad.combat.maneuvers.maneuvers import declare_with_attack, finish_with_attack
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.custom_effects import armor_class
from resolvers.jad.creature.effects import (
    add_effect,
    begin_concentration,
    conditions_of,
    end_effects,
    is_hold,
    is_immune_to_charm,
    remove_condition,
    turns_left,
)
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.encounters.actions.costs import spend_resources, spend_turn_cost
from resolvers.jad.encounters.actions.reactions import choose_reaction, offers_for, triggered_reactions
from resolvers.jad.encounters.actions.targets import has_room_to_hold
from resolvers.jad.encounters.actions.uses import TargetedUse, Use
from resolvers.jad.encounters.fight.action_index import (
    UNARMED_STRIKE,
    is_aura,
    is_harmful,
    needs_concentration,
    targeting_of,
)
from resolvers.jad.encounters.fight.consequences import (
    after_maneuver,
    drop_concentration,
    settle_consequences,
)
from resolvers.jad.encounters.fight.fight import Fight, id_of, is_able
from resolvers.jad.movement.mobility import larger_by
from schema.jad.actions import ActionAttack, SaveRepetition, Targeting, Trigger
from schema.jad.combat.damage.area import AreaTarget, Peril
from schema.jad.combat.damage.hit_points import DamageTaken
from schema.jad.damage import DamagePart
from schema.jad.effects import Effect, EffectKind, RepeatedSave, Until
from schema.jad.encounters.combatants import MAX_ACTION_USES, EncounterCombatant
from schema.jad.encounters.events import EncounterEvent, EncounterEventKind
from schema.jad.encounters.moves import Decision, DecisionKind
from schema.jad.terms import Circumstance, Condition, Cover
from schema.refusals import Refusal

MAX_REACTION_DEPTH = 10
_PLAIN_PRONE = Effect(kind=EffectKind.CONDITION, condition=Condition.PRONE)
_WORK_PER_TARGET = 400


def react(use: Use, targets: Sequence[EncounterCombatant]) -> None:
    """Pays for a reaction or another triggered action, and resolves it. An endless chain is refused."""
    if use.fight.reaction_depth == MAX_REACTION_DEPTH:
        raise Refusal("jad.endless-reactions", limit=MAX_REACTION_DEPTH)
    use.fight.reaction_depth += 1
    announce(use, targets)
    spend_turn_cost(use)
    spend_resources(use)
    resolve_action(use, targets)
    use.fight.reaction_depth -= 1


def offer_opportunity_attack(fight: Fight, attacker: EncounterCombatant, mover: EncounterCombatant) -> None:
    """Asks one whose reach is being left whether it attacks the mover, or the mover's rider."""
    if fight.is_limited_by_rider(attacker):
        return
    weapons = fight.actions_of(attacker).melee_attacks or [UNARMED_STRIKE]
    targets = [mover, *filter(None, [fight.rider_of(mover)])]
    decision = Decision(kind=DecisionKind.OPPORTUNITY_ATTACK, actor_id=id_of(attacker), other_id=id_of(mover))
    offers = offers_for(fight, attacker, weapons, targets, opportunity=True)
    if chosen := choose_reaction(fight, attacker, decision, offers):
        react(*chosen)


def resolve_action(use: Use, targets: Sequence[EncounterCombatant], concentrating: bool = False) -> None:
    """Does all that the action says. `concentrating` is for a spell whose concentration has begun already."""
    fight, action, actor = use.fight, use.action, use.actor
    if targeting_of(action) is Targeting.SELF:
        targets = [actor]
    if use.count > 1:
        targets = list(islice(cycle(targets), use.count))
    fight.spend(len(targets) * _WORK_PER_TARGET)
    outer_source, fight.log.source_id = fight.log.source_id, id_of(actor)
    _apply_to_user(use, targets, concentrating)
    if action.attack:
        for target in targets:
            if is_able(actor.creature) and not is_dead(target.creature):
                _attack(use, action.attack, target)
    elif is_harmful(action):
        if not is_aura(action):
            end_effects(actor.creature, lambda effect: effect.kind is EffectKind.HIDDEN, fight.context)
        damaged = _demand_saves(use, targets, use.damage() + use.damage_on_failed_save())
        settle_consequences(fight)
        for target in damaged:
            _react_to_damage(fight, target, actor, None)
    elif action.area:
        _demand_saves(use, targets, [])
        settle_consequences(fight)
    else:
        _apply_to_targets(use, targets)
        settle_consequences(fight)
    fight.log.source_id = outer_source


def announce(use: Use, targets: Sequence[EncounterCombatant] = ()) -> None:
    """Says in a step and an event which action is used."""
    fight, actor, action = use.fight, id_of(use.actor), use.action
    fight.context.step("jad.casts-spell" if action.spell else "jad.uses-action", actor, action=use.name)
    if fight.log.enabled:
        target = id_of(targets[0]) if len(targets) == 1 and targets[0] is not use.actor else None
        event = EncounterEvent(
            kind=EncounterEventKind.ACTION, actor_id=actor, target_id=target, name=use.name
        )
        event.action_id = None if action is UNARMED_STRIKE else action.id
        fight.log.add(event)


def concentrate_on(fight: Fight, caster: EncounterCombatant, spell: str) -> None:
    """Begins concentration. The last spell's effects end first, even if the new one has the same name."""
    drop_concentration(fight, caster)
    begin_concentration(caster.creature, spell, fight.context)


def _apply_to_user(use: Use, targets: Sequence[EncounterCombatant], concentrating: bool = False) -> None:
    """Gives the user what an action does for it, whatever else comes of it."""
    fight, action, actor = use.fight, use.action, use.actor
    if needs_concentration(action) and not concentrating:
        concentrate_on(fight, actor, action.name)
    for template in action.self_effects:
        for target in targets if action.marks_target else [None]:
            effect = _effect_from(use, template)
            effect.target_id = id_of(target) if target else effect.target_id
            add_effect(actor.creature, effect, fight.context)
    actor.extra_actions += action.extra_actions
    if use.is_weakened:
        fight.context.step("jad.wounded-damage", id_of(actor), action=use.name)
    for target in targets if action.once_per_target else ():
        _make_immune(use, target)


def _make_immune(use: Use, target: EncounterCombatant) -> None:
    target.immune_to = [*target.immune_to, use.key][-MAX_ACTION_USES:]


def _attack(use: Use, details: ActionAttack, target: EncounterCombatant) -> None:
    """One attack roll, with the reactions to it and all that follows from a hit."""
    fight, actor, context = use.fight, use.actor, use.fight.context
    attack = use.attack_on(target, details)
    additions: list[TargetedUse] = []
    actor.made_melee_attack |= details.kind in IN_MELEE
    kind = use.move.maneuver
    maneuver = kind and declare_with_attack(
        kind, actor.creature, target.creature, attack.aim, use.inspiration, context
    )
    respond = partial(_respond_to_hit, use, target, additions)
    outcome = resolve_attack(actor.creature, target.creature, attack, context, respond)
    damaged = bool(outcome.harm.damage_dealt)
    for one, aimed_at in [(use, [target]), *additions] if outcome.hit else ():
        save = one.action.save
        if one is not use and targeting_of(one.action) is not Targeting.FOES:
            _apply_to_targets(one, aimed_at or [actor])
        elif not save:
            _apply_to_targets(one, [target], outcome.damage)
            _drain(one, target, outcome.harm.parts)
        elif takes_effects(target.creature, () if save.damage else outcome.damage):
            damaged |= bool(_demand_saves(one, [target], one.damage_on_failed_save(), outcome.harm.parts))
    if kind and maneuver:
        finished = finish_with_attack(maneuver, outcome.rolls.carries_maneuver())
        after_maneuver(fight, actor, target, kind, finished)
    settle_consequences(fight)
    if damaged:
        _react_to_damage(fight, target, actor, outcome.rolls.test)


def _respond_to_hit(
    use: Use, target: EncounterCombatant, additions: list[TargetedUse], rolls: AttackRolls
) -> HitResponse:
    """Lets the target react to a hit, and then, if it is still one, the attacker add to it.

    What the attacker adds is put into `additions`, since its saves and effects follow the damage.
    """
    fight, actor, halved = use.fight, use.actor, False
    if not (fight.actions_of(target).by_trigger or fight.actions_of(actor).by_trigger):
        return NO_RESPONSE
    total, against = rolls.compared()
    if rolls.is_sure_hit():
        against = None
    for reaction, aimed_at in triggered_reactions(
        fight, target, Trigger.ABOUT_TO_BE_HIT, actor, rolls.test, (total, against)
    ):
        before = armor_class(target.creature)
        react(reaction, aimed_at)
        rolls.armor_added += armor_class(target.creature) - before
        halved |= reaction.action.halves_damage
        if not rolls.explain(fight.context).hit:
            return NO_RESPONSE
    extra: list[DamagePart] = []
    for addition, aimed_at in triggered_reactions(
        fight,
        actor,
        Trigger.HITS,
        target,
        rolls.test,
        rolls.compared(),
        fits=lambda action: not action.with_action_ids or use.action.id in action.with_action_ids,
    ):
        announce(addition, [target])
        spend_turn_cost(addition)
        spend_resources(addition)
        _apply_to_user(addition, [target])
        extra += _like_the_weapon(addition.damage(), use)
        additions.append((addition, aimed_at))
    return HitResponse(extra, halved)


def _like_the_weapon(parts: list[DamagePart], use: Use) -> list[DamagePart]:
    """Added damage of the weapon's own type is as silvered or as magical as the weapon."""
    own = next(iter(use.damage()), None)
    return [
        replace(part, properties=[*part.properties, *own.properties])
        if own and part.type is own.type
        else part
        for part in parts
    ]


def _demand_saves(
    use: Use,
    targets: Sequence[EncounterCombatant],
    damage: list[DamagePart],
    by_hit: list[DamageTaken] | None = None,
) -> list[EncounterCombatant]:
    """Rolls the action's save, if it has one, and this damage against the targets. Returns the damaged.

    For a save that follows a hit, `by_hit` is what that hit dealt.
    """
    fight, save, action = use.fight, use.action.save, use.action
    if not (targets := _without_charm_immune(use, targets)):
        return []
    peril = Peril(damage=damage, spell=action.spell is not None)
    if save:
        peril.ability, peril.dc, peril.on_success = save.ability, use.save_dc(save), save.on_success
    savers = [
        AreaTarget(
            creature=target.creature,
            cover=use.cover_of(target) if not action.attack else Cover.NONE,
            circumstances=[Circumstance.MAGICAL] * action.magical,
        )
        for target in targets
    ]
    hit = HitDetails(id_of(use.actor), use.move.knock_out, fight.rules.underwater)
    rules, conditions = use.rules_against(None), conditions_of(action.effects)
    inspiration = [] if action.attack else use.inspiration
    rolled, outcomes = resolve_area(
        peril, savers, use.actor.creature, rules, hit, fight.context, inspiration, conditions
    )
    results = list(zip(targets, outcomes, strict=True))
    _apply_to_targets(use, [target for target, outcome in results if not outcome.saved], rolled)
    for target, outcome in results:
        if by_hit is None or not outcome.saved:
            _drain(use, target, [*(by_hit or ()), *outcome.parts])
        if outcome.save and outcome.save.success and save and save.immune_on_success:
            fight.context.step("jad.becomes-immune", id_of(target), action=use.name)
            _make_immune(use, target)
    return list({id_of(target): target for target, outcome in results if outcome.damage_dealt}.values())


def _without_charm_immune(use: Use, targets: Sequence[EncounterCombatant]) -> Sequence[EncounterCombatant]:
    """Leaves out those whom the action would charm if they were not immune: nothing of it reaches them."""
    if not use.action.effects:
        return targets
    brought, reached = conditions_of(use.action.effects), []
    for target in targets:
        if is_immune_to_charm(target.creature, brought):
            use.fight.context.step("jad.immune-to-condition", id_of(target), condition=Condition.CHARMED)
        else:
            reached.append(target)
    return reached


def _drain(use: Use, target: EncounterCombatant, taken: Sequence[DamageTaken]) -> None:
    if use.action.drain:
        apply_drain(use.action.drain, use.actor.creature, target.creature, taken, use.fight.context)


def _apply_to_targets(
    use: Use, targets: Sequence[EncounterCombatant], damage: Sequence[RolledDamage] = ()
) -> None:
    """Gives those whom the action has reached its healing and effects. Healing is rolled once for all."""
    action, context = use.action, use.fight.context
    if not (action.effects or action.healing or action.temporary_hit_points or action.removes):
        return
    targets = _without_charm_immune(use, targets)
    reached = [target.creature for target in targets if takes_effects(target.creature, damage)]
    healing = roll_healing(use.healing(), id_of(use.actor), context) if reached else 0
    temporary = roll_healing(use.temporary_hit_points(), id_of(use.actor), context) if reached else 0
    for creature in reached:
        for condition in action.removes:
            if has(creature, condition):
                remove_condition(creature, condition, context)
        if not action.effects_up_to_size or larger_by(creature.size, action.effects_up_to_size) <= 0:
            for template in action.effects:
                if is_hold(template) and not has_room_to_hold(use, creature):
                    context.step("jad.no-room-to-hold", id_of(use.actor))
                else:
                    effect = _with_repeated_save(_effect_from(use, template), use)
                    effect.turns = max(effect.turns, turns_left(creature, effect))
                    add_effect(creature, effect, context)
        if action.healing:
            heal_creature(creature, healing, use.is_magical, context)
        if action.temporary_hit_points:
            grant_temporary_points(creature, temporary, context)


def _effect_from(use: Use, template: Effect) -> Effect:
    """A copy of one of the action's effects, with its source and its spell filled in."""
    effect = replace(template, each_turn=template.each_turn and replace(template.each_turn))
    spell = use.action.spell
    repeats = use.action.save is not None and use.action.save.repeats is not None
    # A condition with nothing to end it, as prone is, has no use for a source.
    if not repeats and template == _PLAIN_PRONE:
        return effect
    effect.source_id = id_of(use.actor)
    if spell:
        effect.spell_level = use.slot_level or spell.level
        effect.concentration |= spell.concentration
    if spell or effect.concentration:
        effect.spell = use.action.name
    if effect.save and use.is_magical:
        effect.save = replace(effect.save, magical=True)
    if is_hold(effect) or effect.holds_by_itself:
        effect.until = effect.until or Until.SCENE_END
    return effect


def _with_repeated_save(effect: Effect, use: Use) -> Effect:
    save = use.action.save
    if save and save.repeats:
        at_start = save.repeats is SaveRepetition.TURN_START
        effect.save = RepeatedSave(
            ability=save.ability, dc=use.save_dc(save), at_turn_start=at_start, magical=use.is_magical
        )
        effect.spell = use.action.name
    return effect


def _react_to_damage(
    fight: Fight, target: EncounterCombatant, source: EncounterCombatant, attack: D20Test | None
) -> None:
    if target is not source:
        for reaction in triggered_reactions(fight, target, Trigger.DAMAGED, source, attack):
            react(*reaction)
