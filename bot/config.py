"""The host's settings, from the environment or a `.env` file."""

import os
from pathlib import Path

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from engine.errors import BadInput


def _default_database() -> SecretStr:
    """One fixed place, so that starting from another folder does not seem to lose every game."""
    data = os.environ.get("XDG_DATA_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(data) if data else Path.home() / ".local" / "share"
    return SecretStr(f"sqlite:///{folder / 'feint' / 'feint.db'}")


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="FEINT_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database_url: SecretStr = Field(default_factory=_default_database)
    reveal_pause: float = Field(default=3, ge=0, le=600)
    requests_per_second: int = Field(default=45, ge=1)
    """Discord allows 50, unless it has raised a large bot's limit."""
    shard_count: int | None = Field(default=None, ge=1)


def load_config() -> Config:
    try:
        return Config()
    except ValidationError as error:
        fault = error.errors()[0]
        name = f"FEINT_{fault['loc'][0]}".upper() if fault["loc"] else "A FEINT_ setting"
        raise BadInput(f"{name} is not valid: {fault['msg']}.") from None
    except (UnicodeError, OSError):
        raise BadInput("The .env file cannot be read. Save it as UTF-8 text.") from None
