"""`sudicka roll` and `sudicka resolve`: the same rules, without a server."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import orjson


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    roll = commands.add_parser("roll", help="roll a dice expression")
    roll.add_argument(
        "expression",
        nargs="+",
        help='such as "2k6+3" or "k20+5 adv stealth"; quote a #, and write -- before a leading minus',
    )
    roll.add_argument("--seed", help="decides the dice")
    roll.add_argument("--repeat", type=int, help="roll this many times")
    roll.add_argument("--json", action="store_true", help="print the whole answer as JSON")
    roll.set_defaults(run=_roll)

    resolve = commands.add_parser("resolve", help="resolve a request, and print the answer as JSON")
    resolve.add_argument("operation", help="such as jad/check, or batch")
    resolve.add_argument("file", nargs="?", default="-", help="the request in JSON (standard input)")
    resolve.set_defaults(run=_resolve)

    for command in (roll, resolve):
        command.add_argument("--lang", type=_language, default="EN", help="of the texts: CS or EN")


def _language(text: str) -> str:
    """Reads `--lang` as a request's `lang` is read."""
    from schema.engine.envelope import Language
    from service.core.validation.term_names import terms_named

    if not (meanings := terms_named(Language, text)):
        raise argparse.ArgumentTypeError(f"{text!r} is neither CS nor EN")
    return meanings[0]


def _roll(arguments: argparse.Namespace) -> int:
    request = {
        "expression": " ".join(arguments.expression),
        "seed": arguments.seed,
        "repeat": arguments.repeat,
    }
    answer = _answer("dice/roll", json.dumps(request).encode(), arguments.lang)
    if answer is None:
        return 1
    if arguments.json:
        _print_json(answer)
    else:
        print(*(step["text"] for step in answer["steps"]), sep="\n")
        if answer["seed"] and not arguments.seed:
            print(f"seed: {answer['seed']}")
    return 0


def _resolve(arguments: argparse.Namespace) -> int:
    try:
        body = sys.stdin.buffer.read() if arguments.file == "-" else Path(arguments.file).read_bytes()
    except OSError as error:
        print(f"sudicka: {error}", file=sys.stderr)
        return 2
    answer = _answer(arguments.operation, body, arguments.lang)
    if answer is None:
        return 1
    _print_json(answer)
    return 0


def _answer(operation: str, body: bytes, lang: str) -> Any:
    """None once the faults have been printed."""
    # Imported here, so that `--help` and `serve` do not wait for the games to load.
    from schema.engine.envelope import Language
    from service.core.encoding import decode, encode
    from service.core.errors import RequestError
    from service.core.execution import RequestContext, operation_named, resolve
    from service.core.limits import check_body_size

    context = RequestContext(Language(lang))
    try:
        check_body_size(len(body))
        if operation == "batch":
            from service.core.batch import resolve_batch  # loads every game

            return decode(encode(resolve_batch(body, context)))
        return decode(encode(resolve(operation_named(operation), body, context)))
    except RequestError as failure:
        for error in failure.problem(context.language).errors:
            print(": ".join(filter(None, ["sudicka", error.pointer, error.detail])), file=sys.stderr)
        return None


def _print_json(answer: object) -> None:
    sys.stdout.buffer.write(orjson.dumps(answer, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))
