"""The host's settings, from the environment or a `.env` file."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, DotEnvSettingsSource, NoDecode, SettingsConfigDict

from engine.errors import BadInput
from engine.parsing.files import encoding_of

WHERE_TOKENS_ARE = (
    "At https://discord.com/developers/applications, open your application, then Bot, then "
    "Reset Token. Put DISCORD_TOKEN=the-token in a file named .env, or in the environment."
)
_FILE = Path(".env")
_MISNAMED_FILES = (".env.txt", "env.txt")
"""Names that `.env` gets by mistake. Notepad adds `.txt`, and Windows then hides it."""


def _data_folder() -> Path:
    """Where data is kept by default. It is fixed, so the working folder does not matter."""
    data = os.environ.get("XDG_DATA_HOME") or os.environ.get("LOCALAPPDATA")
    return (Path(data) if data else Path.home() / ".local" / "share") / "feint"


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="FEINT_",
        env_file=_FILE,
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database_url: SecretStr = Field(
        default_factory=lambda: SecretStr(f"sqlite:///{_data_folder() / 'feint.db'}")
    )
    copies: Path = Field(default_factory=_data_folder)
    """Where PostgreSQL is copied before an upgrade."""
    reveal_pause: float = Field(default=3, ge=0, le=600)
    requests_per_second: int = Field(default=45, ge=1)
    """Discord allows 50, unless it has raised a large bot's limit."""
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    """The shards that this process serves, if not all."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    health_file: Path | None = None
    privacy_url: HttpUrl | None = None
    keep_days: int | None = Field(default=None, ge=1, le=36_500)
    """How long a finished conflict is kept, if not for good. Who won is kept regardless."""

    @property
    def has_first_shard(self) -> bool:
        return self.shard_ids is None or 0 in self.shard_ids

    @field_validator("token", mode="before")
    @classmethod
    def _strip_token(cls, text: object) -> object:
        return text.strip().removeprefix("Bot ") if isinstance(text, str) else text

    @field_validator("log_level", mode="before")
    @classmethod
    def _lower_log_level(cls, text: str) -> str:
        return text.strip().lower()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _parse_shard_ids(cls, text: object) -> object:
        if not isinstance(text, str):
            return text
        ids: set[int] = set()
        for part in text.strip("[] ").split(","):
            span = re.fullmatch(r"([0-9]{1,4})(?: *- *([0-9]{1,4}))?", part.strip())
            if not span or int(span[2] or span[1]) < int(span[1]):
                raise ValueError("write it like 0,1 or 0-3")
            ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return sorted(ids)

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        if self.shard_ids is None:
            return self
        if max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError(
                "FEINT_SHARD_IDS needs FEINT_SHARD_COUNT, and each id must be below the count"
            )
        on_sqlite = self.database_url.get_secret_value().startswith("sqlite")
        if on_sqlite and len(self.shard_ids) != self.shard_count:
            raise ValueError(
                "FEINT_SHARD_IDS is for several processes, and they need PostgreSQL. "
                "Set FEINT_DATABASE_URL, or leave FEINT_SHARD_IDS out"
            )
        return self


def overlooked_settings(config: Config) -> list[str]:
    """A sentence for each setting that the host seems to have given, but Feint is not using."""
    in_file = DotEnvSettingsSource(Config, env_file_encoding=_encoding()).env_vars
    given = {name.upper(): value for name, value in (*in_file.items(), *os.environ.items())}
    known = {f"FEINT_{name.upper()}" for name in Config.model_fields if name != "token"}
    unknown = sorted(name for name in given.keys() - known if name.startswith("FEINT_"))
    found = [f"{name} is not a setting." for name in unknown]
    for name in _MISNAMED_FILES:
        if Path(name).is_file():
            found.append(f"Feint does not read {name}. Its settings go in a file named just .env.")
    # Hosting platforms set this one. It may be another program's, so Feint never just takes it.
    offered = given.get("DATABASE_URL")
    if offered and offered != config.database_url.get_secret_value():
        found.append(
            "DATABASE_URL is set, but Feint is not using that database. "
            "To use it, give FEINT_DATABASE_URL the same value."
        )
    return found


def _encoding() -> str:
    """The encoding of `.env`. Windows PowerShell's `>` writes UTF-16."""
    return encoding_of(_FILE.read_bytes() if _FILE.is_file() else b"")


def load_config() -> Config:
    try:
        return Config(_env_file_encoding=_encoding())  # type: ignore[call-arg]
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        if fault["loc"]:
            reason = f"FEINT_{str(fault['loc'][0]).upper()} is not valid: {reason}"
        raise BadInput(f"{reason}.") from None
    except (BadInput, UnicodeError, OSError):
        raise BadInput("The .env file cannot be read. Save it as UTF-8 text.") from None
