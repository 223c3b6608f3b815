"""The `sudicka` command. Each subcommand imports what it needs, so that none waits for another's."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from typing import NoReturn, cast

from service import commands
from service.core.version import VERSION


def _serve(arguments: argparse.Namespace) -> int:
    from service.runtime.settings import CannotStart, Settings

    flags = {name: value for name, value in vars(arguments).items() if name in Settings.model_fields}
    try:
        settings = Settings.load(os.environ, flags)
        gc.disable()  # importing leaves little to collect; `serve` turns it on again
        from service.server.main import serve

        return serve(settings)
    except CannotStart as error:
        for line in error.args:
            print(f"sudicka: {line}", file=sys.stderr)
        return 2


def _refuse_keys(keys: str) -> NoReturn:
    """Without such a flag, argparse would print the keys as an unknown argument."""
    raise argparse.ArgumentTypeError("set SUDICKA_API_KEYS instead, since other users can read a flag")


def _add_settings(serve: argparse.ArgumentParser) -> None:
    from service.runtime.settings import Settings, flag

    for name, field in Settings.model_fields.items():
        if name == "api_keys":
            serve.add_argument(flag(name), type=_refuse_keys, help=argparse.SUPPRESS)
        elif field.annotation is bool:
            serve.add_argument(flag(name), action=argparse.BooleanOptionalAction, help=field.description)
        else:
            default = ",".join(field.default) if isinstance(field.default, tuple) else field.default
            shown = "none" if default in (None, "") else default
            serve.add_argument(flag(name), metavar="VALUE", help=f"{field.description} (default: {shown})")


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command, and returns its exit status."""
    # A Windows code page may lack a Czech letter or a minus sign. Standard error escapes those already.
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    argv = sys.argv[1:] if argv is None else argv
    serving = "serve" in argv[:1]
    if serving:
        # Before the slow imports, since a container's first process ignores a signal that has no handler.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: os._exit(0))
    parser = argparse.ArgumentParser(
        prog="sudicka", description="Resolves the rules of Czech tabletop games."
    )
    parser.add_argument("--version", action="version", version=f"sudicka {VERSION}")
    subcommands = parser.add_subparsers(required=True, metavar="command")

    serve = subcommands.add_parser(
        "serve",
        help="start the server",
        epilog="Each flag wins over a variable such as SUDICKA_RATE_LIMIT. Keys come only from "
        "SUDICKA_API_KEYS. Lists are separated by commas.",
        argument_default=argparse.SUPPRESS,
    )
    if serving:
        _add_settings(serve)
    serve.set_defaults(run=_serve)
    commands.add_to(subcommands)

    arguments = parser.parse_args(argv)
    return int(arguments.run(arguments))
