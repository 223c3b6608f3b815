"""Settings, from `SUDICKA_*` variables and the command's flags."""

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SUDICKA_", env_ignore_empty=True)

    host: str = Field(default="127.0.0.1", min_length=1, description="The address to listen on.")
    port: int = Field(default=8000, ge=0, le=65535, description="The port to listen on.")
    workers: int = Field(default=1, ge=1, le=64, description="How many processes answer requests.")
    body_timeout: float = Field(default=5, gt=0, le=300, description="Seconds in which a body must arrive.")
