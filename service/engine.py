"""Resolves one operation, whatever carried it here."""

from dataclasses import dataclass, field
from secrets import token_urlsafe
from time import perf_counter

from resolvers.budget import Budget
from resolvers.dice.cup import Cup
from resolvers.odds import odds_of
from resolvers.play import Play
from schema.envelope import Answer, Language, Request
from schema.refusals import Refusal
from service import odds
from service.catalogues import CATALOGUES
from service.problems import REFUSAL_CODES, Rejection, fault_of, not_found, places
from service.registry import OPERATIONS, Entry
from service.validation import validate

Resolved = tuple[str, str, float, int]
"""An operation, its outcome, the seconds that it took and the dice that it threw."""


@dataclass(slots=True)
class Call:
    """What the resolutions of one HTTP request share."""

    language: Language = Language.EN
    budget: Budget = field(default_factory=Budget)
    resolved: list[Resolved] = field(default_factory=list)
    """Kept for the metrics until it is clear that this attempt is the one that answers."""


def new_seed() -> str:
    return token_urlsafe(12)


def entry_named(name: str) -> Entry:
    if name not in OPERATIONS:
        raise not_found(name, OPERATIONS)
    return OPERATIONS[name]


def resolve(entry: Entry, body: bytes, call: Call, any_case: bool = True) -> Answer:
    """The answer to a request in JSON. Raises a `Rejection` if there is none."""
    started, dice_before, outcome = perf_counter(), call.budget.dice, "INTERNAL_ERROR"
    try:
        request: Request = validate(entry.request, body, any_case)
        try:
            answer = _answer(entry, request, body, call)
        except Rejection as rejection:
            rejection.language = request.lang
            raise
        outcome = "OK"
        return answer
    except Rejection as rejection:
        outcome = rejection.code
        raise
    finally:
        call.resolved.append((entry.id, outcome, perf_counter() - started, dice_before - call.budget.dice))


def _answer(entry: Entry, request: Request, body: bytes, call: Call) -> Answer:
    catalogue = CATALOGUES[request.lang or call.language]
    question = odds.question(entry, request, body, catalogue) if request.odds else None
    try:
        cup = Cup(request, call.budget, new_seed)
        play = Play(cup, call.budget, catalogue, request.explain)
        return Answer(
            result=entry.function(request, play),
            seed=cup.seed,
            rolls=cup.rolls,
            unused_faces=cup.unused_faces(),
            steps=play.steps,
            odds=odds_of(question, call.budget) if question else [],
        )
    except Refusal as refusal:
        raise rejection_for(refusal, request) from None


def rejection_for(refusal: Refusal, request: object) -> Rejection:
    path = places(request).get(id(refusal.record))
    fault = fault_of(refusal, path or ())
    if path is None:
        fault.pointer = ""
    return Rejection(REFUSAL_CODES[type(refusal)], fault)
