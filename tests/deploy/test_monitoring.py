"""The metrics, the alerts and the dashboard, against a Prometheus that scrapes a real server."""

import json
import re
import subprocess

import pytest
import yaml

from tests.deploy.programs import ROOT, program, run
from tests.server import eventually, free_port, http, running, started, wait_for

pytestmark = pytest.mark.tools

ALERTS = ROOT / "deploy/prometheus/alerts.yaml"
DASHBOARD = json.loads((ROOT / "deploy/grafana/dashboard.json").read_text(encoding="utf-8"))
PANEL_QUERIES = [
    pytest.param(target["expr"], id=f"{panel['title']} {target['refId']}")
    for panel in DASHBOARD["panels"]
    for target in panel["targets"]
]


def play(url):
    http.post(f"{url}/v1/dice/roll", json={"expression": "3k6"})
    http.post(f"{url}/v1/dice/roll", json={"expression": "k"})
    http.post(f"{url}/graphql", json={"query": '{ dice { roll(input: {expression: "k6"}) { seed } } }'})


def values(prometheus, query):
    reply = http.get(f"{prometheus}/api/v1/query", params={"query": query}).json()
    assert reply["status"] == "success", reply
    return [float(sample["value"][1]) for sample in reply["data"]["result"]]


@pytest.fixture(scope="module")
def metrics_port():
    return free_port()


@pytest.fixture(scope="module")
def prometheus(tmp_path_factory, metrics_port):
    folder, address = tmp_path_factory.mktemp("prometheus"), f"127.0.0.1:{free_port()}"
    scrape = {"job_name": "sudicka", "static_configs": [{"targets": [f"127.0.0.1:{metrics_port}"]}]}
    config = {"global": {"scrape_interval": "1s"}, "scrape_configs": [scrape]}
    (folder / "prometheus.yaml").write_text(yaml.safe_dump(config))
    flags = ["--config.file=prometheus.yaml", "--storage.tsdb.path=data", f"--web.listen-address={address}"]
    url = f"http://{address}"
    with (
        started(program("prometheus"), *flags, cwd=folder, stderr=subprocess.DEVNULL) as process,
        running("--workers", 2, "--metrics-port", metrics_port) as server,
    ):
        wait_for(f"{url}/-/ready", process)
        for rounds in (1, 2):
            play(server.url)
            eventually(lambda dice=4 * rounds: values(url, "sudicka_dice_rolled_total") == [dice])
        yield url


def test_promtool_finds_no_fault_in_the_metrics(prometheus, metrics_port):
    run("promtool", "check", "metrics", input=http.get(f"http://127.0.0.1:{metrics_port}/metrics").text)


def test_each_alert_fires_when_it_should_and_only_then():
    tests = ALERTS.with_name("alerts.test.yaml")
    run("promtool", "check", "rules", ALERTS)
    run("promtool", "test", "rules", tests)
    assert set(re.findall(r"alert: (\w+)", ALERTS.read_text())) == set(
        re.findall(r'alertname="(\w+)"', tests.read_text())
    )


def test_the_alerts_select_series_that_a_server_really_has(prometheus):
    selectors = set(re.findall(r'\w+\{job="sudicka".*?\}', ALERTS.read_text()))
    assert selectors
    for selector in selectors:
        # A healthy server has no faults to show, so an outcome that it has stands in.
        assert values(prometheus, selector.replace('outcome="INTERNAL_ERROR"', 'outcome="OK"')), selector


@pytest.mark.parametrize("query", PANEL_QUERIES)
def test_a_panels_query_gives_numbers(prometheus, query):
    found = values(prometheus, query.replace("$job", "sudicka").replace("$__rate_interval", "5m"))
    assert found
    assert all(value >= 0 for value in found)


def test_the_dashboard_finds_its_job(prometheus):
    (query,) = [
        variable["query"] for variable in DASHBOARD["templating"]["list"] if variable["name"] == "job"
    ]
    series, label = re.fullmatch(r"label_values\((\w+), (\w+)\)", query).groups()
    reply = http.get(f"{prometheus}/api/v1/label/{label}/values", params={"match[]": series})
    assert reply.json()["data"] == ["sudicka"]
