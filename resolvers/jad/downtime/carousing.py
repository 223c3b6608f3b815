"""Carousing."""

from dataclasses import dataclass
from functools import cache

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.checks.d20 import actor_of
from resolvers.jad.creature.effects import add_effect, stack_effect
from resolvers.jad.downtime.durations import add_scenes
from resolvers.jad.downtime.money import GOLD, daily_copper
from resolvers.jad.downtime.scenes import add_trouble, play_scene
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.downtime.carousing import (
    MAX_PURSE,
    CarousingEntry,
    CarousingEvent,
    CarousingOutcome,
    CarousingRequest,
    CarousingResult,
    CarousingStakesRequest,
    CarousingStakesResult,
)
from schema.jad.downtime.enchanting import Rarity
from schema.jad.downtime.money import Lifestyle
from schema.jad.downtime.scenes import Activity, DowntimeTrouble
from schema.jad.effects import Effect, EffectKind
from schema.jad.terms import Ability
from schema.refusals import Refusal

DAYS_OF_LIVING = 100
TABLE_DIE = 12


@dataclass(frozen=True)
class ScaleRow:
    code: Lifestyle
    level: int
    rarity: Rarity
    cost: int


@dataclass(frozen=True)
class EventRow:
    face: int
    code: CarousingEvent
    gold_factor: int = -1
    """What the purse changes by, in multiples of the spree's cost."""
    has_rarity: bool = False
    magical: bool = False
    earns_scenes: bool = False
    effect: EffectKind | None = None


def _spree_cost(lifestyle: Lifestyle, daily_gold: int | None = None) -> int:
    return DAYS_OF_LIVING * daily_copper(lifestyle, daily_gold) // GOLD


SCALES = Table(
    "carousing-scales",
    [
        ScaleRow(lifestyle, level, rarity, _spree_cost(lifestyle))
        for level, (lifestyle, rarity) in enumerate(zip(list(Lifestyle)[1:], Rarity, strict=True), start=1)
    ],
)
_BENEFITS = [
    EventRow(1, CarousingEvent.NEW_FRIENDS),
    EventRow(2, CarousingEvent.LUCKY_GAMBLING, gold_factor=1),
    EventRow(3, CarousingEvent.MAGIC_ITEM, has_rarity=True),
    EventRow(4, CarousingEvent.LOVE),
    EventRow(5, CarousingEvent.LEGENDARY_SPREE),
    EventRow(6, CarousingEvent.UNEXPECTED_INFORMATION),
    EventRow(7, CarousingEvent.GRATITUDE),
    EventRow(8, CarousingEvent.POTIONS, has_rarity=True),
    EventRow(9, CarousingEvent.CONTACTS),
    EventRow(10, CarousingEvent.PRODUCTIVE_FUN, earns_scenes=True),
    EventRow(11, CarousingEvent.FEY_FAVOR, magical=True),
    EventRow(12, CarousingEvent.ROLL_TWICE),
]
_PROBLEMS = [
    EventRow(1, CarousingEvent.CURSE, magical=True, effect=EffectKind.CURSE),
    EventRow(2, CarousingEvent.ACCUSATION),
    EventRow(3, CarousingEvent.JILTED_SPOUSE),
    EventRow(4, CarousingEvent.FRAUD, gold_factor=-2),
    EventRow(5, CarousingEvent.MEMORY_LOSS),
    EventRow(6, CarousingEvent.ACCIDENT),
    EventRow(7, CarousingEvent.ADDICTION, effect=EffectKind.ADDICTION),
    EventRow(8, CarousingEvent.OBLIGATION),
    EventRow(9, CarousingEvent.BANISHMENT),
    EventRow(10, CarousingEvent.DISGRACE, effect=EffectKind.DISGRACE),
    EventRow(11, CarousingEvent.SECRET),
    EventRow(12, CarousingEvent.ROLL_TWICE),
]

BENEFITS = Table("carousing-benefits", _BENEFITS)
PROBLEMS = Table("carousing-problems", _PROBLEMS)


