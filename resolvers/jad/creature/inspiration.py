"""Points of inspiration, and the decisions after a roll that they and other rules leave open."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from resolvers.choices import Choices
from resolvers.jad.creature.effects import effects_of, end_effects, put
from resolvers.play import Play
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
_STEPS_PER_OPTION = 10


def gain_inspiration(creature: Creature, play: Play, cap: int = 1, points: int = 1) -> int:
    """Returns how many points it had room for."""
    gained = max(min(points, cap - creature.inspiration), 0)
    creature.inspiration += gained
    rule = "jad.inspiration-gained" if gained else "jad.inspiration-full"
    play.step(rule, creature.id, points=creature.inspiration)
    return gained


def spend_inspiration(creature: Creature | None, use: Term, play: Play) -> None:
    """With no creature to pay, the caller keeps the count."""
    if creature:
        if not creature.inspiration:
            raise Refusal("jad.no-inspiration", creature, "inspiration")
        creature.inspiration -= 1
    play.step("jad.inspiration-spent", creature.id if creature else None, use=use)


def buy_advantage(creature: Creature | None, play: Play, own_turn: bool) -> None:
    """A point spent as the turn started has paid for it already."""
    if creature and end_effects(creature, lambda effect: effect.kind is EffectKind.INSPIRED, play):
        return
    spend_inspiration(creature, InspirationUse.ADVANTAGE, play)
    if creature and creature.injuries and own_turn:
        defy_injuries(creature, play)


def defy_injuries(creature: Creature, play: Play) -> None:
    """They are held off for the turn, with all that they have taken from it."""
    put(creature, Effect(kind=EffectKind.DEFIANT, until=Until.THIS_TURN_END))
    play.step("jad.defies-injuries", creature.id)


def defy_for_the_turn(creature: Creature, play: Play) -> None:
    """A point spent on the injuries alone still brings its advantage, to a roll that asks for it later."""
    defy_injuries(creature, play)
    put(creature, Effect(kind=EffectKind.INSPIRED, until=Until.THIS_TURN_END))


def pay_to_defy(creature: Creature, play: Play) -> None:
    """One point serves for the whole turn."""
    if not effects_of(creature, EffectKind.DEFIANT):
        spend_inspiration(creature, RollChoiceKind.DEFY_INJURIES, play)
        defy_for_the_turn(creature, play)


def require_inspiration(creature: Creature, uses: Sequence[InspirationUse]) -> None:
    """For uses that are paid only on a hit, so that the dice do not decide whether a request is legal."""
    if creature.inspiration < len(set(uses).intersection(DAMAGE_USES)):
        raise Refusal("jad.no-inspiration", creature, "inspiration")


def still_affordable(creature: Creature, uses: Sequence[InspirationUse]) -> list[InspirationUse]:
    """The uses on damage that it has points for, after a choice on the roll has taken some."""
    return [use for use in dict.fromkeys(uses) if use in DAMAGE_USES][: creature.inspiration]


def only_uses(record: object, uses: Sequence[InspirationUse], fitting: Sequence[InspirationUse]) -> None:
    for use in uses:
        if use not in fitting:
            raise Refusal("jad.inspiration-does-not-fit", record, "inspiration", use=use)


class Option(NamedTuple):
    """A decision that the dice leave open, and what taking it does."""

    kind: RollChoiceKind
    actor: str | None
    creature: Creature | None
    take: Callable[[], None]
    target: str | None = None

    @property
    def price(self) -> int:
        return int(self.kind in _INSPIRED)

    @property
    def affordable(self) -> bool:
        return self.creature is None or self.creature.inspiration >= self.price

    @property
    def offered(self) -> bool:
        """These uses of inspiration are optional rules: anyone may ask, but only some are told of them."""
        variants = self.creature.variants if self.creature else None
        return self.kind not in _OPTIONAL_USES or (
            variants is not None and self.kind in variants.inspiration_choices
        )

    def choice(self) -> RollChoice:
        return RollChoice(kind=self.kind, actor_id=self.actor, price=self.price, target_id=self.target)


class Decisions:
    """A request's choices, taken in the order given, so that a later one never moves an earlier one's die."""

    def __init__(self, made: Sequence[RollChoice], play: Play) -> None:
        self._waiting = list(made)
        self._declined: list[Option] = []
        self._play = play

    def concern(self, *creatures: Creature | None) -> bool:
        """False on most rolls, where no inspiration could be spent or offered."""
        return bool(self._waiting or [one for one in creatures if one and one.inspiration])

    def settle(
        self, options: Callable[[], list[Option]], after_each: Callable[[], None] | None = None
    ) -> None:
        """Takes what has been chosen among the options, which may change with each one taken."""
        waiting, self._waiting = self._waiting, []
        current = options()
        for made in waiting:
            self._play.budget.spend(len(current) * _STEPS_PER_OPTION)
            matcher = Choices([made], self._play)
            meant = (one for one in current if made.target_id in (None, one.target))
            taken = next((one for one in meant if one.affordable and matcher.offer(one.choice())), None)
            if taken is None:
                self._waiting.append(made)
                continue
            if taken.price:
                spend_inspiration(taken.creature, taken.kind, self._play)
            taken.take()
            if after_each:
                after_each()
            current = options()
        self._declined += current

    def accept_hit(self, target: str | None, source: str | None) -> None:
        """A decision about a hit closes those on the rolls behind it, which could undo it."""
        self._declined = [
            one
            for one in self._declined
            if not (
                one.kind in _ON_THE_ROLL and one.actor in (target, source) and one.target in (None, target)
            )
        ]

    def still_open(self) -> list[RollChoice]:
        """The result's `choices`. One that was made but never open is refused."""
        if self._waiting:
            Choices(self._waiting, self._play).still_open()
        if not self._declined:
            return []
        listed = {
            (one.kind, one.actor, one.target): one for one in self._declined if one.offered and one.affordable
        }
        return [option.choice() for option in listed.values()]
