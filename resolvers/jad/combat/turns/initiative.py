"""The four systems of initiative."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from resolvers.engine.context import RuleContext, ranks
from resolvers.engine.declarations import Table
from resolvers.jad.checks import d20
from resolvers.jad.checks.contests import CONTESTANT_OPTIONS, contest_entry, id_of, standing
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.creature.abilities import score
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct, named
from schema.jad.checks.contests import Standing
from schema.jad.checks.rolls import Mode
from schema.jad.combat.turns.initiative import (
    Combatant,
    Declaration,
    DeclaredAction,
    InitiativeRequest,
    InitiativeResult,
    InitiativeSystem,
)
from schema.jad.effects import EffectKind
from schema.jad.terms import Ability, Circumstance
from schema.notation.grammar import parse
from schema.notation.syntax import Expression
from schema.refusals import Refusal, needed

_SIDES = dict(zip(DeclaredAction, (4, 6, 8, 10), strict=True))
_ATTACKS = (DeclaredAction.RANGED_ATTACK, DeclaredAction.MELEE_ATTACK)
_NOT_UNDER_DICE = ("side", "passive", "bonus_dice", "proficiency_die", "proficiency", "tool")
_ONLY_IF_ROLLED = ("advantage", "disadvantage", "helped", "inspiration", "circumstances")
_TIE_DIE = parse("1k20")


INITIATIVE_DICE = Table.from_columns("initiative-dice", code=_SIDES, sides=_SIDES.values())


class InitiativeOrder(NamedTuple):
    order: list[str]
    """Ids, from the first to act."""
    standings: dict[str, Standing]
    """Each one's roll, by id."""


@operation(
    example={
        "combatants": [
            {"id": "Adelaide", "modifier": 3},
            {"id": "goblin", "side": "goblins", "modifier": 2},
            {"id": "archer", "side": "goblins"},
        ],
        "seed": "drak",
    },
    followed_by=["turn-start"],
)
def initiative(request: InitiativeRequest, context: RuleContext) -> InitiativeResult:
    """Puts a fight in order: by a roll each, by sides, by alternating sides, or by initiative dice."""
    ids = [id_of(combatant) for combatant in request.combatants]
    distinct(ids, request, "combatants")
    distinct(request.delayed_ids, request, "delayed_ids")
    known = dict.fromkeys(ids)
    for delayed in request.delayed_ids:
        named(known, delayed, request, "delayed_ids")
    if request.delayed_ids and request.system is not InitiativeSystem.DICE:
        raise Refusal("jad.cannot-delay", request, "delayed_ids")
    order, standings = roll_initiative(request.combatants, context, request.system, request.delayed_ids)
    return InitiativeResult(order=order, first_id=order[0], combatants=[standings[one] for one in ids])


def roll_initiative(
    combatants: Sequence[Combatant],
    context: RuleContext,
    system: InitiativeSystem = InitiativeSystem.STANDARD,
    delayed_ids: Sequence[str] = (),
    settled_ids: Sequence[str] = (),
) -> InitiativeOrder:
    """Rolls the order of turns for combatants with distinct ids. Only initiative dice let anyone delay.

    `settled_ids` are in order already, so a tie among them alone is not rolled off again.
    """
    if system is InitiativeSystem.DICE:
        rolled = _by_dice(combatants, delayed_ids, context)
    else:
        rolled = _by_checks(combatants, system, settled_ids, context)
    context.step("jad.order", order=rolled.order)
    return rolled


def _test(combatant: Combatant) -> d20.D20Test:
    test = d20.check_test(combatant, "initiative", Ability.DEXTERITY)
    test.circumstances.add(Circumstance.INITIATIVE)
    return test


def _by_checks(
    combatants: Sequence[Combatant],
    system: InitiativeSystem,
    settled_ids: Sequence[str],
    context: RuleContext,
) -> InitiativeOrder:
    """Orders the fight by a Dexterity check for each combatant or side."""
    blocks, rolls = _blocks(combatants, system), dict[str, PendingRoll]()
    for name, block in blocks.items():
        leader = next((one for one in block if one.total is not None), block[0])
        for one in block:
            if one is not leader:
                unused = [*CONTESTANT_OPTIONS, *(["total"] if one.total != leader.total else [])]
                note_ignored(one, unused, "jad.ignored-because-roll-is-shared", context, id_of(one))
        rolls[name] = contest_entry(leader, _test(leader), leader.passive, context)
        # Initiative has no failure to reroll.
        context.choices.offer(partial(rolls[name].options, False, context))
    ranking = _Ranking(list(blocks), lambda name: (rolls[name].score,), context, settled_ids)
    context.choices.settle(after_each=ranking.update)
    standings: dict[str, Standing] = {}
    for name, block in blocks.items():
        shared = standing(rolls[name], context)
        standings |= {id_of(one): replace(shared, id=id_of(one), creature=one.creature) for one in block}
    ranked = [blocks[name] for name in ranking.order]
    rounds = zip_longest(*ranked) if system is InitiativeSystem.ALTERNATING else ranked
    order = [one for block in rounds for one in block if one]
    order.sort(key=lambda one: bool(one.creature and has(one.creature, EffectKind.ACTS_LAST)))
    return InitiativeOrder([id_of(one) for one in order], standings)


