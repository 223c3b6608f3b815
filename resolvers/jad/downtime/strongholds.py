"""Building a stronghold, and the figures that follow from its ratings."""

from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.downtime.durations import A_YEAR, add_scenes, months
from resolvers.jad.downtime.scenes import improve, require_room, rise, work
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
from resolvers.jad.operation import operation
from schema.jad.damage import DamagePart
from schema.jad.downtime.durations import TimeSpan
from schema.jad.downtime.money import CostTier, Lifestyle
from schema.jad.downtime.scenes import Activity
from schema.jad.downtime.stronghold_benefits import SeatBenefit, SeatType, Stronghold, StrongholdSeat
from schema.jad.downtime.strongholds import (
    BenefitInForce,
    GuardianKind,
    SeatFigures,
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
    supports = [_support(seat, context) for seat in usable_seats(request.stronghold)]
    benefits = []
    for code in SeatBenefit:
        if sharing := seats_with(request.stronghold, code):
            seat = next((seat for seat in sharing if seat.type is request.relevant_seat), sharing[0])
            if len(sharing) > 1:
                context.step("jad.benefit-shared", benefit=code, type=seat.type)
            benefits.append(_in_force(code, seat, context))
    return StrongholdResult(seats=supports, benefits=benefits)


@operation(
    example={"type": "TOWER", "newBenefits": ["PORTALS"], "modifier": 3, "dc": 12, "seed": "drak"},
    followed_by=["stronghold-build", "stronghold"],
)
def stronghold_build(request: StrongholdBuildRequest, context: RuleContext) -> StrongholdBuildResult:
    """Spends a scene on building one seat of a stronghold. Each rating that it gains brings a benefit."""
    site = request.stronghold = request.stronghold or Stronghold()
    seat = _seat_to_build(site, request)
    before = seat.rating
    played, gained = work(request, Activity.STRONGHOLD, context)
    seat.scenes_this_period = add_scenes(seat.scenes_this_period, request.credited_scenes is None)
    seat.rating, seat.scenes_done, left = rise(
        before,
        seat.scenes_done + gained,
        site.max_rating,
        lambda rating: request.scenes_needed or _row(rating).scenes,
        context,
    )
    improve(seat.benefits, request.new_benefits, seat.rating, site.id, context)
    return StrongholdBuildResult(
        **vars(played),
        rating=seat.rating,
        ratings_gained=seat.rating - before,
        scenes_left=left,
        open_benefits=seat.rating - len(seat.benefits),
        cost_tier=_row(before + 1).cost_tier,
        time=_row(before + 1).time,
    )


def _row(rating: int) -> RatingRow:
    """An epic world goes past the end of the table."""
    return _RATINGS.get(rating) or RatingRow(rating, None, None, None, None, None)


def _seat_to_build(site: Stronghold, request: StrongholdBuildRequest) -> StrongholdSeat:
    seat = next((seat for seat in site.seats if seat.type is request.type), None)
    if seat is None:
        site.seats.append(seat := StrongholdSeat(type=request.type))
    require_room(request, seat, seat.rating, site.max_rating)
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


def _figures(seat: StrongholdSeat) -> SeatFigures:
    rating = effective_rating(seat)
    return SeatFigures(
        rating=rating,
        check_dc=BASE_DC + 2 * rating,
        save_dc=BASE_DC + rating,
        bonus=rating,
        roll_bonus=2 * rating,
    )


def _support(seat: StrongholdSeat, context: RuleContext) -> SeatSupport:
    figures = _figures(seat)
    context.step("jad.seat-figures", type=seat.type, **vars(figures))
    return SeatSupport(
        **vars(figures),
        type=seat.type,
        activities=list(SUPPORTS[seat.type]),
        advantages_left=advantages_left(seat),
        scenes_saved=int(figures.rating >= SCENE_SAVING_RATING),
        lifestyle=_row(seat.rating).lifestyle,
        open_benefits=seat.rating - len(seat.benefits),
    )


def _in_force(code: SeatBenefit, seat: StrongholdSeat, context: RuleContext) -> BenefitInForce:
    row, rating = BENEFITS[code], effective_rating(seat)
    benefit = BenefitInForce(
        **vars(_figures(seat)),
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
