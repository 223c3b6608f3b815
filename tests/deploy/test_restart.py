"""Replicas behind haproxy, with its retries off, are restarted in turn under load."""

import csv
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from service.core.registry import OPERATIONS
from tests.client import api
from tests.deploy.programs import program
from tests.server import eventually, free_port, http, running, started, wait_for

pytestmark = pytest.mark.tools

OPERATION = "jad/damage"
REQUEST = {**OPERATIONS[OPERATION].example, "seed": "drak"}
CLIENTS, MAX_REQUESTS, MAX_SECONDS = 6, 50_000, 240
HAPROXY = """
defaults
  mode http
  retries 0
  timeout connect 10s
  timeout client 30s
  timeout server 30s
  timeout check 10s
listen sudicka
  bind 127.0.0.1:{port}
  stats uri /stats
  balance roundrobin
  option httpchk GET /readyz
  default-server check inter 500ms fall 2 rise 1
"""


@contextmanager
def balancer(ports, folder):
    port = free_port()
    servers = [f"  server {replica} 127.0.0.1:{replica}\n" for replica in ports]
    (folder / "haproxy.cfg").write_text(HAPROXY.format(port=port) + "".join(servers))
    with started(program("haproxy"), "-db", "-q", "-f", folder / "haproxy.cfg") as process:
        wait_for(f"http://127.0.0.1:{port}/readyz", process)
        yield f"http://127.0.0.1:{port}"


def answered_by(url, port):
    rows = csv.DictReader(http.get(f"{url}/stats;csv").text.splitlines())
    return next(int(row["hrsp_2xx"]) for row in rows if row["svname"] == str(port))


def load(url, done):
    answers, deadline = Counter(), time.monotonic() + MAX_SECONDS
    with httpx.Client(trust_env=False, timeout=30) as client:
        while not done.wait(0.02):
            assert answers.total() < MAX_REQUESTS
            assert time.monotonic() < deadline
            try:
                response = client.post(f"{url}/v1/{OPERATION}", json=REQUEST)
                answers[response.status_code, response.content] += 1
            except httpx.TransportError as error:
                answers[None, type(error).__name__] += 1
    return answers


def restart_in_turn(workers, drain, folder):
    """The answers that clients got meanwhile. `workers` has a number for each replica."""
    with ExitStack() as stack:

        def replica(count, port=None):
            return stack.enter_context(running("--workers", count, "--drain", drain, port=port))

        def takes_traffic(port):
            before = answered_by(url, port)
            eventually(lambda: answered_by(url, port) > before + 50)

        replicas = [replica(count) for count in workers]
        url = stack.enter_context(balancer([server.port for server in replicas], folder))
        done = threading.Event()
        with ThreadPoolExecutor(CLIENTS) as pool:
            loads = [pool.submit(load, url, done) for _ in range(CLIENTS)]
            try:
                for count, old in zip(workers, list(replicas), strict=True):
                    takes_traffic(old.port)
                    old.process.terminate()
                    assert old.process.wait(60) == 0
                    replicas.append(replica(count, old.port))
                    takes_traffic(old.port)
            finally:
                done.set()
        for server in replicas:  # together, rather than one drain after another
            server.process.terminate()
        return sum((finished.result() for finished in loads), Counter())


def test_no_request_fails_and_every_answer_is_the_same(tmp_path):
    answers = restart_in_turn([1, 2, 1], drain=3, folder=tmp_path)
    assert list(answers) == [(200, api.rest(OPERATION, REQUEST).body)]


def test_without_the_drain_the_same_load_sees_failures(tmp_path):
    assert {status for status, _ in restart_in_turn([1], drain=0, folder=tmp_path)} > {200}
