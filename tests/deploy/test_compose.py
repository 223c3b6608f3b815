import json

import pytest

from service.runtime.settings import Settings
from tests.deploy.programs import ROOT, run
from tests.server import environment

pytestmark = pytest.mark.tools


def test_compose_accepts_the_file_and_the_server_its_variables():
    shell = environment({"SUDICKA_RATE_LIMIT": "9/hour"})
    printed = run("docker-compose", "-f", ROOT / "deploy/compose.yaml", "config", "--format=json", env=shell)
    service = json.loads(printed)["services"]["sudicka"]
    variables = {name: value for name, value in service["environment"].items() if value is not None}
    assert Settings.load(variables, {}) == Settings(metrics_port=9000, rate_limit="9/hour")
    assert (ROOT / service["build"]["context"] / service["build"]["dockerfile"]).is_file()
