"""What a stronghold's seats may have, and how they support other activities."""

from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from schema.jad.downtime.scenes import Activity
from schema.jad.downtime.stronghold_benefits import SeatBenefit, SeatType, Stronghold, StrongholdSeat
from schema.jad.terms import Skill
from schema.refusals import Refusal

SCENE_SAVING_RATING = 3
LIBRARY_SUBJECTS = (Skill.HISTORY, Skill.ARCANA, Skill.RELIGION, Skill.NATURE)

FORTRESS, PALACE, TOWER, LABORATORY, TEMPLE, REFUGE = SeatType
_SPELLCRAFT = (Activity.SPELL_RESEARCH, Activity.WONDER_MAKING)
_MAGICAL = (TOWER, LABORATORY, TEMPLE, REFUGE)

SUPPORTS = {
    FORTRESS: (Activity.WARFARE, Activity.FOLLOWERS),
    PALACE: (Activity.NETWORK,),
    TOWER: _SPELLCRAFT,
    LABORATORY: (Activity.ITEM_RESEARCH, Activity.ITEM_MAKING),
    TEMPLE: _SPELLCRAFT,
    REFUGE: _SPELLCRAFT,
}


@dataclass(frozen=True)
class BenefitRow:
    code: SeatBenefit
    seat_types: tuple[SeatType, ...] = tuple(SeatType)
    wonder: bool = False
    needs_attunement: bool = False


_WONDERS = [
    BenefitRow(SeatBenefit.SCRYING, _MAGICAL, wonder=True, needs_attunement=True),
    BenefitRow(SeatBenefit.GUARDIANS, _MAGICAL, wonder=True, needs_attunement=True),
    BenefitRow(SeatBenefit.SMOKE_AND_MIRRORS, (TOWER,), wonder=True, needs_attunement=True),
    BenefitRow(SeatBenefit.PORTALS, (TOWER,), wonder=True),
    BenefitRow(SeatBenefit.LIGHTNING, (TOWER, LABORATORY), wonder=True, needs_attunement=True),
    BenefitRow(SeatBenefit.GAS_CLOUDS, (LABORATORY,), wonder=True, needs_attunement=True),
    BenefitRow(SeatBenefit.ENGINE_ROOM, (LABORATORY,), wonder=True),
    BenefitRow(SeatBenefit.BLESSING, (TEMPLE,), wonder=True),
    BenefitRow(SeatBenefit.SANCTUARY, (TEMPLE,), wonder=True),
    BenefitRow(SeatBenefit.SOURCE_OF_LIFE, (REFUGE,), wonder=True),
    BenefitRow(SeatBenefit.FRIENDSHIP_OF_NATURE, (REFUGE,), wonder=True, needs_attunement=True),
]
BENEFITS = {code: BenefitRow(code) for code in SeatBenefit} | {row.code: row for row in _WONDERS}

TYPES_TABLE = Table.from_columns("stronghold-types", code=SUPPORTS, activities=SUPPORTS.values())
BENEFITS_TABLE = Table("stronghold-benefits", BENEFITS.values())


def validate_stronghold(stronghold: Stronghold) -> None:
    """Refuses a seat with more benefits, crafts or subjects than its rating and type allow."""
    for seat in stronghold.seats:
        if len(seat.benefits) > seat.rating:
            raise Refusal("jad.seat-too-many-benefits", seat, "benefits", rating=seat.rating)
        if len({*seat.benefits, *seat.added_benefits}) < len(seat.benefits) + len(seat.added_benefits):
            raise Refusal("jad.seat-benefit-twice", seat, "benefits")
        for benefit in seat.benefits:
            require_benefit_fits(benefit, seat.type, seat, "benefits")
        if len(seat.crafts) > seat.rating:
            raise Refusal("jad.seat-too-many-crafts", seat, "crafts", rating=seat.rating)
        most = subjects_allowed(seat.rating)
        if len(seat.subjects) > most or not set(seat.subjects) <= set(LIBRARY_SUBJECTS):
            raise Refusal("jad.seat-wrong-subjects", seat, "subjects", most=most, skills=LIBRARY_SUBJECTS)


def require_benefit_fits(benefit: SeatBenefit, seat_type: SeatType, record: object, field: str) -> None:
    if seat_type not in (types := BENEFITS[benefit].seat_types):
        raise Refusal("jad.wonder-in-wrong-seat", record, field, wonder=benefit, type=seat_type, types=types)


def subjects_allowed(rating: int) -> int:
    """Counts a library's subjects, which is one for each odd point of rating."""
    return (rating + 1) // 2


def effective_rating(seat: StrongholdSeat) -> int:
    """Gives as much of a seat's rating as the character may draw on."""
    return seat.rating if seat.usable_rating is None else seat.usable_rating


def usable_seats(stronghold: Stronghold | None) -> list[StrongholdSeat]:
    """Checks a stronghold, and lists the seats that the character can draw on, the highest first."""
    if stronghold is None:
        return []
    validate_stronghold(stronghold)
    seats = [] if stronghold.in_chaos else [seat for seat in stronghold.seats if effective_rating(seat)]
    return sorted(seats, key=lambda seat: -effective_rating(seat))


def seats_with(stronghold: Stronghold | None, benefit: SeatBenefit) -> list[StrongholdSeat]:
    """Lists the usable seats that have a benefit, the highest first."""
    return [seat for seat in usable_seats(stronghold) if benefit in seat.benefits + seat.added_benefits]


def _supporting_seat(stronghold: Stronghold | None, activity: Activity) -> StrongholdSeat | None:
    """Finds the highest seat that supports the activity. Seats do not add up."""
    return next((seat for seat in usable_seats(stronghold) if activity in SUPPORTS[seat.type]), None)


def advantages_left(seat: StrongholdSeat) -> int:
    return max(effective_rating(seat) - seat.advantages_used, 0)


def spend_advantage(stronghold: Stronghold, activity: Activity, context: RuleContext) -> SeatType:
    """Spends an advantage of the seat that supports the activity, and returns that seat's type."""
    if stronghold.in_chaos:
        raise Refusal("jad.stronghold-in-chaos", stronghold, "in_chaos")
    seat = _supporting_seat(stronghold, activity)
    if seat is None:
        raise Refusal("jad.stronghold-no-support", stronghold, "seats", activity=activity)
    if not advantages_left(seat):
        raise Refusal("jad.seat-advantages-spent", seat, "advantages_used", rating=effective_rating(seat))
    seat.advantages_used += 1
    context.step(
        "jad.seat-advantage", type=seat.type, used=seat.advantages_used, rating=effective_rating(seat)
    )
    return seat.type


def reduced_scenes(
    scenes: int, stronghold: Stronghold | None, activity: Activity, context: RuleContext
) -> int:
    """Takes one scene off the work if a supporting seat has rating 3 or more, but never the last one."""
    seat = _supporting_seat(stronghold, activity)
    if scenes > 1 and seat and effective_rating(seat) >= SCENE_SAVING_RATING:
        context.step("jad.seat-saves-scene", type=seat.type, scenes=scenes - 1)
        return scenes - 1
    return scenes
