"""PostgreSQL's addresses, as hosting services hand them out: libpq's options after the `?`."""

import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import certifi
import sqlalchemy as sa

from engine.errors import BadInput

NO_CHANNEL_BINDING = (
    "Feint’s PostgreSQL driver has no channel binding. In place of channel_binding=require, it "
    "verifies the server’s certificate and name, as sslmode=verify-full does."
)

_WHERE = ("host", "port")
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_CHOICES = {
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "channel_binding": ("disable", "prefer", "require"),
    "sslnegotiation": ("postgres", "direct"),
    "target_session_attrs": ("any", "primary", "read-write"),
}
_OPTIONS = (*_WHERE, *_FILES, *_CHOICES, "application_name", "connect_timeout", "options")
_SYSTEM = "system"
"""As `sslrootcert`, this means the public certificate authorities."""


def checked(url: sa.URL) -> sa.URL:
    """The address with Feint's driver. An option that Feint would not obey is refused."""
    if "@" in f"{url.host}{url.database}{url.query}":
        # Part of the password has been taken for the host, and would be shown with it.
        raise BadInput("In the database address, write an @ in the password as %40.")
    query = {"sslmode" if name == "ssl" else name: value for name, value in url.query.items()}
    url = url.set(drivername="postgresql+asyncpg", query=query)
    options = _options(url)
    for name, value in options.items():
        _check_option(name, value)
    if options.get("sslmode") == "disable" and _must_verify_name(options):
        raise BadInput("The database address asks for a verified server, but has sslmode=disable.")
    return url


def _check_option(name: str, value: str) -> None:
    if name == "pgbouncer":
        raise BadInput(
            "That address is for a pooler in transaction mode, which Feint cannot use. "
            "Give the direct address, or the pooler’s in session mode."
        )
    if name not in _OPTIONS:
        raise BadInput(f"After the ?, the database address can have only {', '.join(_OPTIONS)}.")
    if name in _CHOICES and value not in _CHOICES[name]:
        raise BadInput(f"The database address’s {name} must be one of {', '.join(_CHOICES[name])}.")
    if name in _FILES and value != _SYSTEM and not Path(value).is_file():
        raise BadInput(f"The database address’s {name} names no file: {value}")
    if name == "connect_timeout" and not value.isdecimal():
        raise BadInput("The database address’s connect_timeout must be a whole number of seconds.")


def asks_for_channel_binding(url: sa.URL) -> bool:
    return _options(url).get("channel_binding") == "require"


def without_options(url: sa.URL) -> sa.URL:
    """The part of an address that SQLAlchemy understands. The rest is in `driver_arguments`."""
    return url.difference_update_query(list(_options(url)))


def driver_arguments(url: sa.URL) -> dict[str, Any]:
    """An address's options, as arguments of `asyncpg.connect`. No option is ever weakened."""
    options = {"application_name": "feint"} | _options(url)
    arguments: dict[str, Any] = {}
    if seconds := int(options.pop("connect_timeout", 0)):
        arguments["timeout"] = seconds
    if _must_verify_name(options):
        options["sslmode"] = "verify-full"
        if options.get("sslrootcert", _SYSTEM) == _SYSTEM:
            # asyncpg wants a file. Some systems have none of their own.
            options["sslrootcert"] = ssl.get_default_verify_paths().cafile or certifi.where()
    elif "sslrootcert" in options and options.get("sslmode", "prefer") in ("allow", "prefer"):
        options["sslmode"] = "verify-ca"  # In those two modes, asyncpg would ignore the file.
    options.pop("channel_binding", None)
    return arguments | {"dsn": f"postgresql://?{urlencode(options)}"}


def _must_verify_name(options: dict[str, str]) -> bool:
    return options.get("channel_binding") == "require" or options.get("sslrootcert") == _SYSTEM


def _options(url: sa.URL) -> dict[str, str]:
    """An address's options. Of one that is given twice the last value counts, as for libpq."""
    given = url.normalized_query.items()
    return {name: values[-1] for name, values in given if name not in _WHERE}
