"""Secrets are planted, things are made to fail, and the log is searched at its most talkative."""

import json
import logging
from contextlib import closing

import discord as discord_py
import pytest
import sqlalchemy as sa

from bot.hosting.logs import RedactingFormatter
from engine.scripted.scripting import Unlock
from engine.worker import Worker
from tests.databases import sql
from tests.fake_discord import DROP, BotProcess, Fault, until
from tests.fake_discord.duels import Duel
from tests.fake_discord.process import TOKEN

SEED = "5eed" * 16


def a_bug(self, turn):
    try:
        raise KeyError([secret.value for secret in turn.secrets])
    except KeyError as error:
        raise ValueError(vars(turn), [secret.words for secret in turn.secrets]) from error


def feint_with_a_bug():
    from bot.cli import main

    Unlock.apply = a_bug
    main()


async def test_no_failure_logs_a_token_password_seed_or_pick(
    discord, address, database, backend, tmp_path
):
    channel = discord.server().channel()
    settings = {"FEINT_DATABASE_URL": address, "FEINT_LOG_LEVEL": "debug"}
    async with BotProcess(discord, tmp_path, program=feint_with_a_bug, **settings) as bot:
        # Discord drops the connection that carries a picker, and then refuses the picker.
        duel = await Duel(channel).begin()
        ann, _ = duel.players
        picker = await duel.pick(ann, ("Maneuver",) * 3)
        discord.faults += Fault("answer", status=DROP), Fault("answer", status=400, code=50035)
        ann.tap(picker, "Maneuver")
        await until(lambda: "not delivered" in bot.log)

        locked = await ann.command(channel, "script", actions="mmm", intents="hunter2")
        await bot.drained()
        assert "went wrong" in (await ann.tap(locked.replies[0], "Unlock")).text
        ((state,),) = await sql(database, "SELECT state FROM conflicts")
        assert "maneuver" in state and "hunter2" in state

        # The database refuses a row that holds them all, and then that row is spoiled.
        await sql(database, "ALTER TABLE posts RENAME TO away")
        bo_moves = await duel.players[1].command(channel, "script", actions="mmm")
        assert "not saved" in bo_moves.text
        await sql(database, "ALTER TABLE away RENAME TO posts")
        await sql(database, "UPDATE conflicts SET state = state || '}'")
        assert "cannot read" in (await ann.tap(locked.replies[0], "Unlock")).text
        await bot.stop()

    assert "in a_bug" in bot.log and "ValueError" in bot.log and "The database failed" in bot.log
    planted = TOKEN, sa.make_url(address).password, json.loads(state)["seed"], "hunter2", "maneuver"
    assert [each for each in planted if each and each in bot.log.lower()] == []


@pytest.mark.parametrize("command", [("run",), ("doctor",), ("backup", "file.db")], ids=str)
async def test_a_refused_password_is_not_printed(feint, new_address, command):
    address = sa.make_url(await new_address("postgres")).set(password="hunter2")
    code, said = await feint(*command, FEINT_DATABASE_URL=address.render_as_string(False))
    assert (code, "password authentication failed" in said) == (1, True)
    assert "hunter2" not in said and "Traceback" not in said


class Response:
    status, reason = 400, "Bad Request"


@pytest.mark.parametrize(
    ("logger", "message", "argument", "expected"),
    [
        ("bot", "With %s", "the-token", "With [hidden]"),
        ("bot", "Seed %s.", SEED, "Seed [hidden]."),
        (
            "discord",
            "POST %s",
            "/api/webhooks/1/aW50ZX?wait=1",
            "POST /api/webhooks/1/[hidden]?wait=1",
        ),
        ("bot", "Failed: %r", KeyError("maneuver"), "Failed: 'KeyError'"),
        ("bot", "Failed: %s", OSError(28, "Full"), "Failed: OSError: [Errno 28] Full"),
        (
            "bot",
            "%s",
            discord_py.HTTPException(Response(), {"code": 50035, "message": "maneuver"}),
            "HTTPException: status 400, code 50035",
        ),
        ("asyncio", "Exception in callback f(%s)", "maneuver", "Exception in callback f"),
        ("asyncio", "Never retrieved\nfuture: %s", "maneuver", "Never retrieved"),
    ],
)
def test_what_slips_into_a_line_is_taken_out(logger, message, argument, expected):
    record = logging.LogRecord(logger, logging.ERROR, "", 0, message, (argument,), None)
    assert RedactingFormatter(["the-token", ""]).format(record).endswith(f"ERROR {expected}")


def test_a_workers_failure_is_logged_with_its_frames_but_not_its_text():
    worker = Worker(patience=60)
    with closing(worker), pytest.raises(RuntimeError) as failure:
        worker.call("fractions:Fraction", ("hunter" + "2",))
    record = logging.LogRecord(
        "bot", logging.ERROR, "", 0, "Failed", (), (failure.type, failure.value, failure.tb)
    )
    logged = RedactingFormatter([]).format(record)
    assert "fractions.py" in logged and "ValueError" in logged and "hunter2" not in logged
