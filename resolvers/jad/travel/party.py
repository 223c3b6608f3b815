"""Finding the members of a party, and checking that they can travel."""

from collections.abc import Iterable, Sequence

from resolvers.jad.checks import d20
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.creature.vitality import CRIPPLING_EXHAUSTION, is_dead, require_alive, speed
from resolvers.jad.movement.riding import require_fitting
from schema.engine.scalars import distinct, named
from schema.jad.creature import Creature
from schema.jad.travel.pace import BaseTraveler
from schema.jad.travel.party import Approach
from schema.refusals import Refusal


def living(party: Iterable[Creature]) -> list[Creature]:
    return [creature for creature in party if not is_dead(creature)]


def find_member(party: Sequence[Creature], actor_id: str, record: object, field: str) -> Creature:
    """Returns the member with this id, or refuses the field of the record that names a stranger."""
    return named({one.id: one for one in party if one.id}, actor_id, record, field)


def find_members(party: Sequence[Creature], ids: Sequence[str], record: object, field: str) -> list[Creature]:
    """Returns the members with these ids, who must be alive and named only once."""
    distinct(ids, record, field)
    members = [find_member(party, actor_id, record, field) for actor_id in ids]
    for creature in members:
        require_alive(creature)
    return members


def approaches_by_id(
    party: Sequence[Creature], approaches: Sequence[Approach], record: object
) -> dict[str | None, Approach]:
    """Indexes the record's approaches by member, and refuses a stranger's or a second one."""
    distinct((approach.actor_id for approach in approaches), record, "approaches")
    for approach in approaches:
        find_member(party, approach.actor_id, approach, "actor_id")
    return {approach.actor_id: approach for approach in approaches}


def checks_of(
    party: Sequence[Creature], approaches: Sequence[Approach], record: object, purpose: str = "check"
) -> list[d20.D20Test]:
    """Builds a check for each member who has one of the record's approaches."""
    rollers = find_members(party, [approach.actor_id for approach in approaches], record, "approaches")
    return [check_by(one, approach, purpose) for one, approach in zip(rollers, approaches, strict=True)]


def with_mount(traveler: BaseTraveler) -> list[Creature]:
    """Lists the traveler's creature and, if it has one, its mount."""
    return [traveler.creature, traveler.mount] if traveler.mount else [traveler.creature]


def too_exhausted(creature: Creature) -> bool:
    return creature.exhaustion >= CRIPPLING_EXHAUSTION


def require_fit_to_travel(creatures: Iterable[Creature]) -> None:
    """Refuses the dead and the utterly exhausted, however they would be carried."""
    for creature in creatures:
        require_alive(creature)
        if too_exhausted(creature):
            raise Refusal("jad.too-exhausted-to-travel", creature, "exhaustion")


def require_able_to_move(traveler: BaseTraveler) -> None:
    """Refuses a traveler who can neither walk nor ride."""
    require_fit_to_travel(with_mount(traveler))
    bearer = traveler.mount or traveler.creature
    # Travel does not depend on speed in a round, so ask only whether something holds it fast.
    if not speed(bearer, base=100):
        raise Refusal("jad.cannot-set-out", bearer)
    if traveler.mount:
        require_fitting(traveler.mount, traveler.creature)