def _blocks(combatants: Sequence[Combatant], system: InitiativeSystem) -> dict[str, list[Combatant]]:
    """Groups those who share a roll, or whose equal totals were ordered earlier, by the first id."""
    blocks: dict[object, list[Combatant]] = {}
    for one in combatants:
        if one.declaration:
            raise Refusal("jad.declaration-needs-dice", one, "declaration")
        if system is not InitiativeSystem.STANDARD:
            needed(one.side, one, "side")
        blocks.setdefault(one.side or ((id_of(one),) if one.total is None else one.total), []).append(one)
    return {id_of(block[0]): block for block in blocks.values()}


def _by_dice(
    combatants: Sequence[Combatant], delayed_ids: Sequence[str], context: RuleContext
) -> InitiativeOrder:
    """Orders the fight by the dice of what each has declared, from the lowest."""
    standings = {id_of(one): _roll_dice(one, context) for one in combatants}
    dexterity = {
        id_of(one): score(one.creature, Ability.DEXTERITY) if one.creature else 10 + 2 * one.modifier
        for one in combatants
    }
    ranking = _Ranking(list(standings), lambda one: (-(standings[one].total or 0), dexterity[one]), context)
    if delayed_ids:
        context.step("jad.delays", delayed=delayed_ids)
    on_time = [one for one in ranking.order if one not in delayed_ids]
    return InitiativeOrder([*on_time, *delayed_ids], standings)


def _roll_dice(combatant: Combatant, context: RuleContext) -> Standing:
    """Rolls one combatant's dice. Low is quick, so advantage keeps the lower of two of the largest die."""
    test, mode, total = _test(combatant), Mode.NORMAL, combatant.total
    # A bare modifier stands for Dexterity in a tie.
    unused = [*_NOT_UNDER_DICE, *(["modifier"] if combatant.creature else [])]
    note_ignored(combatant, unused, "jad.ignored-because-initiative-dice", context, test.actor)
    if total is not None:
        note_ignored(combatant, _ONLY_IF_ROLLED, "jad.ignored-because-total-is-given", context, test.actor)
    else:
        test.circumstances.add(Circumstance.INITIATIVE_DICE)
        plan = needed(combatant.declaration, combatant, "declaration")
        _note_unused_weapons(plan, test.actor, context)
        dice = _dice(plan, context)
        mode = d20.mode_of(test, context) or Mode.NORMAL
        largest, total = dice.index(max(dice)) if dice else None, 0
        for place, sides in enumerate(dice):
            if place == largest and mode is not Mode.NORMAL:
                slower = mode is Mode.DISADVANTAGE
                rule = "jad.disadvantage" if slower else "jad.advantage"
                total += context.roll_twice(sides, test.purpose, test.actor, higher=slower, rule=rule)
            else:
                total += context.die(sides, test.purpose, test.actor)
        context.step(
            "jad.initiative-dice", test.actor, dice=" + ".join(f"k{n}" for n in dice) or "0", total=total
        )
    return Standing(
        natural=None, bonus=0, total=total, mode=mode, id=id_of(combatant), creature=combatant.creature
    )


def _note_unused_weapons(plan: Declaration, actor: str | None, context: RuleContext) -> None:
    if plan.bonus_action in _ATTACKS:
        return
    unused = ["bonus_weapon_dice", *([] if set(plan.actions) & set(_ATTACKS) else ["weapon_dice"])]
    note_ignored(plan, unused, "jad.ignored-because-no-attack-declared", context, actor, "declaration.")


def _dice(plan: Declaration, context: RuleContext) -> list[int]:
    """Returns the sides of the dice that a declaration takes."""

    def of(action: DeclaredAction, weapon: Expression | None) -> list[int]:
        if weapon is None or action not in _ATTACKS:
            return [_SIDES[action]]
        context.budget.expect_dice(sum(pool.count for pool in weapon.pools))
        return [pool.sides for pool in weapon.pools for _ in range(pool.count)]

    nothing: list[int] = []
    dice = max((of(action, plan.weapon_dice) for action in plan.actions), key=sum, default=nothing)
    if plan.bonus_action:
        dice += of(plan.bonus_action, plan.bonus_weapon_dice or plan.weapon_dice)
    return dice + [_SIDES[DeclaredAction.OTHER]] * (plan.moves + plan.swaps_gear)


class _Ranking:
    """An order from the highest rank, with ties rolled off. A tie that outlasts a change stays as it fell."""

    def __init__(
        self,
        ids: list[str],
        rank: Callable[[str], tuple[int, ...]],
        context: RuleContext,
        settled: Sequence[str] = (),
    ) -> None:
        self._ids, self._rank, self._context = ids, rank, context
        self._roll_offs = [list(settled)]
        self.update()

    def update(self) -> None:
        """Ranks everyone anew, as after a choice has changed a total."""
        ties = ranks({one: self._rank(one) for one in self._ids})
        self.order = [one for equals in ties for one in self._untied(equals)]

    def _untied(self, tied: list[str]) -> list[str]:
        """Orders equals by an earlier roll-off that held them all, or else by a new one."""
        if len(tied) == 1:
            return tied
        earlier = next((order for order in self._roll_offs if set(tied) <= set(order)), None)
        if earlier is None:
            self._context.step("jad.initiative-tie", tied=tied)
            self._roll_offs.append(earlier := self._context.roll_off(tied, _TIE_DIE, "initiative-tie"))
        return [one for one in earlier if one in tied]
