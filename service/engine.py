"""Resolves one operation, whatever carried it here."""

from dataclasses import dataclass, field
from secrets import token_urlsafe
from time import perf_counter

from resolvers.budget import Budget
from resolvers.dice.cup import Cup
from resolvers.play import Play
from schema.envelope import Answer, Language, Request
from schema.refusals import Refusal
from service import metrics
from service.catalogues import CATALOGUES
from service.problems import REFUSAL_CODES, Rejection, fault_of, places
from service.registry import Entry
from service.validation import validate


@dataclass(slots=True)
class Call:
    """What the resolutions of one HTTP request share."""

    transport: metrics.Transport
    language: Language = Language.EN
    budget: Budget = field(default_factory=Budget)


def new_seed() -> str:
    return token_urlsafe(12)


def resolve(entry: Entry, body: bytes, call: Call) -> Answer:
    """The answer to a request in JSON. Raises a `Rejection` if there is none."""
    started, dice_before, outcome = perf_counter(), call.budget.dice, "INTERNAL_ERROR"
    try:
        answer = _answer(entry, body, call)
        outcome = "OK"
        return answer
    except Rejection as rejection:
        outcome = rejection.code
        raise
    finally:
        dice = dice_before - call.budget.dice
        metrics.resolved(entry.id, call.transport, outcome, perf_counter() - started, dice)


def _answer(entry: Entry, body: bytes, call: Call) -> Answer:
    request: Request = validate(entry.request, body)
    try:
        cup = Cup(request, call.budget, new_seed)
        play = Play(cup, call.budget, CATALOGUES[request.lang or call.language], request.explain)
        result = entry.function(request, play)
    except Refusal as refusal:
        raise _rejection(refusal, request) from None
    return Answer(
        result=result,
        seed=cup.seed,
        rolls=cup.rolls,
        unused_faces=cup.unused_faces(),
        steps=play.steps,
        odds=[],
    )


def _rejection(refusal: Refusal, request: Request) -> Rejection:
    path = places(request).get(id(refusal.record))
    fault = fault_of(refusal, path or ())
    if path is None:
        fault.pointer = ""
    rejection = Rejection(REFUSAL_CODES[type(refusal)], fault)
    rejection.language = request.lang
    return rejection
