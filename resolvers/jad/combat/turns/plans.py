"""Whether a planned turn is legal: its actions, attacks, spells and reactions."""

from collections.abc import Callable

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.attacks.aiming import IN_MELEE
from resolvers.jad.combat.maneuvers.attempts import ROWS, ManeuverCost
from resolvers.jad.combat.turns import movement
from resolvers.jad.combat.turns.action_budget import ANY_ACTION, ActionBudget, require_mobile
from resolvers.jad.combat.turns.hindrances import explain_speed
from resolvers.jad.creature.actions import require_free_to_attack, sees, spend_reaction
from resolvers.jad.creature.effects import add_effect, end_concentration, end_effects
from resolvers.jad.creature.injuries import suffers, usable_hands
from resolvers.jad.creature.inspiration import pay_to_defy
from resolvers.jad.creature.status_rules import has
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.operation import operation
from schema.jad.combat.initiative import DeclaredAction
from schema.jad.combat.plans import PlannedSpell, PlanStep, PlanStepKind, TurnRequest, TurnResult, Violation
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.injuries import InjuryKind
from schema.jad.terms import ActionKind, Maneuver
from schema.jad.weapons import AttackKind, WeaponProperty
from schema.refusals import Refusal, needed

ACTION, BONUS_ACTION, REACTION = ActionKind
_ATTACKS = (DeclaredAction.MELEE_ATTACK, DeclaredAction.RANGED_ATTACK)
_READIED = (EffectKind.READIED_ACTION, EffectKind.READIED_SPELL)


@operation(
    example={
        "creature": {"id": "Bořek", "conditions": ["PRONE"]},
        "attacksPerAction": 2,
        "plan": [
            {"kind": "STAND_UP"},
            {"kind": "ATTACK"},
            {"kind": "MOVE", "move": {"distance": 2, "leavesIds": ["ogre"]}},
        ],
    },
    followed_by=["turn-end"],
)
def turn(request: TurnRequest, context: RuleContext) -> TurnResult:
    """Checks a plan against what a round allows, and says what is left and who gets an opportunity attack."""
    creature, violations, stopped_at = request.creature, [], None
    economy = ActionBudget(request, context)
    require_alive(creature)
    for step in request.plan:
        if name := _DETAILS.get(step.kind):
            needed(getattr(step, name), step, name)
    if request.defy_injuries:
        pay_to_defy(creature, context)
    if request.own_turn:
        explain_speed(creature, economy.speed, context, request.load)
    for place, step in enumerate(request.plan):
        try:
            _STEPS[step.kind](economy, step)
        except Refusal as refusal:
            if type(refusal) is not Refusal:
                raise
            text = context.text(refusal.rule, **refusal.details)
            violations.append(Violation(step=place, rule=refusal.rule, text=text))
            context.step("jad.step-forbidden", creature.id, step=step.kind, reason=text)
        if economy.stopped:
            stopped_at = place
            break
    left = economy.left()
    context.step("jad.turn-left", creature.id, actions=left.actions, movement=left.movement)
    return TurnResult(
        legal=not violations,
        violations=violations,
        left=left,
        provoked_ids=list(dict.fromkeys(economy.provoked)),
        saves=economy.saves,
        stopped_at=stopped_at,
        spent=request.spent,
        creature=creature,
    )


def _attack(economy: ActionBudget, step: PlanStep) -> None:
    """Only an action holds several attacks, and a loading weapon shoots once in it."""
    spent, loading = economy.spent, _is(WeaponProperty.LOADING, step)
    _require_armed(economy, step)
    if step.using is not ACTION:
        economy.pay(step.using, _declared_as(step))
        return
    if economy.left().attacks and not (loading and spent.loading_fired):
        economy.require_declared(ACTION, _declared_as(step))
    elif economy.left().attacks and not economy.remaining(ACTION):
        raise Refusal("jad.loading-weapon")
    else:
        economy.pay(ACTION, _declared_as(step))
        spent.attacks_left = economy.request.attacks_per_action
    spent.attacks_left, spent.attacked = spent.attacks_left - 1, True
    spent.loading_fired |= loading
    spent.light_weapon |= _is_light(step)


def _second_weapon(economy: ActionBudget, step: PlanStep) -> None:
    creature = economy.creature
    _require_armed(economy, step, both_hands=True)
    excused = suffers(creature, InjuryKind.TORSO) and has(creature, EffectKind.NO_ACTION)
    if not _is_light(step):
        raise Refusal("jad.second-weapon-not-light")
    if not (economy.spent.light_weapon or excused):
        raise Refusal("jad.second-weapon-needs-first")
    economy.pay(BONUS_ACTION, _declared_as(step))


def _opportunity_attack(economy: ActionBudget, step: PlanStep) -> None:
    _require_armed(economy, step)
    if step.attack not in (None, AttackKind.MELEE, AttackKind.UNARMED):
        raise Refusal("jad.opportunity-needs-melee")
    if not sees(economy.creature, None):
        raise Refusal("jad.opportunity-needs-sight")
    economy.pay(REACTION)


def _require_armed(economy: ActionBudget, step: PlanStep, both_hands: bool = False) -> None:
    require_free_to_attack(economy.creature, step.target_id)
    both_hands = both_hands or _is(WeaponProperty.TWO_HANDED, step)
    hands = 2 if both_hands else int(step.weapon is not None or step.maneuver is Maneuver.GRAPPLE)
    if usable_hands(economy.creature) < hands:
        raise Refusal("jad.too-few-hands")


def _is(quality: WeaponProperty, step: PlanStep) -> bool:
    return step.weapon is not None and quality in step.weapon.properties


