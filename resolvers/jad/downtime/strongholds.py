"""Building a stronghold, and the figures that follow from its ratings."""

from dataclasses import dataclass
from typing import TypedDict

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.downtime.durations import A_YEAR, add_scenes, months, total_time
from resolvers.jad.downtime.ratings import (
    advance_rating,
    ratings_worked_on,
    require_higher_rating,
    take_improvements,
    total_cost,
)
from resolvers.jad.downtime.scenes import play_or_credit
from resolvers.jad.downtime.stronghold_benefits import (
    BENEFITS,
    SCENE_SAVING_RATING,
    SUPPORTS,
    advantages_left,
    effective_rating,
    require_benefit_fits,
    seats_with,
    subjects_allowed,
    usable_seats,
)
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.damage import DamagePart
from schema.jad.downtime.durations import TimeSpan
from schema.jad.downtime.money import CostTier, Lifestyle
from schema.jad.downtime.scenes import Activity
from schema.jad.downtime.stronghold_benefits import SeatBenefit, SeatType, Stronghold, StrongholdSeat
from schema.jad.downtime.strongholds import (
    BenefitInForce,
    GuardianKind,
    SeatSupport,
    StrongholdBuildRequest,
    StrongholdBuildResult,
    StrongholdRequest,
    StrongholdResult,
)
from schema.jad.terms import Ability, Condition, DamageProperty, DamageType
from schema.notation.grammar import parse
from schema.refusals import Refusal, needed

BASE_DC = 15


@dataclass(frozen=True)
class RatingRow:
    rating: int
    scenes: int | None
    total_scenes: int | None
    time: TimeSpan | None
    cost_tier: CostTier | None
    lifestyle: Lifestyle | None


class FigureFields(TypedDict):
    rating: int
    check_dc: int
    save_dc: int
    bonus: int
    roll_bonus: int


_RATINGS = {
    row.rating: row
    for row in (
        RatingRow(1, 1, 1, months(1), CostTier.HUNDREDS, Lifestyle.MODEST),
        RatingRow(2, 2, 3, months(3), CostTier.THOUSANDS, Lifestyle.COMFORTABLE),
        RatingRow(3, 3, 6, months(6), CostTier.ENORMOUS, Lifestyle.WEALTHY),
        RatingRow(4, 4, 10, A_YEAR, CostTier.ENORMOUS, Lifestyle.ARISTOCRATIC),
        RatingRow(5, 5, 15, None, None, Lifestyle.ARISTOCRATIC),
    )
}
_GUARDIANS = {
    SeatType.TOWER: GuardianKind.ELEMENTALS,
    SeatType.LABORATORY: GuardianKind.ELEMENTALS,
    SeatType.TEMPLE: GuardianKind.CELESTIALS_OR_FIENDS,
    SeatType.REFUGE: GuardianKind.WILD_CREATURES,
}
_GASES = (Condition.BLINDED, Condition.POISONED, Condition.PARALYZED, Condition.FRIGHTENED, Condition.CHARMED)

RATINGS = Table("stronghold-ratings", _RATINGS.values())


@operation(
    example={
        "stronghold": {
            "id": "Havraní věž",
            "seats": [
                {"type": "TOWER", "rating": 3, "benefits": ["LIGHTNING", "GUARDIANS", "ENCLOSURE"]},
                {"type": "PALACE", "rating": 1, "benefits": ["HALLS"]},
            ],
        }
    }
)
def stronghold(request: StrongholdRequest, context: RuleContext) -> StrongholdResult:
    """Lists all that a stronghold gives, with the DCs, bonuses, guardians and damage of its benefits."""
    if request.stronghold.in_chaos:
        context.step("jad.stronghold-in-chaos", request.stronghold.id)
    supports = [_seat_support(seat, context) for seat in usable_seats(request.stronghold)]
    benefits, any_shared = [], False
    for code in SeatBenefit:
        if sharing := seats_with(request.stronghold, code):
            seat = next((seat for seat in sharing if seat.type is request.relevant_seat), sharing[0])
            if len(sharing) > 1:
                any_shared |= seat.type is request.relevant_seat
                context.step("jad.benefit-shared", benefit=code, type=seat.type)
            benefits.append(_benefit_figures(code, seat, context))
    if not any_shared:
        note_ignored(request, ["relevant_seat"], "jad.ignored-because-no-shared-benefit", context)
    return StrongholdResult(seats=supports, benefits=benefits)


