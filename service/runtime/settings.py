"""Settings, from `SUDICKA_*` variables and the command's flags."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)

PREFIX = "SUDICKA_"
_NEAR = 0.65

# Kubernetes sets such variables in every pod for a Service named `sudicka` or `sudicka-something`.
_SERVICE_LINK = re.compile(
    r"\w*_(SERVICE_(HOST|PORT\w*)=|PORT_\d+_(TCP|UDP|SCTP)\w*=|PORT=(tcp|udp|sctp)://)"
)


class CannotStart(Exception):
    """Each argument is a line for the operator. None shows a variable's value, which might be a key."""


def _items(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _key(key: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[!-~]{16,256}", key.get_secret_value()):
        raise ValueError("A key should be 16 to 256 ASCII characters, as from `openssl rand -hex 24`")
    return key


def _origin(origin: str) -> str:
    if not re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:\d+)?", origin.lower()):
        raise ValueError("An origin should be * or look like https://example.com, with no path or last slash")
    return origin.lower()


def _network(network: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(network)
    except ValueError:
        raise ValueError("A proxy should be an address or a network, such as 10.0.0.0/8") from None


def _rate(rate: str) -> str:
    if not re.fullmatch(r"[1-9]\d{0,8}/(second|minute|hour|day)", rate):
        raise ValueError("A rate should look like 600/minute, by the second, minute, hour or day")
    return rate


_Listed = BeforeValidator(_items)


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    host: str = Field(default="127.0.0.1", min_length=1, description="the address to listen on")
    port: int = Field(default=8000, ge=0, le=65535, description="the port to listen on")
    workers: int = Field(default=1, ge=1, le=64, description="how many processes answer requests")
    metrics_port: int | None = Field(default=None, ge=1, le=65535, description="a port for /metrics alone")
    api_keys: Annotated[tuple[Annotated[SecretStr, AfterValidator(_key)], ...], _Listed] = ()
    rate_limit: Annotated[str, AfterValidator(_rate)] | None = Field(
        default=None, description="requests allowed to each client, such as 600/minute"
    )
    trusted_proxies: Annotated[
        tuple[Annotated[IPv4Network | IPv6Network, BeforeValidator(_network)], ...], _Listed
    ] = Field(default=(), description="addresses and networks whose X-Forwarded-For is believed")
    cors_origins: Annotated[tuple[Annotated[str, AfterValidator(_origin)], ...], _Listed] = Field(
        default=("*",), description="origins whose pages may call the API"
    )
    access_log: bool = Field(default=False, description="log a line for each request")
    body_timeout: float = Field(default=5, gt=0, le=300, description="seconds in which a body must arrive")
    keep_alive: int = Field(default=75, ge=1, le=3600, description="seconds to wait for the next request")
    drain: int = Field(default=0, ge=0, le=300, description="seconds to keep answering after SIGTERM")
    shutdown_timeout: int = Field(
        default=10, ge=1, le=300, description="seconds that requests get to finish after the drain"
    )

    @field_validator("api_keys")
    @classmethod
    def _some_key(cls, keys: tuple[SecretStr, ...]) -> tuple[SecretStr, ...]:
        """A Secret left empty by mistake must not open the API."""
        if not keys:
            raise ValueError("It is set, but holds no key; unset it to serve everyone")
        return keys

    @field_validator("metrics_port")
    @classmethod
    def _another_port(cls, port: int | None, info: ValidationInfo) -> int | None:
        if port is not None and port == info.data.get("port"):
            raise ValueError("It should differ from the API's port; unset it to serve /metrics there")
        return port

    @classmethod
    def load(cls, environment: Mapping[str, str], flags: Mapping[str, object]) -> Self:
        """Flags win over variables. Every fault is reported at once."""
        variables = {
            name: value
            for name, value in environment.items()
            if name.startswith(PREFIX) and not _SERVICE_LINK.match(f"{name}={value}")
        }
        values = {
            _FIELDS[name]: value
            for name, value in variables.items()
            # An empty list is a choice; an empty anything else is a template's blank.
            if name in _FIELDS and (value or isinstance(cls.model_fields[_FIELDS[name]].default, tuple))
        }
        faults = [_unknown(name) for name in sorted(variables.keys() - _FIELDS.keys())]
        try:
            settings = cls.model_validate({**values, **flags})
        except ValidationError as error:
            faults += _faults(error, flags)
        if faults:
            raise CannotStart(*faults)
        return settings


def variable(field: str) -> str:
    return PREFIX + field.upper()


def flag(field: str) -> str:
    return "--" + field.replace("_", "-")


_FIELDS = {variable(field): field for field in Settings.model_fields}


def _unknown(name: str) -> str:
    # Without the prefix, which would make any two names look alike.
    near = get_close_matches(name.removeprefix(PREFIX).lower(), Settings.model_fields, n=1, cutoff=_NEAR)
    hint = f" The nearest is {variable(near[0])}." if near else ""
    return f"{name}: There is no such setting.{hint}"


def _faults(error: ValidationError, flags: Mapping[str, object]) -> Iterator[str]:
    for fault in error.errors():
        field, *place = fault["loc"]
        source = flag(str(field)) if field in flags else variable(str(field))
        item = f", item {int(place[0]) + 1}" if place else ""
        yield f"{source}{item}: {fault['msg'].removeprefix('Value error, ')}."