def _is_light(step: PlanStep) -> bool:
    """An attack that is not described is taken on trust."""
    wielded = step.attack in (None, AttackKind.MELEE, AttackKind.THROWN)
    return wielded and (step.weapon is None or _is(WeaponProperty.LIGHT, step))


def _declared_as(step: PlanStep) -> tuple[DeclaredAction, ...]:
    if step.attack is None:
        return _ATTACKS
    return (DeclaredAction.MELEE_ATTACK if step.attack in IN_MELEE else DeclaredAction.RANGED_ATTACK,)


def _maneuver(economy: ActionBudget, step: PlanStep) -> None:
    row = ROWS[needed(step.maneuver, step, "maneuver")]
    if row.code is Maneuver.STAND_UP:
        movement.rise(economy, step)
    elif row.cost is ManeuverCost.NO_ACTION:
        _interact(economy, step)
    elif row.cost is ManeuverCost.ACTION:
        _full_maneuver(economy, step)
    elif step.using is BONUS_ACTION and not economy.spent.attacked:
        raise Refusal("jad.maneuver-needs-attack-action")
    else:
        _attack(economy, step)


def _full_maneuver(economy: ActionBudget, step: PlanStep) -> None:
    """What needs no roll to spare a move the opportunity attack holds for the rest of the plan."""
    if step.maneuver is Maneuver.LURE:
        require_mobile(economy.creature)
    attacks = _declared_as(step) if step.maneuver is Maneuver.CALLED_SHOT else ()
    economy.pay(step.using, (DeclaredAction.OTHER, *attacks))
    economy.spent.disengaged |= step.maneuver in (Maneuver.DISENGAGE, Maneuver.BREAK_AWAY)
    if step.maneuver is Maneuver.LURE:
        economy.lured.append(step.target_id)


def _cast(economy: ActionBudget, step: PlanStep) -> None:
    """A spell as a bonus action leaves only cantrips for the action, and no spell for the reaction."""
    creature, spent, spell = economy.creature, economy.spent, step.spell or PlannedSpell()
    bars = step.using is REACTION or (step.using is ACTION and spell.level > 0)
    if (bars and spent.bonus_spell) or (step.using is BONUS_ACTION and spent.bars_bonus_spell):
        raise Refusal("jad.bonus-spell")
    slots = next(
        (one for one in creature.spell_slots if one.level == spell.level and one.spent < one.total), None
    )
    if spell.level and creature.spell_slots and slots is None:
        raise Refusal("jad.no-spell-slot", level=spell.level)
    _take(economy, step, (DeclaredAction.SPELL,))
    spent.bars_bonus_spell |= bars
    spent.bonus_spell |= step.using is BONUS_ACTION
    if slots:
        slots.spent += 1
    if spell.concentration or step.kind is PlanStepKind.READY:
        if creature.concentrating:
            end_concentration(creature, economy.context)
        creature.concentrating = True
        economy.context.step("jad.concentrates", creature.id)


def _ready(economy: ActionBudget, step: PlanStep) -> None:
    step.using = ACTION
    if step.spell:
        _cast(economy, step)
    else:
        economy.pay(ACTION, ANY_ACTION)
    kind = EffectKind.READIED_SPELL if step.spell else EffectKind.READIED_ACTION
    add_effect(economy.creature, Effect(kind=kind, until=Until.OWN_TURN_START), economy.context)


def _release(economy: ActionBudget, step: PlanStep) -> None:
    creature = economy.creature
    holds_spell = creature.concentrating and has(creature, EffectKind.READIED_SPELL)
    if not (holds_spell or has(creature, EffectKind.READIED_ACTION)):
        raise Refusal("jad.nothing-readied")
    step.using = REACTION
    if step.move and not holds_spell:
        movement.readied_dash(economy, step, step.move)
    else:
        _take(economy, step, ANY_ACTION)
    end_effects(creature, lambda effect: effect.kind in _READIED, economy.context)
    if holds_spell and step.spell and step.spell.concentration:
        creature.concentrating = True
        economy.context.step("jad.concentrates", creature.id)


def _interact(economy: ActionBudget, step: PlanStep) -> None:
    """One object is free, and any other takes an action."""
    if not economy.left().interaction:
        _other(economy, step)
    economy.spent.interacted = True


def _other(economy: ActionBudget, step: PlanStep) -> None:
    _take(economy, step, (DeclaredAction.OTHER,))


def _take(economy: ActionBudget, step: PlanStep, fitting: tuple[DeclaredAction, ...]) -> None:
    """An attack or a maneuver is rolled apart, and would be refused if its reaction were gone already."""
    economy.pay(step.using, fitting)
    if step.using is REACTION and not (step.attack or step.maneuver):
        spend_reaction(economy.creature, economy.context)


_DETAILS = {PlanStepKind.MOVE: "move", PlanStepKind.MANEUVER: "maneuver"}
_STEPS: dict[PlanStepKind, Callable[[ActionBudget, PlanStep], None]] = {
    PlanStepKind.MOVE: movement.move,
    PlanStepKind.STAND_UP: movement.stand_up,
    PlanStepKind.DROP_PRONE: movement.drop_prone,
    PlanStepKind.DASH: movement.dash,
    PlanStepKind.ATTACK: _attack,
    PlanStepKind.SECOND_WEAPON: _second_weapon,
    PlanStepKind.OPPORTUNITY_ATTACK: _opportunity_attack,
    PlanStepKind.MANEUVER: _maneuver,
    PlanStepKind.CAST: _cast,
    PlanStepKind.READY: _ready,
    PlanStepKind.RELEASE: _release,
    PlanStepKind.INTERACT: _interact,
    PlanStepKind.OTHER: _other,
}