@operation(
    example={"type": "TOWER", "newBenefits": ["PORTALS"], "modifier": 3, "dc": 12, "seed": "drak"},
    followed_by=["stronghold-build", "stronghold"],
)
def stronghold_build(request: StrongholdBuildRequest, context: RuleContext) -> StrongholdBuildResult:
    """Spends a scene on building one seat of a stronghold. Each rating that it gains brings a benefit."""
    stronghold = request.stronghold = request.stronghold or Stronghold()
    seat = _seat_to_build(stronghold, request)
    before = seat.rating
    played, gained = play_or_credit(request, Activity.STRONGHOLD, context)
    seat.scenes_this_period = add_scenes(seat.scenes_this_period, request.credited_scenes is None)
    left = advance_rating(
        seat,
        gained,
        stronghold.max_rating,
        lambda rating: request.scenes_needed or _row(rating).scenes,
        stronghold.id,
        context,
    )
    take_improvements(
        seat.benefits, request.new_benefits, seat.rating, "jad.a-benefit", stronghold.id, context
    )
    rows = [_row(rating) for rating in ratings_worked_on(before, seat.rating)]
    return StrongholdBuildResult(
        **played,
        rating=seat.rating,
        ratings_gained=seat.rating - before,
        scenes_left=left,
        open_benefits=seat.rating - len(seat.benefits),
        cost_tier=total_cost([row.cost_tier for row in rows]),
        time=total_time([row.time for row in rows]),
    )


def _row(rating: int) -> RatingRow:
    """Gives a row of the table. Past its end, as in an epic world, every figure is unknown."""
    return _RATINGS.get(rating) or RatingRow(rating, None, None, None, None, None)


def _seat_to_build(stronghold: Stronghold, request: StrongholdBuildRequest) -> StrongholdSeat:
    """Finds or founds the seat, and refuses work or benefits that it cannot take."""
    seat = next((seat for seat in stronghold.seats if seat.type is request.type), None)
    if seat is None:
        stronghold.seats.append(seat := StrongholdSeat(type=request.type))
    require_higher_rating(request, seat, stronghold.max_rating)
    if request.credited_scenes != 0:
        needed(request.scenes_needed or _row(seat.rating + 1).scenes, request, "scenes_needed")
    period = request.downtime
    # One builder alone runs out of scenes first, and is told that.
    if (
        period
        and request.credited_scenes is None
        and period.scenes_used < period.scenes <= seat.scenes_this_period
    ):
        raise Refusal("jad.building-too-fast", seat, "scenes_this_period", scenes=period.scenes)
    owned = {*seat.benefits, *seat.added_benefits}
    if len(owned.union(request.new_benefits)) < len(owned) + len(request.new_benefits):
        raise Refusal("jad.seat-benefit-twice", request, "new_benefits")
    for benefit in request.new_benefits:
        require_benefit_fits(benefit, seat.type, request, "new_benefits")
    return seat


def _figures(seat: StrongholdSeat) -> FigureFields:
    """Works out the DCs and bonuses that follow from a seat's rating."""
    rating = effective_rating(seat)
    return FigureFields(
        rating=rating,
        check_dc=BASE_DC + 2 * rating,
        save_dc=BASE_DC + rating,
        bonus=rating,
        roll_bonus=2 * rating,
    )


def _seat_support(seat: StrongholdSeat, context: RuleContext) -> SeatSupport:
    """Describes how one seat supports other activities."""
    figures = _figures(seat)
    context.step("jad.seat-figures", type=seat.type, **figures)
    return SeatSupport(
        **figures,
        type=seat.type,
        activities=list(SUPPORTS[seat.type]),
        advantages_left=advantages_left(seat),
        scenes_saved=int(figures["rating"] >= SCENE_SAVING_RATING),
        lifestyle=_row(seat.rating).lifestyle,
        open_benefits=seat.rating - len(seat.benefits),
    )


def _benefit_figures(code: SeatBenefit, seat: StrongholdSeat, context: RuleContext) -> BenefitInForce:
    """Works out the numbers of one benefit from the rating of its seat."""
    row, rating = BENEFITS[code], effective_rating(seat)
    benefit = BenefitInForce(
        **_figures(seat),
        code=code,
        name=context.name(code),
        summary=context.summary(code),
        type=seat.type,
        wonder=row.wonder,
        needs_attunement=row.needs_attunement,
    )
    match code:
        case SeatBenefit.WORKSHOPS:
            benefit.count = rating
        case SeatBenefit.LIBRARY:
            benefit.count = subjects_allowed(rating)
        case SeatBenefit.REVENUE:
            benefit.domain_rating = rating - 1
        case SeatBenefit.GUARDIANS:
            benefit.count, benefit.guardians = rating, _GUARDIANS.get(seat.type)
            benefit.challenge_rating = 2 ** (rating - 1) / 4
        case SeatBenefit.LIGHTNING:
            benefit.count, benefit.damage = rating, _magical(f"{rating}k6", DamageType.LIGHTNING)
        case SeatBenefit.GAS_CLOUDS:
            benefit.save_ability, benefit.conditions = Ability.CONSTITUTION, list(_GASES)
            benefit.damage = _magical(f"{rating}k4", DamageType.POISON)
        case SeatBenefit.SANCTUARY:
            benefit.save_ability, benefit.resistance = Ability.CHARISMA, DamageType.NECROTIC
        case SeatBenefit.SOURCE_OF_LIFE:
            benefit.hit_dice_regained = benefit.hit_die_bonus = rating
    return benefit


def _magical(dice: str, kind: DamageType) -> list[DamagePart]:
    return [DamagePart(amount=parse(dice), type=kind, properties=[DamageProperty.MAGICAL])]
