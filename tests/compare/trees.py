"""The two sides of a comparison, each with its application in a process of its own."""

import subprocess
import sys
from pathlib import Path

import orjson

ROOT = Path(__file__).parents[2]
UV = ROOT / ".tools/uv/bin/uv"
ADAPTER = Path(__file__).with_name("adapter.py")


class Tree(subprocess.Popen):
    """The application of the source tree in a folder. `python` is the command that runs its interpreter."""

    def __init__(self, folder, python=(sys.executable,)):
        super().__init__([*python, ADAPTER], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.folder = folder

    def send(self, method, path, body=None):
        """Returns the status and the parsed body of the answer."""
        self.stdin.write(f"{method} {path} ".encode() + orjson.dumps(body) + b"\n")
        self.stdin.flush()
        if not (line := self.stdout.readline()):
            raise SystemExit(f"The application in {self.folder} stopped at {method} {path}.")
        status, answer = line.split(b" ", 1)
        return int(status), orjson.loads(answer)

    def post(self, operation, request):
        return self.send("POST", f"/v1/{operation}", request)


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def check_out(commit, folder):
    """Unpacks a commit into a folder, installs it with its locked dependencies, and returns its `bin`."""
    subprocess.run(["tar", "-x"], cwd=folder, input=git("archive", commit), check=True)
    sync = [UV, "sync", "--quiet", "--frozen", "--no-dev", "--python", sys.executable]
    subprocess.run(sync, cwd=folder, check=True)
    return Path(folder, ".venv/bin")


def tree_of(commit, folder):
    """Checks a commit out, and starts its application."""
    return Tree(folder, [check_out(commit, folder) / "python"])
