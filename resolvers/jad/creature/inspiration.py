"""Points of inspiration, and the decisions after a roll that they and other rules leave open."""

from collections.abc import Callable, Sequence

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.creature.effects import effects_of, end_effects, upsert_effect
from schema.jad.checks.rolls import InspirationUse
from schema.jad.choices import RollChoice, RollChoiceKind
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.records import Term
from schema.refusals import Refusal

_ON_THE_ROLL = (RollChoiceKind.REROLL, RollChoiceKind.PLUS_TWO, RollChoiceKind.FORCE_REROLL)
_OPTIONAL_USES = (*_ON_THE_ROLL, RollChoiceKind.STAY_UP)
_INSPIRED = (*_OPTIONAL_USES, RollChoiceKind.DEFY_INJURIES)
DAMAGE_USES = (InspirationUse.BETTER_DAMAGE, InspirationUse.EXTRA_DAMAGE_DIE)


def gain_inspiration(creature: Creature, context: RuleContext, cap: int = 1, points: int = 1) -> int:
    """Adds points up to the cap, and returns how many it had room for."""
    gained = max(min(points, cap - creature.inspiration), 0)
    creature.inspiration += gained
    rule = "jad.inspiration-gained" if gained else "jad.inspiration-full"
    context.step(rule, creature.id, points=creature.inspiration)
    return gained


def spend_inspiration(creature: Creature | None, use: Term, context: RuleContext) -> None:
    """Spends a point. With no creature to pay, the client keeps the count."""
    if creature:
        if not creature.inspiration:
            raise Refusal("jad.no-inspiration", creature, "inspiration")
        creature.inspiration -= 1
    context.step("jad.inspiration-spent", creature.id if creature else None, use=use)


def buy_advantage(creature: Creature | None, context: RuleContext, own_turn: bool) -> None:
    """Pays for advantage, unless a point spent as the turn started has done so."""
    if creature and end_effects(creature, lambda effect: effect.kind is EffectKind.INSPIRED, context):
        return
    spend_inspiration(creature, InspirationUse.ADVANTAGE, context)
    if creature and creature.injuries and own_turn:
        defy_injuries(creature, context)


def defy_injuries(creature: Creature, context: RuleContext) -> None:
    """Holds the injuries off for the turn, with all that they have taken from it."""
    upsert_effect(creature, Effect(kind=EffectKind.DEFIANT, until=Until.THIS_TURN_END))
    context.step("jad.defies-injuries", creature.id)


def defy_for_the_turn(creature: Creature, context: RuleContext) -> None:
    """Holds the injuries off, and keeps the point's advantage for a later roll in the turn."""
    defy_injuries(creature, context)
    upsert_effect(creature, Effect(kind=EffectKind.INSPIRED, until=Until.THIS_TURN_END))


def pay_to_defy(creature: Creature, context: RuleContext) -> None:
    """Spends a point to hold the injuries off, unless one has been spent in this turn."""
    if not effects_of(creature, EffectKind.DEFIANT):
        spend_inspiration(creature, RollChoiceKind.DEFY_INJURIES, context)
        defy_for_the_turn(creature, context)


def require_inspiration(creature: Creature, uses: Sequence[InspirationUse]) -> None:
    """Refuses uses on damage that it cannot pay for, so that no die decides what request is legal."""
    if creature.inspiration < len(set(uses).intersection(DAMAGE_USES)):
        raise Refusal("jad.no-inspiration", creature, "inspiration")


def still_affordable(creature: Creature, uses: Sequence[InspirationUse]) -> list[InspirationUse]:
    """The uses on damage that it has points for, after a choice on the roll has taken some."""
    return [use for use in dict.fromkeys(uses) if use in DAMAGE_USES][: creature.inspiration]


def only_uses(record: object, uses: Sequence[InspirationUse], fitting: Sequence[InspirationUse]) -> None:
    """Refuses a use of inspiration that does not fit the roll."""
    for use in uses:
        if use not in fitting:
            raise Refusal("jad.inspiration-does-not-fit", record, "inspiration", use=use)


def roll_option(
    kind: RollChoiceKind,
    actor: str | None,
    payer: Creature | None,
    action: Callable[[], None],
    context: RuleContext,
    target: str | None = None,
    subject: object = None,
) -> Option:
    """A decision after a roll, which costs `payer` a point if it is a use of inspiration.

    Most of those uses are optional rules: anyone may ask for them, but only some are told of them.
    """
    price = int(kind in _INSPIRED)
    variants = payer.variants if payer else None

    def take(made: RollChoice) -> None:
        if price:
            spend_inspiration(payer, kind, context)
        action()

    return Option(
        RollChoice(kind=kind, actor_id=actor, price=price, target_id=target),
        take,
        listed=kind not in _OPTIONAL_USES or (variants is not None and kind in variants.inspiration_choices),
        affordable=lambda: payer is None or payer.inspiration >= price,
        subject=subject,
    )


def accept_hit(target: str | None, source: str | None, context: RuleContext) -> None:
    """Closes the choices on the rolls behind a hit once it is decided on, since they could undo it."""
    context.choices.withdraw(
        lambda one: (
            one.kind in _ON_THE_ROLL and one.actor_id in (target, source) and one.target_id in (None, target)
        )
    )
