"""Networks of contacts: building one, using it, and keeping it secret."""

from dataclasses import dataclass

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.checks import d20
from resolvers.jad.checks.ignored_options import note_unused_in_check
from resolvers.jad.checks.pending_rolls import PendingRoll, roll_with_choices
from resolvers.jad.creature.abilities import ability_modifier, proficiency_bonus
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.downtime.ratings import (
    advance_rating,
    ratings_worked_on,
    require_higher_rating,
    take_improvements,
    total_cost,
)
from resolvers.jad.downtime.scenes import play_or_credit
from resolvers.jad.downtime.stronghold_benefits import reduced_scenes, spend_advantage
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import Outcome
from schema.jad.creature import Creature
from schema.jad.downtime.money import CostTier
from schema.jad.downtime.networks import (
    Network,
    NetworkActionRequest,
    NetworkActionResult,
    NetworkBuildRequest,
    NetworkBuildResult,
    NetworkOpposition,
    NetworkSecrecyRequest,
    NetworkSecrecyResult,
    NetworkTask,
    NetworkTrait,
    SecrecySave,
)
from schema.jad.downtime.scenes import Activity
from schema.jad.terms import Ability
from schema.refusals import Refusal, needed

BASE_DC = 10
_SECRECY_ABILITIES = (Ability.INTELLIGENCE, Ability.CHARISMA)


@dataclass(frozen=True)
class RatingRow:
    rating: int
    scenes: int
    total_scenes: int
    cost_tier: CostTier | None


_RATINGS = [
    RatingRow(1, 2, 2, CostTier.TENS),
    RatingRow(2, 2, 4, CostTier.HUNDREDS),
    RatingRow(3, 2, 6, CostTier.THOUSANDS),
    RatingRow(4, 4, 10, CostTier.ENORMOUS),
    RatingRow(5, 5, 15, None),
]
_TRAIT_FOR_TASK = {
    NetworkTask.SECRET_INFORMATION: NetworkTrait.SPYING,
    NetworkTask.BLATANT_INFLUENCE: NetworkTrait.INFLUENTIAL,
}
_TRAIT_FOR_FIELD = {
    "violent": NetworkTrait.VIOLENT,
    "demanding": NetworkTrait.CAPABLE,
    "remote": NetworkTrait.SELF_SUFFICIENT,
    "distance": NetworkTrait.WIDE,
}

RATINGS = Table("network-ratings", _RATINGS)
TRAITS = Table.from_columns("network-traits", code=NetworkTrait)
TASKS = Table.from_columns("network-tasks", code=NetworkTask, trait=map(_TRAIT_FOR_TASK.get, NetworkTask))


@operation(
    example={
        "network": {"id": "žebráci", "scenesDone": 1},
        "newTraits": ["SPYING"],
        "modifier": 4,
        "dc": 12,
        "seed": "drak",
    },
    followed_by=["network-action", "network-build"],
)
def network_build(request: NetworkBuildRequest, context: RuleContext) -> NetworkBuildResult:
    """Spends a scene on a network of contacts. Each rating that it gains brings a trait."""
    network, before = request.network, request.network.rating
    require_higher_rating(request, network, len(_RATINGS))
    if len({*network.traits, *request.new_traits}) < len(network.traits) + len(request.new_traits):
        raise Refusal("jad.network-trait-twice", request, "new_traits")
    played, gained = play_or_credit(request, Activity.NETWORK, context)

    def scenes_for(rating: int) -> int:
        scenes = request.scenes_needed or _RATINGS[rating - 1].scenes
        return reduced_scenes(scenes, request.stronghold, Activity.NETWORK, context)

    left = advance_rating(network, gained, len(_RATINGS), scenes_for, network.id, context)
    take_improvements(
        network.traits, request.new_traits, network.rating, "jad.a-network-trait", network.id, context
    )
    rows = [row for row in _RATINGS if row.rating in ratings_worked_on(before, network.rating)]
    return NetworkBuildResult(
        **played,
        network=network,
        ratings_gained=network.rating - before,
        scenes_left=left,
        cost_tier=total_cost([row.cost_tier for row in rows]),
        open_traits=network.rating - len(network.traits),
        reach=_reach(network),
        domain_rating=network.rating - 1 if NetworkTrait.PROFITABLE in network.traits else None,
        agent_challenge_rating=network.rating,
    )


