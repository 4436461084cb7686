import asyncio
import os

import pytest

from engine import limits
from engine.errors import BadInput, NotNow
from engine.parsing.file_reader import FileReader
from engine.parsing.files import load_json


def sent(data):
    async def fetch():
        return data

    return fetch


async def test_a_file_is_read_in_another_process_which_is_then_gone():
    pid = await FileReader().read(1, sent("__import__('os').getpid()"), eval)
    assert pid != os.getpid()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


async def test_files_wait_their_turn_within_limits_and_a_refusal_frees_the_place(monkeypatch):
    monkeypatch.setattr(limits, "FILES_WAITING", 2)
    files = FileReader()
    sending = ((1, b"{"), (1, b"1"), (2, b"[2]"), (3, b"3"))
    bad, again, good, crowded = await asyncio.gather(
        *(files.read(user, sent(data), load_json) for user, data in sending), return_exceptions=True
    )
    assert isinstance(bad, BadInput) and "not valid JSON" in str(bad)
    assert isinstance(again, NotNow) and "your last file" in str(again)
    assert isinstance(crowded, NotNow) and "too many files" in str(crowded)
    assert good == [2]
    assert await files.read(1, sent(b"1"), load_json) == 1
