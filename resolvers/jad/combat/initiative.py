"""The four systems of initiative."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest

from resolvers.declarations import Table, operation
from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import Attempt
from resolvers.jad.checks.contests import enter, id_of, standing
from resolvers.jad.creature.abilities import score
from resolvers.jad.creature.influences import has
from resolvers.play import Play
from schema.dice.grammar import parse
from schema.dice.syntax import Expression
from schema.jad.checks.contests import Standing
from schema.jad.checks.rolls import Circumstance, Mode
from schema.jad.combat.initiative import (
    Combatant,
    Declaration,
    DeclaredAction,
    InitiativeRequest,
    InitiativeResult,
    InitiativeSystem,
)
from schema.jad.effects import EffectKind
from schema.jad.terms import Ability
from schema.refusals import Refusal, needed
from schema.scalars import distinct

_SIDES = dict(zip(DeclaredAction, (4, 6, 8, 10), strict=True))
_ATTACKS = (DeclaredAction.RANGED_ATTACK, DeclaredAction.MELEE_ATTACK)
_TIE_DIE = parse("1k20")


@dataclass(frozen=True)
class InitiativeDieRow:
    code: DeclaredAction
    sides: int


INITIATIVE_DICE = Table("initiative-dice", [InitiativeDieRow(*row) for row in _SIDES.items()])


@operation(
    example={
        "combatants": [
            {"id": "Adelaide", "modifier": 3},
            {"id": "goblin", "side": "goblins", "modifier": 2},
            {"id": "archer", "side": "goblins"},
        ],
        "seed": "drak",
    }
)
def initiative(request: InitiativeRequest, play: Play) -> InitiativeResult:
    """Puts a fight in order: by a roll each, by sides, by alternating sides, or by initiative dice."""
    ids = [id_of(combatant) for combatant in request.combatants]
    distinct(ids, request, "combatants")
    distinct(request.delayed_ids, request, "delayed_ids")
    by_dice = request.system is InitiativeSystem.DICE
    if request.delayed_ids and not (by_dice and set(request.delayed_ids) <= set(ids)):
        raise Refusal("jad.cannot-delay", request, "delayed_ids")
    order, standings = _by_dice(request, play) if by_dice else _by_checks(request, play)
    play.step("jad.order", order=order)
    return InitiativeResult(order=order, first_id=order[0], combatants=[standings[one] for one in ids])


def _test(combatant: Combatant) -> d20.Test:
    test = d20.check_test(combatant, "initiative", Ability.DEXTERITY)
    test.circumstances.add(Circumstance.INITIATIVE)
    return test


def _by_checks(request: InitiativeRequest, play: Play) -> tuple[list[str], dict[str, Standing]]:
    """Those who share a roll, or whose equal totals were ordered earlier, keep their order as a block."""
    blocks: dict[object, list[Combatant]] = {}
    for one in request.combatants:
        if request.system is not InitiativeSystem.STANDARD:
            needed(one.side, one, "side")
        blocks.setdefault(one.side or ((id_of(one),) if one.total is None else one.total), []).append(one)
    led = {id_of(block[0]): block for block in blocks.values()}
    rolls: dict[str, Attempt] = {
        leader: enter(first, _test(first), first.passive, play) for leader, (first, *_) in led.items()
    }
    standings: dict[str, Standing] = {}
    for leader, block in led.items():
        shared = standing(rolls[leader], play)
        standings |= {id_of(one): replace(shared, id=id_of(one), creature=one.creature) for one in block}
    ranked = [led[leader] for leader in _ranked(list(led), lambda leader: (-rolls[leader].score, 0), play)]
    rounds = zip_longest(*ranked) if request.system is InitiativeSystem.ALTERNATING else ranked
    order = [one for block in rounds for one in block if one]
    order.sort(key=lambda one: bool(one.creature and has(one.creature, EffectKind.ACTS_LAST)))
    return [id_of(one) for one in order], standings


def _by_dice(request: InitiativeRequest, play: Play) -> tuple[list[str], dict[str, Standing]]:
    standings = {id_of(one): _roll_dice(one, play) for one in request.combatants}
    dexterity = {
        id_of(one): score(one.creature, Ability.DEXTERITY) if one.creature else 10 + 2 * one.modifier
        for one in request.combatants
    }
    order = _ranked(list(standings), lambda one: (standings[one].total or 0, -dexterity[one]), play)
    return [one for one in order if one not in request.delayed_ids] + request.delayed_ids, standings


def _roll_dice(combatant: Combatant, play: Play) -> Standing:
    """Low is quick, so advantage keeps the lower of two throws of the largest die."""
    test, mode, total = _test(combatant), Mode.NORMAL, combatant.total
    if total is None:
        test.circumstances.add(Circumstance.INITIATIVE_DICE)
        dice = _dice(needed(combatant.declaration, combatant, "declaration"), play)
        mode = d20.mode_of(test, play) or Mode.NORMAL
        largest, total = dice.index(max(dice)) if dice else None, 0
        for place, sides in enumerate(dice):
            if place == largest and mode is not Mode.NORMAL:
                slower = mode is Mode.DISADVANTAGE
                rule = "jad.disadvantage" if slower else "jad.advantage"
                total += play.roll_twice(sides, test.purpose, test.actor, higher=slower, rule=rule)
            else:
                total += play.die(sides, test.purpose, test.actor)
        play.step("jad.initiative-dice", test.actor, total=total)
    return Standing(
        natural=None, bonus=0, total=total, mode=mode, id=id_of(combatant), creature=combatant.creature
    )


def _dice(plan: Declaration, play: Play) -> list[int]:
    def of(action: DeclaredAction, weapon: Expression | None) -> list[int]:
        if weapon is None or action not in _ATTACKS:
            return [_SIDES[action]]
        play.budget.expect_dice(sum(pool.count for pool in weapon.pools))
        return [pool.sides for pool in weapon.pools for _ in range(pool.count)]

    nothing: list[int] = []
    dice = max((of(action, plan.weapon_dice) for action in plan.actions), key=sum, default=nothing)
    if plan.bonus_action:
        dice += of(plan.bonus_action, plan.bonus_weapon_dice or plan.weapon_dice)
    return dice + [_SIDES[DeclaredAction.OTHER]] * (plan.moves + plan.swaps_gear)


def _ranked(ids: list[str], rank: Callable[[str], tuple[int, int]], play: Play) -> list[str]:
    order = []
    for _, equals in groupby(sorted(ids, key=rank), key=rank):
        tied = list(equals)
        if len(tied) > 1:
            play.step("jad.initiative-tie", tied=tied)
        order += play.roll_off(tied, _TIE_DIE, "initiative-tie")
    return order
