"""The operation `jad/attack`. Its rules are in `attacks/`."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.combat.attacks.aiming import (
    IN_MELEE,
    SPELLS,
    Attack,
    is_underwater,
)
from resolvers.jad.combat.attacks.attack import resolve_attack
from resolvers.jad.combat.attacks.requirements import require_attack_possible
from resolvers.jad.combat.damage.hit_points import counts_hit_points
from resolvers.jad.combat.damage.rolls import note_unused_inspiration
from resolvers.jad.combat.maneuvers.maneuvers import declare_with_attack, finish_with_attack
from resolvers.jad.ignored_fields import any_given, note_ignored
from resolvers.jad.operation import operation
from schema.jad.combat.attack import AttackRequest, AttackResult
from schema.jad.terms import ActionKind
from schema.jad.weapons import AttackKind
from schema.refusals import Refusal

_has_options = any_given(
    AttackRequest,
    *("critical_rule", "average_damage", "knock_out", "instant_kill", "inspiration", "ability"),
    *("reach", "range", "long_range", "threatened", "underwater_rule", "using", "second_weapon"),
)
"""All that `_note_unused_options` may speak of."""


@operation(
    example={
        "modifier": 5,
        "damage": [{"amount": "1k8 + 3", "type": "SLASHING"}],
        "target": {"id": "goblin", "armorClass": 15, "hitPoints": 12, "maxHitPoints": 12},
        "seed": "drak",
    },
    followed_by=["death-save", "attack"],
)
def attack(request: AttackRequest, context: RuleContext) -> AttackResult:
    """Resolves one attack with a weapon, the body or a spell, and deals its damage to the target."""
    attacker, target, made = request.attacker, request.target, _attack_of(request)
    if context.explain and _has_options(request):
        _note_unused_options(request, context)
    maneuver = None
    if request.maneuver:
        require_attack_possible(attacker, target, made)
        if made.using is not ActionKind.ACTION:
            raise Refusal("jad.maneuver-needs-attack-action", request, "maneuver")
        maneuver = declare_with_attack(
            request.maneuver, attacker, target, request, request.inspiration, context
        )
    outcome = resolve_attack(attacker, target, made, context)
    rolls = outcome.rolls
    return AttackResult(
        **(rolls.attack.rolled if rolls.attack else d20.no_roll()).roll_fields(),
        **outcome.harm.harm_fields(),
        hit=outcome.hit,
        critical=outcome.critical,
        armor_class=rolls.armor_class,
        hit_cover=outcome.hit_cover,
        defense=rolls.defense.rolled if rolls.defense else None,
        attack_number=rolls.defense.dc if rolls.defense and not rolls.attack else None,
        maneuver=finish_with_attack(maneuver, rolls.carries_maneuver()) if maneuver else None,
        attacker=attacker,
        target=target,
    )


def _note_unused_options(request: AttackRequest, context: RuleContext) -> None:
    def note(reason: str, *fields: str) -> None:
        note_ignored(request, fields, reason, context)

    if not request.damage and request.kind is not AttackKind.UNARMED:
        note("jad.ignored-because-no-damage", "critical_rule", "average_damage", "knock_out", "instant_kill")
    elif not counts_hit_points(request.target):
        note("jad.ignored-because-no-hit-points", "knock_out")
    if request.kind in IN_MELEE:
        note("jad.ignored-because-melee", "range", "long_range", "threatened")
    else:
        note("jad.ignored-because-ranged", "reach")
    if request.distance is None:
        note(
            "jad.ignored-because-no-distance",
            *(["reach"] if request.kind in IN_MELEE else ["range", "long_range"]),
        )
    if request.kind in SPELLS or not is_underwater(request.attacker, request.underwater):
        note("jad.ignored-because-no-weapon-in-water", "underwater_rule")
    if request.attacker is None:
        note("jad.ignored-because-no-creature", "ability")
        # The target's effects may still tell a reaction or a bonus action from an action.
        if not (request.target.effects or request.opportunity):
            note("jad.ignored-because-no-attacker", "using", "second_weapon")
    if request.opportunity and request.using is not ActionKind.REACTION:
        note("jad.ignored-because-opportunity", "using")
    if request.inspiration and not (request.attacker and request.attacker.effects):
        note_unused_inspiration(request.inspiration, request.damage, request.average_damage, context)


def _attack_of(request: AttackRequest) -> Attack:
    rules, using = request.optional_rules(), request.using
    rules.attack_resolution = request.resolution
    if request.opportunity:
        using = ActionKind.REACTION
    elif request.second_weapon and using is ActionKind.ACTION:
        using = ActionKind.BONUS_ACTION
    return Attack(
        aim=request,
        roll=request,
        damage=request.damage,
        rules=rules,
        using=using,
        opportunity=request.opportunity,
        second_weapon=request.second_weapon,
        knock_out=request.knock_out,
        underwater=request.underwater,
        instant_kill=request.instant_kill,
        target_inspiration=request.target_inspiration,
    )
