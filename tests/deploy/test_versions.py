import re
import tomllib

import yaml

from tests.deploy.programs import ROOT


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_chart_has_the_version_of_the_code():
    chart = yaml.safe_load(text("helm/Chart.yaml"))
    assert (
        chart["version"] == chart["appVersion"] == tomllib.loads(text("pyproject.toml"))["project"]["version"]
    )


def test_the_image_is_built_with_the_makefiles_uv():
    (in_image,), (in_makefile,) = (
        re.findall(r"uv==\S+", text(name)) for name in ("deploy/Dockerfile", "Makefile")
    )
    assert in_image == in_makefile


def test_the_lock_names_only_public_addresses():
    assert set(re.findall(r"\w+://([^/]*)", text("uv.lock"))) == {"pypi.org", "files.pythonhosted.org"}
