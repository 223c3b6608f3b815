"""Rolling an expression, and its exact odds."""

from math import sqrt

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from resolvers.engine.dice.distribution import distribution, work_to_solve
from resolvers.engine.dice.evaluation import with_pools
from schema.dice.rolls import (
    OddsRequest,
    OddsResult,
    Outcome,
    RolledTerm,
    RollRequest,
    RollResult,
    Subtotal,
    Throw,
)
from schema.notation.bounds import ARITHMETIC
from schema.notation.spelling import spell
from schema.notation.syntax import Chain, Explode, Expression, Negation, Node, Pool, Select, Tagged
from schema.refusals import Invalid, TooCostly

# Terms without dice are work too, and `repeat` multiplies them.
_WORK_PER_CHARACTER = 8
MAX_SOLVING_WORK = 5_000_000


@operation(example={"expression": "2k6 + 3", "seed": "hýření"})
def roll(request: RollRequest, context: RuleContext) -> RollResult:
    """Rolls a dice expression, in Czech or English notation, and shows every die of every term."""
    expression, label = _with_advantage(request, context), request.expression.label
    context.budget.expect_dice(request.repeat * sum(pool.count for pool in expression.pools))
    context.budget.spend(
        request.repeat * _WORK_PER_CHARACTER * (len(expression.text) + len(label or "")), request, "repeat"
    )
    throws = [_roll_once(expression, label, context) for _ in range(request.repeat)]
    first = throws[0]
    return RollResult(
        expression=expression.text,
        label=label,
        total=first.total,
        terms=first.terms,
        subtotals=first.subtotals,
        capped=any(die.capped for throw in throws for term in throw.terms for die in term.dice),
        repeats=throws if request.repeat > 1 else [],
    )


def _with_advantage(request: RollRequest | OddsRequest, context: RuleContext) -> Expression:
    """The expression to roll. Advantage or disadvantage turns its one k20 into the higher or lower of two."""
    expression, advantage = request.expression.expression, request.expression.advantage
    if advantage is None:
        return expression
    d20s = [pool for pool in expression.pools if pool.sides == 20]
    if sum(pool.count for pool in d20s) != 1 or any(
        isinstance(modifier, Select | Explode) for pool in d20s for modifier in pool.modifiers
    ):
        raise Invalid("dice.advantage-needs-d20", request, "expression")
    context.step("dice.advantage" if advantage else "dice.disadvantage")
    keep = Select(keep=True, highest=advantage, count=1)
    return with_pools(
        expression, lambda pool: Pool(2, 20, (*pool.modifiers, keep)) if pool.count and pool in d20s else pool
    )


def _roll_once(expression: Expression, label: str | None, context: RuleContext) -> Throw:
    """Rolls the expression, noting the dice of each term and the subtotal of each tag."""
    terms: list[RolledTerm] = []
    subtotals: dict[str, Subtotal] = {}

    def total_of(node: Node, sign: int, tags: tuple[str, ...]) -> int:
        match node:
            case int():
                return node
            case Pool():
                dice = context.pool(node, "roll")
                total = sum(die.value for die in dice if die.kept)
                tag = tags[-1] if tags else None
                terms.append(RolledTerm(expression=spell(node), tag=tag, total=total, dice=dice))
                return total
            case Negation(operand):
                return -total_of(operand, -sign, tags)
            case Tagged(operand, tag):
                subtotal = subtotals.setdefault(tag.casefold(), Subtotal(tag=tag, total=0))
                total = total_of(operand, sign, (*tags, subtotal.tag))
                if subtotal.tag not in tags:
                    subtotal.total += sign * total
                return total
            case Chain(first, rest):
                total = total_of(first, sign, tags)
                for symbol, operand in rest:
                    value = total_of(operand, -sign if symbol == "-" else sign, tags)
                    total = ARITHMETIC[symbol](total, value)
                return total
            case _:
                return total_of(node.operand, sign, tags)

    total = total_of(expression.root, 1, ())
    if context.explain:
        for term in terms:
            context.step("dice.term", expression=term.expression, dice=_dice_in_words(term, context))
        context.step("dice.total", label=f"{label}: " if label else "", expression=expression, total=total)
    return Throw(total=total, terms=terms, subtotals=list(subtotals.values()))


def _dice_in_words(term: RolledTerm, context: RuleContext) -> str:
    """Tells what the term's dice came to, and which of them do not count."""
    kept = [die.value for die in term.dice if die.kept]
    words = context.text("dice.sum", values=kept, total=term.total) if len(kept) > 1 else str(term.total)
    if left_out := [die.value for die in term.dice if not die.kept]:
        words += context.text("dice.left-out", values=left_out)
    return words


@operation(example={"expression": "2k6 + 3", "atLeast": 10})
def odds(request: OddsRequest, context: RuleContext) -> OddsResult:
    """Gives the exact distribution of a dice expression, without rolling it.

    An expression that would take too long to solve is refused before the work starts.
    """
    expression = _with_advantage(request, context)
    work_units = work_to_solve(expression)
    if work_units > MAX_SOLVING_WORK:
        raise TooCostly("request.too-costly", request, "expression")
    context.budget.spend(work_units, request, "expression")
    weights = distribution(expression.root)
    ways = sum(weights.values())
    first_moment = sum(value * weight for value, weight in weights.items())
    second_moment = sum(value * value * weight for value, weight in weights.items())
    result = OddsResult(
        expression=expression.text,
        label=request.expression.label,
        min=min(weights),
        max=max(weights),
        mean=first_moment / ways,
        standard_deviation=sqrt((second_moment * ways - first_moment**2) / ways**2),
        probability_at_least=None,
        outcomes=[Outcome(value=value, probability=weights[value] / ways) for value in sorted(weights)],
    )
    context.step("dice.odds", expression=result.expression, min=result.min, max=result.max, mean=result.mean)
    if request.at_least is not None:
        enough = sum(weight for value, weight in weights.items() if value >= request.at_least)
        result.probability_at_least = enough / ways
        context.step("dice.at-least", total=request.at_least, percent=100 * enough / ways)
    return result
