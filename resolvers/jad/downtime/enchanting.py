"""Magic items, wonders, scrolls, potions and research."""

from dataclasses import dataclass, replace

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.downtime.durations import A_DAY, A_WEEK, A_YEAR, add_scenes, months
from resolvers.jad.downtime.projects import scenes_left
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.downtime.durations import TimeSpan
from schema.jad.downtime.enchanting import (
    EnchantingRequest,
    EnchantingResult,
    EnchantingStage,
    MagicWork,
    Rarity,
    ResearchSurcharge,
)
from schema.jad.downtime.money import CostTier, Lifestyle
from schema.jad.downtime.scenes import Activity, Project
from schema.refusals import Refusal, needed

RESEARCH_SCENES = 2
RESEARCH_COST_FACTOR = 1.5

TENS, HUNDREDS, THOUSANDS, ENORMOUS = CostTier
_, _, POOR, MODEST, COMFORTABLE, WEALTHY, ARISTOCRATIC = Lifestyle
MAKING, RESEARCH, BOTH = EnchantingStage


@dataclass(frozen=True)
class EnchantingRow:
    spell_level: int
    rarity: Rarity | None
    level_needed: int
    cost_tier: CostTier | None
    lifestyle_needed: Lifestyle | None
    time: TimeSpan | None
    scenes: int | None


_LASTING = [
    EnchantingRow(0, Rarity.COMMON, 1, HUNDREDS, POOR, A_WEEK, 1),
    EnchantingRow(1, None, 1, HUNDREDS, POOR, A_WEEK, 1),
    EnchantingRow(2, Rarity.UNCOMMON, 3, THOUSANDS, MODEST, months(1), 2),
    EnchantingRow(3, None, 5, THOUSANDS, MODEST, months(1), 2),
    EnchantingRow(4, Rarity.RARE, 7, THOUSANDS, COMFORTABLE, months(3), 3),
    EnchantingRow(5, None, 9, ENORMOUS, COMFORTABLE, months(3), 3),
    EnchantingRow(6, Rarity.VERY_RARE, 11, ENORMOUS, WEALTHY, months(6), 4),
    EnchantingRow(7, None, 13, ENORMOUS, WEALTHY, months(6), 4),
    EnchantingRow(8, Rarity.LEGENDARY, 15, None, ARISTOCRATIC, A_YEAR, 5),
    EnchantingRow(9, Rarity.ARTIFACT, 17, None, None, None, None),
]
_SINGLE_USE = [
    EnchantingRow(0, Rarity.COMMON, 1, TENS, POOR, A_DAY, 1),
    EnchantingRow(1, None, 1, TENS, POOR, A_DAY, 1),
    EnchantingRow(2, Rarity.UNCOMMON, 3, TENS, MODEST, A_WEEK, 1),
    EnchantingRow(3, None, 5, HUNDREDS, MODEST, A_WEEK, 1),
    EnchantingRow(4, Rarity.RARE, 7, HUNDREDS, MODEST, months(1), 2),
    EnchantingRow(5, None, 9, HUNDREDS, MODEST, months(1), 2),
    EnchantingRow(6, Rarity.VERY_RARE, 11, THOUSANDS, COMFORTABLE, months(2), 2),
    EnchantingRow(7, None, 13, THOUSANDS, COMFORTABLE, months(2), 2),
    EnchantingRow(8, Rarity.LEGENDARY, 15, ENORMOUS, COMFORTABLE, months(3), 3),
    EnchantingRow(9, None, 17, ENORMOUS, WEALTHY, None, None),
]

RARITIES = Table.from_columns("rarities", code=Rarity)
LASTING = Table("enchanting", _LASTING)
SINGLE_USE = Table("scrolls-and-potions", _SINGLE_USE)


