"""What a new user does first. Every Python and set of dependencies in CI runs this."""

import os
import subprocess

import pytest

from service.core.registry import OPERATIONS
from tests.client import api, full_query
from tests.deploy.programs import ROOT
from tests.server import http, running


def test_the_server_starts_and_serves_an_attack_over_rest_and_graphql():
    attack = {**OPERATIONS["jad/attack"].example, "seed": "drak"}
    expected = api.answer("jad/attack", attack)
    with running() as server:
        assert http.post(f"{server.url}/v1/jad/attack", json=attack).json() == expected
        query = {"query": full_query("jad/attack"), "variables": {"input": attack}}
        assert http.post(f"{server.url}/graphql", json=query).json() == {
            "data": {"jad": {"attack": expected}}
        }


@pytest.mark.parametrize("target", ["run", "test"])
def test_make_gives_uv_the_chosen_python(target):
    command = ["make", "--dry-run", target, "PYTHON=python3.12"]
    printed = subprocess.check_output(command, cwd=ROOT, env={"PATH": os.environ["PATH"]}, text=True)
    assert "uv run --frozen --python python3.12 " in printed
