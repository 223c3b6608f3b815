import json
import subprocess
from pathlib import Path

import pytest

from tests.server import running


@pytest.mark.tools
def test_the_graphql_over_http_audit_passes_without_a_remark():
    script = Path(__file__).with_name("audit") / "audit.js"
    with running() as server:
        audit = subprocess.run(["node", script, f"{server.url}/graphql"], capture_output=True, check=True)
    results = json.loads(audit.stdout)
    assert len(results) >= 60
    assert [result for result in results if result["status"] != "ok"] == []
