"""A Kubernetes control plane on loopback. It has no nodes, so pods are admitted but never run."""

import json
import secrets
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import yaml

from tests.deploy.programs import attempt, program, run
from tests.server import eventually, free_port, started

# The real definitions belong to other projects. These accept any `spec`.
_STAND_INS = [
    ("gateway.networking.k8s.io", "HTTPRoute"),
    ("monitoring.coreos.com", "ServiceMonitor"),
    ("monitoring.coreos.com", "PrometheusRule"),
]


@dataclass
class Cluster:
    folder: Path

    @property
    def flags(self):
        return ["--kubeconfig", self.folder / "kubeconfig"]

    def kubectl(self, *arguments, runner=run, **options):
        return runner("kubectl", *self.flags, "--cache-dir", self.folder / "cache", *arguments, **options)

    def helm(self, *arguments):
        return run("helm", *self.flags, *arguments)

    def get(self, namespace, *arguments):
        return json.loads(self.kubectl("get", "-n", namespace, "-o", "json", *arguments))

    def restricted_namespace(self):
        name = f"test-{secrets.token_hex(4)}"
        labels = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")}
        namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}}
        self.kubectl("create", "-f", "-", input=json.dumps(namespace))
        eventually(lambda: self.get(name, "serviceaccounts")["items"])
        return name


def _definition(group, kind):
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {
            "name": f"{kind.lower()}s.{group}",
            "annotations": {"api-approved.kubernetes.io": "unapproved, a stand-in"},
        },
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": f"{kind.lower()}s"},
            "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
        },
    }


def _write_credentials(folder, server):
    token = secrets.token_hex(16)
    run("openssl", "genrsa", "-out", folder / "accounts.key", 2048)
    (folder / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "test",
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "admin"}}],
        "clusters": [
            {"name": "test", "cluster": {"server": server, "certificate-authority": "apiserver.crt"}}
        ],
        "users": [{"name": "admin", "user": {"token": token}}],
    }
    (folder / "kubeconfig").touch(0o600)
    (folder / "kubeconfig").write_text(yaml.safe_dump(config))


@contextmanager
def control_plane(folder):
    cluster, port = Cluster(folder), free_port()
    etcd, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    _write_credentials(folder, f"https://127.0.0.1:{port}")
    with ExitStack() as stack:

        def start(name, **flags):
            log = stack.enter_context((folder / f"{name}.log").open("w"))
            spelled = [f"--{flag.replace('_', '-')}={value}" for flag, value in flags.items()]
            process = stack.enter_context(
                started(program(name), *spelled, cwd=folder, stdout=log, stderr=log)
            )
            stack.callback(process.kill)  # nothing here is worth a graceful stop

        start("etcd", listen_client_urls=etcd, advertise_client_urls=etcd, listen_peer_urls=peers)
        start(
            "kube-apiserver",
            etcd_servers=etcd,
            bind_address="127.0.0.1",
            advertise_address="127.0.0.1",
            secure_port=port,
            endpoint_reconciler_type="none",
            cert_dir=folder,
            token_auth_file="tokens.csv",
            authorization_mode="RBAC",
            service_account_key_file="accounts.key",
            service_account_signing_key_file="accounts.key",
            service_account_issuer=f"https://127.0.0.1:{port}",
            service_cluster_ip_range="10.96.0.0/24",
        )
        eventually(lambda: cluster.kubectl("get", "--raw", "/readyz", runner=attempt).returncode == 0)
        start(
            "kube-controller-manager",
            kubeconfig="kubeconfig",
            controllers="deployment,replicaset,serviceaccount,disruption",
            leader_elect="false",
            secure_port=0,
        )
        definitions = yaml.safe_dump_all(_definition(*stand_in) for stand_in in _STAND_INS)
        cluster.kubectl("create", "-f", "-", input=definitions)
        cluster.kubectl("wait", "--for=condition=Established", "customresourcedefinitions", "--all")
        yield cluster