@operation(
    example={
        "network": {"id": "žebráci", "rating": 2, "traits": ["SPYING", "DEEP"]},
        "task": "SECRET_INFORMATION",
        "challengeRating": 6,
        "creature": {"id": "Jitka", "abilities": {"intelligence": 16}},
        "secrecy": {},
        "seed": "drak",
    },
    followed_by=["network-secrecy", "network-action"],
)
def network_action(request: NetworkActionRequest, context: RuleContext) -> NetworkActionResult:
    """Sets a network a task that its traits allow, and sees whether its owner stays unknown."""
    network = request.network
    _require_able(request)
    if not request.during_adventure:
        if network.action_used:
            raise Refusal("jad.network-action-used", network, "action_used")
        network.action_used = True
    dc = _dc(request, context)
    test = d20.check_test(request, "network", Ability.INTELLIGENCE)
    note_unused_in_check(request, test, context)
    if request.use_stronghold:
        stronghold = needed(request.stronghold, request, "stronghold")
        test.roll_effects.append(
            (RollEffect.ADVANTAGE, spend_advantage(stronghold, Activity.NETWORK, context))
        )
    attempts = [PendingRoll.make(test, context, dc)]
    if request.secrecy:
        hiding = _secrecy_test(network, request.creature, request.secrecy, context, "secrecy.")
        hiding.actor = test.actor
        attempts.append(PendingRoll.make(hiding, context, dc))
    context.choices.settle(lambda: _options(attempts, context))
    check, *saves = (attempt.judge(context) for attempt in attempts)
    secrecy = saves[0] if saves else None
    return NetworkActionResult(
        success=check.success,
        check=check,
        secrecy=secrecy,
        exposed=secrecy is not None and _exposed(network, secrecy, context),
        cost_tier=CostTier.TENS if request.rushed else None,
        network=network,
        stronghold=request.stronghold,
        creature=request.creature,
    )


@operation(
    example={
        "network": {"rating": 1, "traits": ["DEEP"]},
        "challengeRating": 8,
        "modifier": 2,
        "seed": "drak",
    }
)
def network_secrecy(request: NetworkSecrecyRequest, context: RuleContext) -> NetworkSecrecyResult:
    """Rolls the save that keeps a network's owner unknown, after an action or when someone probes it."""
    test = _secrecy_test(request.network, request.creature, request, context)
    save = roll_with_choices(test, _dc(request, context), context)
    return NetworkSecrecyResult(
        **save.outcome_fields(),
        exposed=_exposed(request.network, save, context),
        creature=request.creature,
    )


def _options(rolls: list[PendingRoll], context: RuleContext) -> list[Option]:
    """Lists the choices on the owner's rolls, the failing ones first. Each choice names its roll."""
    options: list[Option] = []
    for roll in sorted(rolls, key=lambda roll: not roll.fails):
        for option in roll.options(roll.fails, context):
            option.choice.purpose = roll.test.purpose
            # A roll that succeeds is not suggested where another has the same choice already.
            repeats = not roll.fails and any(one.choice.kind is option.choice.kind for one in options)
            options.append(option._replace(listed=option.listed and not repeats))
    return options


def _reach(network: Network) -> int:
    """Counts the steps from its center at which the network can act."""
    return network.rating if NetworkTrait.WIDE in network.traits else 0


def _require_able(request: NetworkActionRequest) -> None:
    """Refuses a task that the network lacks the rating, a trait or the reach for."""
    network = request.network
    if not network.rating:
        raise Refusal("jad.network-not-built", network, "rating")
    demands = {field: trait for field, trait in _TRAIT_FOR_FIELD.items() if getattr(request, field)}
    for field, trait in {"task": _TRAIT_FOR_TASK.get(request.task), **demands}.items():
        if trait and trait not in network.traits:
            raise Refusal("jad.network-lacks-trait", request, field, trait=trait)
    if request.distance > _reach(network):
        raise Refusal("jad.network-out-of-reach", request, "distance", reach=_reach(network))


def _dc(opposition: NetworkOpposition, context: RuleContext) -> int:
    """Works out the DC of an action or of secrecy from the opponent's challenge rating."""
    challenge = opposition.challenge_rating
    dc = BASE_DC + int(challenge if opposition.close_knit else challenge / 2)
    rule = "jad.network-dc-close-knit" if opposition.close_knit else "jad.network-dc-anonymous"
    context.step(rule, challenge=float(challenge), dc=dc)
    return dc


def _secrecy_test(
    network: Network, owner: Creature | None, save: SecrecySave, context: RuleContext, path: str = ""
) -> d20.D20Test:
    """Builds the save that keeps the owner unknown. `path` leads to `save` within the request."""
    if save.ability not in (None, *_SECRECY_ABILITIES):
        raise Refusal("jad.secrecy-ability", save, "ability")
    if owner is None:
        note_ignored(
            save, ["ability", "circumstances"], "jad.ignored-because-no-creature", context, path=path
        )
    test = d20.save_test(owner, save.ability or (_better_save(owner) if owner else None), "secrecy", save)
    if NetworkTrait.DEEP in network.traits:
        test.roll_effects.append((RollEffect.ADVANTAGE, NetworkTrait.DEEP))
    return test


def _exposed(network: Network, save: Outcome, context: RuleContext) -> bool:
    """Tells whether the save has given the network's owner away, and adds the step."""
    context.step("jad.network-hidden" if save.success else "jad.network-exposed", network.id)
    return not save.success


def _better_save(owner: Creature) -> Ability:
    """Picks Intelligence or Charisma, whichever the owner saves better with."""

    def bonus(ability: Ability) -> int:
        return ability_modifier(owner, ability) + (proficiency_bonus(owner) if ability in owner.saves else 0)

    return max(_SECRECY_ABILITIES, key=bonus)
