import re
import signal
from ipaddress import ip_network
from pathlib import Path

import pytest

from service.cli import main
from service.runtime.settings import CannotStart, Settings, variable

KEY = "a-key-long-enough-to-pass"


@pytest.fixture(autouse=True)
def signals_left_alone(monkeypatch):
    """`serve` would make pytest itself end with status 0 on a signal."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)


def faults(**environment):
    with pytest.raises(CannotStart) as raised:
        Settings.load(environment, {})
    return raised.value.args


def test_the_default_is_one_worker_on_loopback():
    settings = Settings.load({"PORT": "1"}, {})
    assert (settings.host, settings.port, settings.workers) == ("127.0.0.1", 8000, 1)


def test_a_flag_wins_over_a_variable():
    settings = Settings.load({"SUDICKA_PORT": "nonsense", "SUDICKA_WORKERS": "3"}, {"port": "81"})
    assert (settings.port, settings.workers) == (81, 3)


def test_lists_take_commas_spaces_and_the_newlines_of_a_secret():
    environment = {
        "SUDICKA_API_KEYS": f"{KEY}\r\n{KEY}2\n",
        "SUDICKA_TRUSTED_PROXIES": "10.0.0.0/8, ::1",
        "SUDICKA_CORS_ORIGINS": "https://Table.example capacitor://localhost",
    }
    settings = Settings.load(environment, {})
    assert [key.get_secret_value() for key in settings.api_keys] == [KEY, f"{KEY}2"]
    assert settings.trusted_proxies == (ip_network("10.0.0.0/8"), ip_network("::1"))
    assert settings.cors_origins == ("https://table.example", "capacitor://localhost")
    assert KEY not in repr(settings)


def test_an_empty_variable_is_unset_but_an_empty_list_is_empty():
    settings = Settings.load({"SUDICKA_PORT": "", "SUDICKA_RATE_LIMIT": "", "SUDICKA_CORS_ORIGINS": ""}, {})
    assert settings == Settings(cors_origins=())


def test_the_service_links_of_kubernetes_are_not_settings():
    links = {
        "SUDICKA_PORT": "tcp://10.96.0.7:80",
        "SUDICKA_PORT_80_TCP": "tcp://10.96.0.7:80",
        "SUDICKA_PORT_80_TCP_PORT": "80",
        "SUDICKA_SERVICE_HOST": "10.96.0.7",
        "SUDICKA_SERVICE_PORT": "80",
        "SUDICKA_SERVICE_PORT_HTTP": "80",
        "SUDICKA_METRICS_PORT": "tcp://10.96.0.8:9000",
        "SUDICKA_METRICS_SERVICE_HOST": "10.96.0.8",
    }
    assert Settings.load(links, {}) == Settings()


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("SUDICKA_PORT", "eighty", "valid integer"),
        ("SUDICKA_PORT", "65536", "65535"),
        ("SUDICKA_WORKERS", "0", "greater than or equal to 1"),
        ("SUDICKA_METRICS_PORT", "8000", "differ"),
        ("SUDICKA_API_KEYS", "", "holds no key"),
        ("SUDICKA_API_KEYS", " ,\n", "holds no key"),
        ("SUDICKA_API_KEYS", f"{KEY},short", "item 2: A key should be 16 to 256"),
        ("SUDICKA_RATE_LIMIT", "0/minute", "600/minute"),
        ("SUDICKA_RATE_LIMIT", "100", "600/minute"),
        ("SUDICKA_TRUSTED_PROXIES", "*", "10.0.0.0/8"),
        ("SUDICKA_CORS_ORIGINS", "https://table.example/", "no path or last slash"),
        ("SUDICKA_ACCESS_LOG", "perhaps", "boolean"),
        ("SUDICKA_BODY_TIMEOUT", "nan", "Input should be"),
        ("SUDICKA_API_KEY", KEY, "The nearest is SUDICKA_API_KEYS"),
        ("SUDICKA_workers", "2", "The nearest is SUDICKA_WORKERS"),
    ],
)
def test_a_bad_variable_is_named_with_what_would_do(name, value, advice):
    (fault,) = faults(**{name: value})
    assert fault.startswith(name)
    assert advice in fault


@pytest.mark.parametrize("name", ["SUDICKA_DATABASE_URL", "SUDICKA_DEBUG", "SUDICKA_"])
def test_an_unknown_variable_gets_no_hint_when_nothing_is_near(name):
    with pytest.raises(CannotStart) as stop:
        Settings.load({name: "1"}, {})
    assert stop.value.args == (f"{name}: There is no such setting.",)


def test_all_faults_come_at_once_and_none_shows_a_value():
    names = [*map(variable, Settings.model_fields.keys() - {"host"}), "SUDICKA_KEYS"]
    found = faults(**dict.fromkeys(names, f"{KEY}é"))
    assert len(found) == len(names)
    assert KEY not in "".join(found)


def test_the_command_stops_on_a_bad_flag(capsys):
    assert main(["serve", "--workers", "many"]) == 2
    assert capsys.readouterr().err.startswith("sudicka: --workers: Input should be a valid integer")


def test_keys_given_as_a_flag_are_refused_and_not_echoed(capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--api-key", KEY])
    message = capsys.readouterr().err
    assert "SUDICKA_API_KEYS" in message
    assert KEY not in message


def test_the_docs_list_every_setting():
    page = (Path(__file__).parents[3] / "docs/deployment.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `(SUDICKA_\w+)`", page, re.MULTILINE) == [*map(variable, Settings.model_fields)]
