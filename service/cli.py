"""The `sudicka` command. Each subcommand imports what it needs, so that none waits for another's."""

import argparse
import sys
from collections.abc import Sequence

from service import VERSION


def _serve(arguments: argparse.Namespace) -> int:
    from pydantic import ValidationError

    from service.server import serve
    from service.settings import Settings

    flags = {name: getattr(arguments, name) for name in ("host", "port", "workers")}
    try:
        settings = Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        for fault in error.errors():
            print(f"sudicka: SUDICKA_{str(fault['loc'][0]).upper()}: {fault['msg']}", file=sys.stderr)
        return 2
    serve(settings)
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="sudicka", description="Resolves the rules of Czech tabletop games."
    )
    parser.add_argument("--version", action="version", version=f"sudicka {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="command")

    serve = commands.add_parser("serve", help="start the server")
    serve.add_argument("--host", help="the address to listen on (127.0.0.1)")
    serve.add_argument("--port", help="the port to listen on (8000)")
    serve.add_argument("--workers", help="how many processes answer requests (1)")
    serve.set_defaults(run=_serve)

    arguments = parser.parse_args(argv)
    return int(arguments.run(arguments))
