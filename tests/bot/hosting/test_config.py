import os
import re
from pathlib import Path

import pytest

from bot.hosting.config import Config, load_config
from engine.errors import BadInput

ROOT = Path(__file__).parents[3]
POSTGRES = "FEINT_DATABASE_URL=postgresql://feint:hunter2@127.0.0.1/feint\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("FEINT_", "DISCORD_"))]:
        monkeypatch.delenv(name)

    def load(text):
        (tmp_path / ".env").write_bytes(text.encode() if isinstance(text, str) else text)
        return load_config()

    return load


@pytest.mark.parametrize(
    ("typed", "ids"), [("2", [2]), ("3, 1", [1, 3]), ("0-2,5", [0, 1, 2, 5]), ("[0, 1]", [0, 1])]
)
def test_shards_are_listed_or_given_as_ranges(load, typed, ids):
    config = load(f"{POSTGRES}FEINT_SHARD_COUNT=6\nFEINT_SHARD_IDS={typed}")
    assert (config.shard_ids, config.has_first_shard) == (ids, 0 in ids)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{POSTGRES}FEINT_SHARD_IDS=0", "needs FEINT_SHARD_COUNT"),
        (f"{POSTGRES}FEINT_SHARD_IDS=2\nFEINT_SHARD_COUNT=2", "below the count"),
        (f"{POSTGRES}FEINT_SHARD_IDS=3-1\nFEINT_SHARD_COUNT=4", "like 0,1 or 0-3"),
        ("FEINT_SHARD_IDS=0\nFEINT_SHARD_COUNT=2", "need PostgreSQL"),
        ("FEINT_REVEAL_PAUSE=hunter2", "FEINT_REVEAL_PAUSE is not valid"),
        ("FEINT_LOG_LEVEL=loud", "'debug', 'info'"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "UTF-8"),
    ],
)
def test_a_bad_setting_is_named_and_never_quoted(load, text, cause):
    with pytest.raises(BadInput, match=cause) as refusal:
        load(text)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_the_file_is_read_as_windows_saves_it(load, encoding):
    config = load('DISCORD_TOKEN = "Bot abc "\r\nFEINT_LOG_LEVEL=DEBUG\r\n'.encode(encoding))
    assert (config.token.get_secret_value(), config.log_level) == ("abc", "debug")


def test_the_example_file_changes_no_default(load):
    assert load((ROOT / ".env.example").read_bytes()) == load("")


@pytest.mark.parametrize("page", [".env.example", "docs/hosting.md"])
def test_every_setting_is_documented(page):
    settings = {f"FEINT_{name.upper()}" for name in Config.model_fields} - {"FEINT_TOKEN"}
    assert settings <= set(re.findall(r"FEINT_\w+", (ROOT / page).read_text("utf-8")))