@operation(
    example={"rarity": "RARE", "stage": "RESEARCH_AND_MAKING", "level": 7, "lifestyle": "WEALTHY"},
    followed_by=["downtime-scene"],
)
def enchanting(request: EnchantingRequest, context: RuleContext) -> EnchantingResult:
    """Plans a magic item, a wonder, a scroll, a potion or research, and opens its project."""
    row, stage = _row(request), _stage(request)
    level = request.level or (request.creature.level if request.creature else None)
    if level is not None and level < row.level_needed:
        field = "level" if request.level else "creature"
        raise Refusal("jad.enchanting-level", request, field, needed=row.level_needed, level=level)
    context.step("jad.enchanting-row", work=_in_words(request.kind, row, context), level=row.level_needed)
    if request.level:
        note_ignored(request, ["creature"], "jad.ignored-because-level-given", context)
    if row.lifestyle_needed is None:
        note_ignored(request, ["lifestyle"], "jad.ignored-because-no-figure", context)
    if row.time is None and request.surcharge is ResearchSurcharge.TIME:
        note_ignored(request, ["surcharge"], "jad.ignored-because-no-figure", context)

    scenes, time = request.scenes_needed or row.scenes, row.time
    if stage is BOTH:
        context.step("jad.research-joined", scenes=RESEARCH_SCENES)
        scenes = scenes and add_scenes(scenes, RESEARCH_SCENES)
    if time and request.surcharge is ResearchSurcharge.TIME:
        time = replace(time, count=2 * time.count)
    met = None
    if request.lifestyle and row.lifestyle_needed:
        met = request.lifestyle.ordinal >= row.lifestyle_needed.ordinal
        if not met:
            context.step("jad.enchanting-lifestyle", lifestyle=row.lifestyle_needed)

    project = Project(activity=_activity(request.kind, stage), scenes_needed=scenes)
    left = scenes_left(project, request.stronghold, context)
    if left == scenes:
        note_ignored(request, ["stronghold"], "jad.ignored-because-no-scene-saved", context)
    if left is None:
        context.step("jad.scenes-unknown")
    else:
        context.step("jad.project-ahead", activity=project.activity, left=left)
    return EnchantingResult(
        spell_level=row.spell_level,
        rarity=row.rarity,
        level_needed=row.level_needed,
        cost_tier=row.cost_tier,
        cost_factor=RESEARCH_COST_FACTOR if request.surcharge is ResearchSurcharge.COST else 1.0,
        lifestyle_needed=row.lifestyle_needed,
        lifestyle_met=met,
        time=time,
        scenes_left=left,
        project=project,
    )


def _row(request: EnchantingRequest) -> EnchantingRow:
    """Finds the table's row by the spell level, the rarity or both."""
    rows = _SINGLE_USE if request.kind in (MagicWork.SCROLL, MagicWork.POTION) else _LASTING
    if request.rarity is None:
        return rows[needed(request.spell_level, request, "spell_level")]
    for row in rows:
        if row.rarity is request.rarity and request.spell_level in (None, row.spell_level):
            return row
    raise Refusal("jad.enchanting-no-row", request, "rarity", rarity=request.rarity)


def _in_words(kind: MagicWork, row: EnchantingRow, context: RuleContext) -> str:
    """Names the work by its spell level or, if it is an item or a potion, by its rarity."""
    if kind not in (MagicWork.ITEM, MagicWork.POTION):
        return context.text("jad.work-by-level", kind=kind, spell_level=row.spell_level)
    rule = "jad.work-by-rarity" if row.rarity else "jad.work-by-effect"
    return context.text(rule, kind=kind, rarity=row.rarity, spell_level=row.spell_level)


def _stage(request: EnchantingRequest) -> EnchantingStage:
    """Gives the stage, or its default, and refuses one that the work or its surcharge does not fit."""
    stage = request.stage or (RESEARCH if request.kind is MagicWork.SPELL else MAKING)
    if request.kind is MagicWork.SPELL and stage is not RESEARCH:
        raise Refusal("jad.spell-only-researched", request, "stage")
    if request.surcharge and stage is not BOTH:
        raise Refusal("jad.surcharge-without-research", request, "surcharge")
    return stage


def _activity(kind: MagicWork, stage: EnchantingStage) -> Activity:
    if kind in (MagicWork.SPELL, MagicWork.WONDER):
        return Activity.SPELL_RESEARCH if stage is RESEARCH else Activity.WONDER_MAKING
    return Activity.ITEM_RESEARCH if stage is RESEARCH else Activity.ITEM_MAKING
