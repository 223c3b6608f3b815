"""Whether a planned turn is legal: its actions, attacks, spells and reactions."""

from collections.abc import Callable

from resolvers.declarations import operation
from resolvers.jad.combat.bouts import ROWS, ManeuverCost
from resolvers.jad.combat.economy import Economy
from resolvers.jad.creature.actions import require_free_to_attack, spend_reaction
from resolvers.jad.creature.effects import add_effect, end_concentration
from resolvers.jad.creature.influences import has
from resolvers.jad.creature.injuries import suffers
from resolvers.jad.creature.inspiration import defy_for_the_turn, spend_inspiration
from resolvers.jad.creature.vitality import require_alive
from resolvers.play import Play
from schema.jad.choices import RollChoiceKind
from schema.jad.combat.maneuvers import Maneuver
from schema.jad.combat.plans import PlannedSpell, PlanStep, PlanStepKind, TurnRequest, TurnResult, Violation
from schema.jad.combat.weapons import WeaponProperty
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.injuries import InjuryKind
from schema.jad.terms import ActionKind
from schema.refusals import Refusal, needed

ACTION, BONUS_ACTION, REACTION = ActionKind


@operation(
    example={
        "creature": {"id": "Bořek", "conditions": ["PRONE"]},
        "attacksPerAction": 2,
        "plan": [
            {"kind": "STAND_UP"},
            {"kind": "ATTACK"},
            {"kind": "MOVE", "move": {"distance": 2, "leavesIds": ["ogre"]}},
        ],
    }
)
def turn(request: TurnRequest, play: Play) -> TurnResult:
    """Checks a plan against what a round allows, and says what is left and who gets an opportunity attack."""
    creature, economy, violations, stopped_at = request.creature, Economy(request, play), [], None
    require_alive(creature)
    for step in request.plan:
        if name := _DETAILS.get(step.kind):
            needed(getattr(step, name), step, name)
    if request.defy_injuries:
        spend_inspiration(creature, RollChoiceKind.DEFY_INJURIES, play)
        defy_for_the_turn(creature, play)
    for place, step in enumerate(request.plan):
        try:
            _STEPS[step.kind](economy, step)
        except Refusal as refusal:
            if type(refusal) is not Refusal:
                raise
            violations.append(
                Violation(step=place, rule=refusal.rule, text=play.text(refusal.rule, **refusal.details))
            )
        if economy.stopped:
            stopped_at = place
            break
    left = economy.left()
    play.step("jad.turn-left", creature.id, actions=left.actions, movement=left.movement)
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


def _attack(economy: Economy, step: PlanStep) -> None:
    """Only an action holds several attacks, and a loading weapon shoots once in it."""
    spent, loading = economy.spent, bool(step.weapon and WeaponProperty.LOADING in step.weapon.properties)
    require_free_to_attack(economy.creature, step.target_id)
    if step.using is not ACTION:
        economy.pay(step.using)
        return
    if not economy.left().attacks or (loading and spent.loading_fired):
        if economy.left().attacks and not economy.remaining(ACTION):
            raise Refusal("jad.loading-weapon")
        economy.pay(ACTION)
        spent.attacks_left = economy.request.attacks_per_action
    spent.attacks_left, spent.attacked = spent.attacks_left - 1, True
    spent.loading_fired |= loading
    spent.light_weapon |= _is_light(step)


def _second_weapon(economy: Economy, step: PlanStep) -> None:
    creature = economy.creature
    require_free_to_attack(creature, step.target_id)
    excused = suffers(creature, InjuryKind.TORSO) and has(creature, EffectKind.NO_ACTION)
    if not _is_light(step):
        raise Refusal("jad.second-weapon-not-light")
    if not (economy.spent.light_weapon or excused):
        raise Refusal("jad.second-weapon-needs-first")
    economy.pay(BONUS_ACTION)


def _is_light(step: PlanStep) -> bool:
    """A weapon that is not described is taken on trust."""
    return step.weapon is None or WeaponProperty.LIGHT in step.weapon.properties


def _opportunity_attack(economy: Economy, step: PlanStep) -> None:
    require_free_to_attack(economy.creature, step.target_id)
    economy.pay(REACTION)


def _maneuver(economy: Economy, step: PlanStep) -> None:
    row = ROWS[needed(step.maneuver, step, "maneuver")]
    if row.code is Maneuver.STAND_UP:
        economy.rise(step)
    elif row.cost is ManeuverCost.NO_ACTION:
        _interact(economy, step)
    elif row.cost is ManeuverCost.ACTION:
        economy.pay(step.using)
        economy.spent.disengaged |= row.code in (Maneuver.DISENGAGE, Maneuver.BREAK_AWAY)
    elif step.using is BONUS_ACTION and not economy.spent.attacked:
        raise Refusal("jad.maneuver-needs-attack-action")
    else:
        _attack(economy, step)


def _cast(economy: Economy, step: PlanStep) -> None:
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
    _other(economy, step)
    spent.bars_bonus_spell |= bars
    spent.bonus_spell |= step.using is BONUS_ACTION
    if slots:
        slots.spent += 1
    if spell.concentration or step.kind is PlanStepKind.READY:
        if creature.concentrating:
            end_concentration(creature, economy.play)
        creature.concentrating = True


def _ready(economy: Economy, step: PlanStep) -> None:
    step.using = ACTION
    (_cast if step.spell else _other)(economy, step)
    kind = EffectKind.READIED_SPELL if step.spell else EffectKind.READIED_ACTION
    add_effect(economy.creature, Effect(kind=kind, until=Until.OWN_TURN_START), economy.play)


def _release(economy: Economy, step: PlanStep) -> None:
    creature = economy.creature
    if not (has(creature, EffectKind.READIED_ACTION) or has(creature, EffectKind.READIED_SPELL)):
        raise Refusal("jad.nothing-readied")
    economy.pay(REACTION)
    spend_reaction(creature, economy.play)
    creature.concentrating |= bool(step.spell and step.spell.concentration)


def _interact(economy: Economy, step: PlanStep) -> None:
    """One object is free, and any other takes an action."""
    if not economy.left().interaction:
        _other(economy, step)
    economy.spent.interacted = True


def _other(economy: Economy, step: PlanStep) -> None:
    economy.pay(step.using)
    if step.using is REACTION:
        spend_reaction(economy.creature, economy.play)


_DETAILS = {PlanStepKind.MOVE: "move", PlanStepKind.MANEUVER: "maneuver"}
_STEPS: dict[PlanStepKind, Callable[[Economy, PlanStep], None]] = {
    PlanStepKind.MOVE: Economy.move,
    PlanStepKind.STAND_UP: Economy.stand_up,
    PlanStepKind.DROP_PRONE: Economy.drop_prone,
    PlanStepKind.DASH: Economy.dash,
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
