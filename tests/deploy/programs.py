"""Running the programs that `make/deploy.mk` installs."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / ".tools"


def program(name):
    places = [str(TOOLS / "kubernetes/bin"), str(TOOLS / "uv/bin"), os.environ["PATH"]]
    found = shutil.which(name, path=os.pathsep.join(places))
    return found or pytest.fail(f"{name} is missing; `make test-deploy` installs it")


def attempt(name, *arguments, **options):
    command = [program(name), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=900, **options)


def run(name, *arguments, **options):
    """What a program that must succeed prints."""
    ended = attempt(name, *arguments, **options)
    assert ended.returncode == 0, f"{name} ended with {ended.returncode}:\n{ended.stdout}{ended.stderr}"
    return ended.stdout
