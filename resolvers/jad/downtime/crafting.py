"""Mundane crafting."""

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.abilities import training
from resolvers.jad.downtime.money import GOLD
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.downtime.crafting import CraftingRequest, CraftingResult
from schema.jad.downtime.money import Lifestyle
from schema.jad.downtime.scenes import Activity, Project
from schema.jad.terms import Proficiency
from schema.refusals import Refusal, needed

COPPER_A_DAY = 5 * GOLD
HOURS_A_DAY = 8


@operation(example={"price": 15, "batches": 4}, followed_by=["downtime-scene"])
def crafting(request: CraftingRequest, context: RuleContext) -> CraftingResult:
    """Plans mundane work: what its materials cost, and its scene or, as in 5E, its days."""
    if request.creature:
        tool = needed(request.tool, request, "tool")
        if training(request.creature, None, None, tool) not in (Proficiency.PROFICIENT, Proficiency.EXPERT):
            raise Refusal("jad.crafting-needs-tools", request, "tool", tool=tool)
    else:
        note_ignored(request, ["tool"], "jad.ignored-because-no-maker", context)
    if request.workers > 1 and not request.count_days:
        raise Refusal("jad.crafting-workers-need-days", request, "workers")
    worth = round(request.price * GOLD) * request.batches
    usual_amount = request.batches == 1
    # Whoever counts days gives them all to this one piece, and has no trade to take leftovers from.
    if usual_amount and not request.costly and not request.count_days:
        cost = 0.0
        context.step("jad.crafting-free")
    else:
        cost = worth // 2 / GOLD
        context.step("jad.crafting-cost", gold=cost)
        if request.count_days or not usual_amount:
            note_ignored(request, ["costly"], "jad.ignored-because-materials-paid", context)

    if not request.count_days:
        project = Project(activity=Activity.CRAFTING, scenes_needed=1)
        return CraftingResult(
            cost=cost, earns_living=usual_amount, project=project, days=None, hours=None, free_lifestyle=None
        )
    pace = COPPER_A_DAY * request.workers
    context.step("jad.crafting-days", days=worth / pace)
    return CraftingResult(
        cost=cost,
        earns_living=True,
        project=None,
        days=worth / pace,
        hours=worth * HOURS_A_DAY / pace,
        free_lifestyle=Lifestyle.MODEST,
    )
