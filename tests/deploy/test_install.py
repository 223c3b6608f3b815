"""Installed outside the checkout, with the newest dependencies that are allowed, the command serves."""

import shutil
import sys

import pytest

from tests.deploy.installed import assert_serves_like_the_checkout
from tests.deploy.programs import ROOT, run
from tests.server import running

pytestmark = pytest.mark.tools


def wheel(folder):
    """By way of the source distribution, which must be whole too."""
    run("uv", "build", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the working tree, so that what is not yet committed is tested too."""
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    run("git", *author, "commit", "--no-verify", "-m", "Snapshot", cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_does_the_main_job(source, tmp_path):
    home = tmp_path / "environment"
    run("uv", "venv", "--python", sys.executable, home, cwd=tmp_path)
    run("uv", "pip", "install", "--python", home, source(tmp_path / "source"), cwd=tmp_path)
    with running(command=home / "bin/sudicka", cwd=tmp_path, env={"PYTHONPATH": ""}) as server:
        assert_serves_like_the_checkout(server.url)
