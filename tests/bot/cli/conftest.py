import sys

import pytest

from bot.cli import main


@pytest.fixture
def feint(monkeypatch, capsys, tmp_path):
    """Runs the command in an empty folder. Gives what it prints, or its error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["feint", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code or capsys.readouterr().out

    return run
