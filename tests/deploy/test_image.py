"""Builds and runs the image with buildah, on a Debian base made here: no engine or registry is needed."""

import json
import os
import shutil
from pathlib import Path

import psutil
import pytest

from tests.deploy.installed import assert_serves_like_the_checkout
from tests.deploy.programs import ROOT, TOOLS, program, run
from tests.server import free_port, started, wait_for

pytestmark = pytest.mark.tools

AUTHORITIES = os.environ.get("SSL_CERT_FILE", "/etc/ssl/certs/ca-certificates.crt")


def base_system():
    archive = TOOLS / "image-base.tar"
    if not archive.exists():
        partial = archive.with_name("image-base.partial.tar")
        packages = "--include=python3,python3-venv,ca-certificates"
        run("mmdebstrap", "--mode=root", "--variant=minbase", packages, "bookworm", partial)
        partial.rename(archive)
    return archive


@pytest.fixture
def storage(tmp_path, monkeypatch):
    monkeypatch.setenv("BUILDAH_ISOLATION", "chroot")
    yield ["--storage-driver=vfs", f"--root={tmp_path}/storage", f"--runroot={tmp_path}/run"]
    shutil.rmtree(tmp_path / "storage")


def build(storage):
    base = run("buildah", *storage, "from", "scratch").strip()
    run("buildah", *storage, "add", base, base_system(), "/")
    run("buildah", *storage, "config", "--env", "PATH=/usr/local/bin:/usr/bin:/bin", base)
    run("buildah", *storage, "commit", "--rm", base, "localhost/base")
    flags = ["--pull-never", "--build-arg=BASE=localhost/base", f"--secret=id=ca,src={AUTHORITIES}"]
    run("buildah", *storage, "bud", *flags, "-f", ROOT / "deploy/Dockerfile", "-t", "localhost/sudicka", ROOT)
    return run("buildah", *storage, "from", "--pull-never", "localhost/sudicka").strip()


def test_the_image_serves_without_root_or_writing_and_stops_cleanly(storage):
    container, port = build(storage), free_port()
    config = json.loads(run("buildah", *storage, "inspect", container))["OCIv1"]["config"]
    assert "SUDICKA_HOST=0.0.0.0" in config["Env"]
    root = Path(run("buildah", *storage, "mount", container).strip())
    installed = {path.name for path in root.glob("opt/sudicka/lib/*/site-packages/*")}
    assert {"uvloop", "httptools"} <= installed
    assert not {"pytest", "uv", "tests"} & installed

    # Isolation by chroot shares this machine's network, so the server keeps to loopback.
    command = [*config["Entrypoint"], *config["Cmd"], "--host=127.0.0.1", f"--port={port}", "--workers=2"]
    with started(program("buildah"), *storage, "run", container, "--", *command) as runner:
        wait_for(f"http://127.0.0.1:{port}/readyz", runner)
        descendants = psutil.Process(runner.pid).children(recursive=True)
        server = next(process for process in descendants if process.name() == "sudicka")
        try:
            assert server.uids().real == 10001
            assert_serves_like_the_checkout(f"http://127.0.0.1:{port}")
        finally:
            server.terminate()
        assert runner.wait(60) == 0
    assert [path for path in root.rglob("*") if path.lstat().st_uid == 10001] == []