@operation(example={"lifestyle": "COMFORTABLE", "modifier": 3, "dc": 15, "seed": "hýření"})
def carousing(request: CarousingRequest, context: RuleContext) -> CarousingResult:
    """Spends a scene and a heap of gold on a spree, which brings a benefit or a problem from the table."""
    actor, scale = actor_of(request), SCALES.get(request.lifestyle)
    if scale is None:
        raise Refusal("jad.too-poor-to-carouse", request, "lifestyle")
    if request.dc is None and request.success is None:
        raise Refusal("jad.carousing-needs-dc", request, "dc")
    cost = _spree_cost(request.lifestyle, request.daily_gold)
    if request.gold is not None and request.gold < cost:
        raise Refusal("jad.carousing-too-dear", request, "gold", cost=cost)
    benefits = _agreed_entries(request.benefits, BENEFITS, request, "benefits")
    problems = _agreed_entries(request.problems, PROBLEMS, request, "problems")
    context.step("jad.carousing", actor, lifestyle=scale.code, level=scale.level, cost=cost)
    if request.lifestyle is not Lifestyle.ARISTOCRATIC:
        note_ignored(request, ["daily_gold"], "jad.ignored-because-not-aristocratic", context, actor)

    # Both columns are read with the same faces, so a choice that turns the roll throws no new k12.
    faces = cache(lambda: _roll_faces(actor, context))

    def entries(success: bool) -> list[EventRow]:
        agreed, column = (benefits, _BENEFITS) if success else (problems, _PROBLEMS)
        return agreed or [column[face - 1] for face in faces()]

    played = play_scene(request, Activity.CAROUSING, context, Ability.CHARISMA, before_choices=entries)
    rows = _announce(entries(played["success"]), actor, context)
    for row in rows:
        if row.effect is EffectKind.DISGRACE and request.creature:
            add_effect(request.creature, Effect(kind=row.effect), context)
        elif row.effect is EffectKind.DISGRACE:
            add_trouble(request.downtime, DowntimeTrouble.DISGRACE)
        elif row.effect and request.creature:
            # A curse or an addiction joins earlier ones rather than replaces them.
            stack_effect(request.creature, Effect(kind=row.effect, amount=scale.level), context)

    change = cost * next((row.gold_factor for row in rows if row.gold_factor != -1), -1)
    verb = context.text("jad.carousing-earns" if change > 0 else "jad.carousing-costs")
    context.step("jad.carousing-gold", actor, verb=verb, gold=abs(change))
    purse = None if request.gold is None else round(request.gold + change, 2)
    outcomes = [_outcome(row, scale, context) for row in rows]
    return CarousingResult(
        **played,
        level=scale.level,
        rarity=scale.rarity,
        cost=cost,
        gold_change=change,
        gold=None if purse is None else min(max(purse, 0.0), float(MAX_PURSE)),
        debt=-purse if purse and purse < 0 else 0.0,
        outcomes=outcomes,
        credited_scenes=add_scenes(0, sum(outcome.credited_scenes for outcome in outcomes)),
    )


@operation(example={"seed": "hýření"})
def carousing_stakes(request: CarousingStakesRequest, context: RuleContext) -> CarousingStakesResult:
    """Rolls a spree's benefit and problem beforehand, so that the scene and its DC can be made to fit."""
    actor = request.actor_id
    benefits = _announce([_BENEFITS[face - 1] for face in _roll_faces(actor, context)], actor, context)
    problems = _announce([_PROBLEMS[face - 1] for face in _roll_faces(actor, context)], actor, context)
    return CarousingStakesResult(
        benefits=[row.code for row in benefits],
        problems=[row.code for row in problems],
        entries=[_entry(row, context) for row in benefits + problems],
    )


def _agreed_entries(
    codes: list[CarousingEvent], column: Table[EventRow], request: object, field: str
) -> list[EventRow]:
    """Looks up the entries agreed on beforehand, and refuses one from the other column."""
    for code in codes:
        if code is CarousingEvent.ROLL_TWICE or not column.get(code):
            raise Refusal("jad.carousing-wrong-column", request, field, event=code)
    return [column[code] for code in codes]


def _roll_faces(actor: str | None, context: RuleContext) -> list[int]:
    """Rolls on the table, twice more for each twelve. The request's limit on dice bounds the chain."""
    faces, due = [], 1
    while due:
        faces.append(face := context.die(TABLE_DIE, "carousing", actor))
        due += 1 if face == TABLE_DIE else -1
    return faces


def _announce(rows: list[EventRow], actor: str | None, context: RuleContext) -> list[EventRow]:
    """Adds a step for each entry, and returns those that are not a call to roll again."""
    for row in rows:
        context.step(
            "jad.table-entry", actor, face=row.face, entry=row.code, summary=context.summary(row.code)
        )
    return [row for row in rows if row.code is not CarousingEvent.ROLL_TWICE]


def _entry(row: EventRow, context: RuleContext) -> CarousingEntry:
    return CarousingEntry(
        face=row.face, code=row.code, name=context.name(row.code), summary=context.summary(row.code)
    )


def _outcome(row: EventRow, scale: ScaleRow, context: RuleContext) -> CarousingOutcome:
    """Describes an entry with the figures that the scale of the spree gives it."""
    return CarousingOutcome(
        face=row.face,
        code=row.code,
        name=context.name(row.code),
        summary=context.summary(row.code),
        rarity=scale.rarity if row.has_rarity else None,
        magic_level=scale.level if row.magical else None,
        addiction_level=scale.level if row.effect is EffectKind.ADDICTION else None,
        credited_scenes=scale.level if row.earns_scenes else 0,
    )
