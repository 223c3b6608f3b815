import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from service.core.version import VERSION
from service.runtime.settings import Settings
from tests.deploy.cluster import control_plane
from tests.deploy.programs import ROOT, attempt, run
from tests.server import eventually, running

pytestmark = pytest.mark.tools

CHART = ROOT / "helm"
EVERYTHING = ["--values", Path(__file__).with_name("everything.yaml")]
KEYS = "first-key-of-the-operator\nsecond-key-of-the-operator\n"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with control_plane(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


def render(*values, release="sudicka"):
    return run("helm", "template", release, CHART, *values)


def parts(*values):
    """Each object by its kind and name."""
    found = yaml.safe_load_all(render(*values))
    return {f"{part['kind']}/{part['metadata']['name']}": part for part in found if part}


def variables(pod):
    (container,) = pod["spec"]["containers"]
    return {entry["name"]: entry.get("value", KEYS) for entry in container["env"]}


def admit(cluster, *values, release="sudicka"):
    """Helm itself only warns of a Pod Security violation, and lets some invalid objects by."""
    manifests = render("--namespace", cluster.restricted_namespace(), *values, release=release)
    flags = ["--dry-run=server", "--warnings-as-errors", "--validate=strict"]
    return cluster.kubectl("create", *flags, "-f", "-", input=manifests, runner=attempt)


@pytest.mark.parametrize(
    ("release", "values"), [("sudicka", []), ("long" * 13, EVERYTHING)], ids=["defaults", "everything"]
)
def test_the_chart_is_valid_and_meets_the_restricted_standard(cluster, release, values):
    run("helm", "lint", "--strict", CHART, *values)
    admitted = admit(cluster, *values, release=release)
    assert admitted.returncode == 0, admitted.stderr


def test_that_check_notices_a_privilege_and_a_misspelt_field(cluster):
    refused = admit(cluster, "--set", "podSecurityContext.runAsNonRoot=false,affinity.nodeAfinity.x=1")
    assert refused.returncode != 0
    assert "violates PodSecurity" in refused.stderr
    assert "unknown field" in refused.stderr


def test_it_installs_upgrades_and_rolls_back(cluster):
    namespace = cluster.restricted_namespace()

    def images():
        pods = cluster.get(namespace, "pods")["items"]
        return [pod["spec"]["containers"][0]["image"] for pod in pods]

    def kinds():
        listed = "deploy,svc,pdb,hpa,ingress,httproutes,netpol,servicemonitors,prometheusrules"
        return {found["kind"] for found in cluster.get(namespace, listed)["items"]}

    cluster.helm("install", "rules", CHART, "-n", namespace)
    eventually(lambda: images() == [f"sudicka:{VERSION}"] * 2)
    eventually(lambda: cluster.get(namespace, "pdb", "rules-sudicka")["status"]["expectedPods"] == 2)
    assert kinds() == {"Deployment", "Service", "PodDisruptionBudget"}

    cluster.helm("upgrade", "rules", CHART, "-n", namespace, *EVERYTHING)
    eventually(lambda: "registry.example.com/sudicka:next" in images())
    assert f"sudicka:{VERSION}" in images(), "an old pod stays until a new one is ready"
    assert len(kinds()) == 9

    cluster.helm("rollback", "rules", "1", "-n", namespace)
    assert kinds() == {"Deployment", "Service", "PodDisruptionBudget"}
    cluster.helm("uninstall", "rules", "-n", namespace)
    assert kinds() == set()


@pytest.mark.parametrize(
    ("value", "named"),
    [
        ("replicaCount=3", "replicaCount"),
        ("settings.workers=0", "workers"),
        ("settings.rateLimit=lots", "rateLimit"),
        ("settings.corsOrigins={https://table.example.com/}", "corsOrigins"),
        ("ingress.enabled=true", "host"),
        ("httpRoute.enabled=true", "parentRefs"),
    ],
)
def test_the_schema_refuses_a_bad_value(value, named):
    refused = attempt("helm", "template", CHART, "--set", value)
    assert refused.returncode != 0
    assert "schema" in refused.stderr
    assert named in refused.stderr


def test_the_defaults_are_read_only_and_the_services_own_but_for_ports_and_the_drain():
    pod = parts()["Deployment/sudicka"]["spec"]["template"]
    assert pod["spec"]["containers"][0]["securityContext"]["readOnlyRootFilesystem"]
    assert Settings.load(variables(pod), {}) == Settings(host="::", metrics_port=9000, drain=10)


def test_every_setting_reaches_the_server_and_the_pod_gets_time_to_drain():
    pod = parts(*EVERYTHING)["Deployment/sudicka"]["spec"]["template"]
    settings = Settings.load(variables(pod), {})
    assert [name for name, value in settings if value == getattr(Settings(), name)] == ["port"]
    assert pod["spec"]["terminationGracePeriodSeconds"] > settings.drain + settings.shutdown_timeout


def test_selectors_find_the_server_and_only_its_own_service_has_the_metrics():
    found = parts(*EVERYTHING)
    api, metrics = found["Service/sudicka"], found["Service/sudicka-metrics"]
    pods = [found["Deployment/sudicka"]["spec"]["template"], found["Pod/sudicka-test"]]

    def selected(selector, objects):
        return [selector.items() <= candidate["metadata"]["labels"].items() for candidate in objects]

    policy = found["NetworkPolicy/sudicka"]["spec"]
    for selector in (
        api["spec"]["selector"],
        metrics["spec"]["selector"],
        policy["podSelector"]["matchLabels"],
    ):
        assert selected(selector, pods) == [True, False]
    assert selected(policy["ingress"][0]["from"][-1]["podSelector"]["matchLabels"], pods) == [True, True]
    monitored = found["ServiceMonitor/sudicka"]["spec"]["selector"]["matchLabels"]
    assert selected(monitored, [api, metrics]) == [False, True]
    assert [port["targetPort"] for port in api["spec"]["ports"]] == ["http"]


def test_the_alerts_watch_this_release_alone(tmp_path):
    rules = parts(*EVERYTHING, "--namespace", "games")["PrometheusRule/sudicka"]["spec"]
    (tmp_path / "rules.yaml").write_text(yaml.safe_dump(rules))
    run("promtool", "check", "rules", tmp_path / "rules.yaml")
    for rule in rules["groups"][0]["rules"]:
        selectors = re.findall(r"\b(?:up|sudicka_\w+)(\{.*?\})?", rule["expr"])
        assert {
            selector.startswith('{job="sudicka-metrics", namespace="games"') for selector in selectors
        } == {True}


def test_the_helm_test_passes_with_a_key_and_fails_without():
    script = parts(*EVERYTHING)["Pod/sudicka-test"]["spec"]["containers"][0]["command"][1:]
    with running(env={"SUDICKA_API_KEYS": KEYS}) as server:
        ends = [
            subprocess.run([sys.executable, *script], env={"URL": server.url, **keys}, capture_output=True)
            for keys in ({"SUDICKA_API_KEYS": KEYS}, {})
        ]
    assert [ended.returncode for ended in ends] == [0, 1]
