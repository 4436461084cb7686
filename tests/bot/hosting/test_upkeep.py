import asyncio
import os
import signal
import time

import pytest

from bot.hosting import health
from bot.kit.permissions import INVITE
from engine.store.admin import backups
from tests.databases import administer, sql
from tests.engine.store.playing import duel, referee_of
from tests.fake_discord import BotProcess, Fault, until
from tests.fake_discord.duels import Duel


async def test_a_backup_taken_while_running_is_restored_with_its_picks(
    discord, feint, address, new_address, tmp_path
):
    channel = discord.server().channel()
    async with BotProcess(discord, tmp_path, FEINT_DATABASE_URL=address) as bot:
        game = await Duel(channel).begin()
        await game.script(game.players[0], ("Feint", "Defend", "Maneuver"))
        await bot.drained()
        code, said = await feint("backup", "monday.db", FEINT_DATABASE_URL=address)
        assert (code, "with 1 conflict" in said) == (0, True)

    assert (await feint("restore", "monday.db"))[0] == 0
    async with BotProcess(discord, tmp_path):
        await game.script(game.players[1])
        reveal = await channel.card("xchange 1")
    assert "Feint" in reveal.text


def feint_with_a_slow_backup():
    from bot.cli import main

    async def check(*_):
        print("The unfinished file is written", flush=True)
        await asyncio.Event().wait()

    backups._check = check
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may run under nohup.
    main()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
async def test_a_backup_that_is_stopped_leaves_no_unfinished_file(
    discord, address, database, tmp_path, stop
):
    bot = BotProcess(
        discord, tmp_path, program=feint_with_a_slow_backup, FEINT_DATABASE_URL=address
    )
    bot.spawn("backup", "backups/monday.db")
    await until(lambda: "The unfinished file is written" in bot.log)
    os.kill(bot.pid, stop)
    assert (await bot.exited(), "nothing was saved" in bot.log) == (1, True)
    assert list((tmp_path / "backups").iterdir()) == []


async def test_a_second_bot_on_one_sqlite_file_is_refused(discord, feint, tmp_path):
    async with BotProcess(discord, tmp_path):
        code, said = await feint("run")
    assert (code, "Another Feint is running" in said) == (1, True)
    assert discord.gateway.identified == [0]


async def test_the_doctor_passes_a_new_host_and_changes_nothing(discord, feint, tmp_path):
    code, said = await feint("doctor", FEINT_DATABSE_URL="x")
    assert code == 0
    assert "ok    Discord knows the token as Feint" in said
    assert "is empty" in said
    assert "FEINT_DATABSE_URL is not a setting" in said
    assert not (tmp_path / "feint.db").exists()
    assert discord.gateway.identified == []


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"scopes": ["applications.commands"]}, "installs the commands without the bot"),
        ({"permissions": "34359789568"}, "ask for View Channel, Send Messages in Threads."),
    ],
)
async def test_the_doctor_checks_what_the_add_app_button_installs(discord, feint, setting, cause):
    discord.installs["0"] |= setting
    code, said = await feint("doctor")
    assert (code, cause in said) == (1, True)


async def test_the_doctor_gives_the_link_for_a_person_or_says_how_to_allow_it(discord, feint):
    assert "scope=applications.commands&integration_type=1" in (await feint("doctor"))[1]
    del discord.installs["1"]
    code, said = await feint("doctor")
    assert (code, "User Install is off" in said) == (1, True)


async def test_the_doctor_mends_the_install_settings_only_when_asked(discord, feint):
    manage_messages = 1 << 13
    discord.installs = {"0": {"scopes": ["identify"], "permissions": str(manage_messages)}}
    code, said = await feint("doctor")
    assert (code, "feint doctor --fix" in said, discord.count("edit_application")) == (1, True, 0)

    discord.faults.append(Fault("edit_application", status=400, code=50035))
    code, said = await feint("doctor", "--fix")
    assert (code, "would not change" in said, "under Installation" in said) == (1, True, True)

    assert (await feint("doctor", "--fix"))[0] == 0
    assert discord.installs == {
        "0": {
            "scopes": ["applications.commands", "bot", "identify"],
            "permissions": INVITE.value | manage_messages,
        },
        "1": {"scopes": ["applications.commands"], "permissions": 0},
    }


async def test_the_doctor_notices_settings_that_feint_is_not_using(feint, tmp_path):
    (tmp_path / ".env.txt").write_text("FEINT_KEEP_DAYS=9")
    _, said = await feint("doctor", DATABASE_URL="postgresql://feint:hunter2@127.0.0.1/feint")
    assert "does not read .env.txt" in said and "not using that database" in said
    assert "hunter2" not in said


async def test_the_doctor_names_everything_that_is_wrong(discord, feint, address, database):
    discord.faults.append(Fault("me", status=401))
    spoiled = await duel(referee_of(database))
    await sql(database, "UPDATE conflicts SET state = '{}', due = 1")
    await sql(database, "UPDATE posts SET due = 1")
    code, said = await feint("doctor", FEINT_DATABASE_URL=address, FEINT_HEALTH_FILE="health")
    failures = [line for line in said.splitlines() if line.startswith("FAIL")]
    assert code == 1
    causes = "rejected DISCORD_TOKEN", spoiled, "1 timed step(s) are over five", "not running"
    assert all(cause in line for cause, line in zip(causes, failures, strict=True))


@pytest.mark.parametrize("backend", ["postgres"])
async def test_health_fails_when_discord_or_the_database_is_lost(
    discord, feint, address, database, tmp_path
):
    file = tmp_path / "health"
    settings = {"FEINT_DATABASE_URL": address, "FEINT_HEALTH_FILE": str(file)}
    bot = BotProcess(discord, tmp_path, **settings)
    bot.patches["bot.hosting.health.BEAT_SECONDS"] = 0.05
    bot.patches["engine.store.backends.election.BEAT_SECONDS"] = 0.05
    async with bot:
        await until(lambda: health.trouble_in(file) is None)
        assert (await feint("health", **settings))[0] == 0
        assert "One process is elected" in (await feint("doctor", **settings))[1]

        name = database.url.database
        await administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        await administer(
            f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
        )
        await until(lambda: "its database" in (health.trouble_in(file) or ""))
        assert (await feint("health", **settings))[0] == 1
        await administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        await until(lambda: health.trouble_in(file) is None)

        bot_is_let_back_in = asyncio.Event()
        discord.gateway.serve = lambda _: bot_is_let_back_in.wait()
        discord.gateway.cut()
        await until(lambda: "cut off from Discord" in (health.trouble_in(file) or ""))


def test_health_fails_when_the_bot_falls_silent(tmp_path):
    file = tmp_path / "health"
    health.report(file, None)
    assert health.trouble_in(file) is None
    os.utime(file, (0, time.time() - health.STALE_SECONDS - 1))
    assert "died or hung" in health.trouble_in(file)
