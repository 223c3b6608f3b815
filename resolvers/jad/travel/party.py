"""Finding the members of a party, and rolling for them."""

from collections.abc import Iterable, Sequence

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import group_degree
from resolvers.jad.creature.vitality import is_dead, require_alive
from schema.engine.scalars import distinct
from schema.jad.checks.rolls import Degree, Outcome, RollOptions
from schema.jad.creature import Creature
from schema.jad.terms import Ability, Circumstance
from schema.jad.travel.party import Approach, PartyRoll
from schema.refusals import Refusal

SUCCESSES = (Degree.SUCCESS, Degree.GREAT_SUCCESS)


def living(party: Iterable[Creature]) -> list[Creature]:
    return [creature for creature in party if not is_dead(creature)]


def member(party: Sequence[Creature], actor_id: str, record: object, field: str) -> Creature:
    for creature in party:
        if creature.id == actor_id:
            return creature
    raise Refusal("request.unknown-id", record, field, id=actor_id)


def members(party: Sequence[Creature], ids: Sequence[str], record: object, field: str) -> list[Creature]:
    """Those named, who must be alive."""
    distinct(ids, record, field)
    named = [member(party, actor_id, record, field) for actor_id in ids]
    for creature in named:
        require_alive(creature)
    return named


def by_actor(
    party: Sequence[Creature], approaches: Sequence[Approach], record: object
) -> dict[str | None, Approach]:
    distinct((approach.actor_id for approach in approaches), record, "approaches")
    for approach in approaches:
        member(party, approach.actor_id, approach, "actor_id")
    return {approach.actor_id: approach for approach in approaches}


def with_actor(outcome: Outcome, actor_id: str | None) -> PartyRoll:
    return PartyRoll(**outcome.outcome_fields(), actor_id=actor_id)


def verdict_of(outcomes: Sequence[Outcome], context: RuleContext) -> Degree:
    degree = group_degree(outcomes)
    if len(outcomes) > 1:
        context.step("jad.party-degree", degree=degree)
    return degree


def exhaustion_save(creature: Creature, options: RollOptions | None) -> d20.D20Test:
    test = d20.save_test(creature, Ability.CONSTITUTION, "exhaustion", options)
    test.circumstances.add(Circumstance.AGAINST_EXHAUSTION)
    return test
