import json
import re

import pytest

from bot.table.cards.transcript import transcript as write_transcript
from engine.errors import NotNow
from engine.scripted.events import Resolved
from tests.bot.games import export, scripts, start
from tests.playing import GM, KIRA, against_gm, verify


async def test_an_export_has_the_intents_and_no_seed_until_it_is_sealed(sim, gm, kira):
    await start(gm, kira, goal="<b>Take</b> &amp; hold")
    await kira.slash("script", actions="adf", intents="I *lunge*|Hidden plan")
    await scripts((gm, "aaa"))
    await gm.tap("Roll")
    await gm.slash("conflict concede")
    transcript, record = await export(kira)
    assert (
        transcript.startswith("# Vexa vs Kira\n") and "## Round 1 · exchange 1 of 3" in transcript
    )
    assert "> I *lunge*" in transcript and r"\<b\>Take\</b\> \&amp; hold" in transcript
    assert "seed-1" not in transcript + json.dumps(record) and str(kira.id) not in json.dumps(
        record
    )
    with pytest.raises(NotNow, match="not sealed"):
        verify(record)
    await gm.manage("Finalise")
    transcript, record = await export(kira)
    assert "seed-1" in transcript and verify(record) == 2


def test_forty_rounds_are_exported_whole():
    session = against_gm(ruleset="contested", pace="quick")
    for _ in range(40):
        session.script(GM, "ddd")
        session.script(KIRA, "ddd")
        session.wait(seconds=6)
    assert write_transcript(session.view(), session.history).count("## Round") == 120
    assert len(session.events(Resolved)) == 120


async def test_a_transcript_has_none_of_discords_own_markup(sim, gm, kira):
    await start(gm, kira, deadline="1 day", goal="<t:1:f> (<t:1:R>)")
    transcript, _ = await export(gm)
    assert re.search(r"Due \d{4}-\d\d-\d\d \d\d:\d\d UTC\n", transcript)
    assert "<t:1:f> (<t:1:R>)" in transcript.replace("\\", "")
