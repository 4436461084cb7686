import asyncio
import ssl
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.delivery import throttle
from bot.delivery.faults import backoff, fault_of
from bot.delivery.network import authorities
from bot.delivery.throttle import FairLock, Priority
from bot.hosting.config import Config


@pytest.fixture
def clock(monkeypatch):
    """Time that passes only by sleeping."""
    clock = SimpleNamespace(now=100.0, time=lambda: clock.now)

    async def sleep(seconds):
        clock.now += seconds

    stand_in = SimpleNamespace(get_running_loop=lambda: clock, sleep=sleep)
    monkeypatch.setattr(throttle, "asyncio", stand_in)
    return clock


async def test_the_default_rate_keeps_every_second_within_discords_fifty(clock):
    turns, times = throttle.Throttle(Config.model_fields["requests_per_second"].default), []
    for number in range(450):
        clock.now += 5 * (number == 225)
        await turns.turn(Priority(None, urgent=True))
        times.append(clock.now)
    assert max(sum(start <= at < start + 1 for at in times) for start in times) <= 50
    assert times[2] == 100
    assert times[-1] < 115


def refusal(status, **headers):
    return discord.HTTPException(SimpleNamespace(status=status, reason="", headers=headers), "")


@pytest.mark.parametrize("attempts", [4, 10, 1000])
def test_however_long_an_outage_the_next_try_is_within_half_a_minute(attempts):
    assert backoff(fault_of(refusal(503)), attempts, refusal(503)) == timedelta(seconds=30)


@pytest.mark.parametrize("status", [401, 403])
def test_what_counts_toward_a_ban_is_not_retried_for_ever(status):
    assert backoff(fault_of(refusal(status)), 3, refusal(status)) is None


def test_a_python_with_no_root_certificates_still_trusts_discord(monkeypatch, tmp_path):
    for name in "SSL_CERT_FILE", "SSL_CERT_DIR":
        monkeypatch.setenv(name, str(tmp_path / "none"))
    assert not ssl.create_default_context().get_ca_certs()
    authorities.cache_clear()
    assert len(authorities().get_ca_certs()) > 50


async def test_urgent_lanes_go_first_servers_take_turns_and_leavers_lose_no_turn():
    lock, order = FairLock(), []
    priorities = {
        name: Priority(name[0], urgent=False) for name in ("a1", "a2", "a3", "b1", "b2", "c1")
    }

    async def go(name):
        async with lock.hold(priorities[name]):
            order.append(name)

    async with lock.hold(Priority("a", urgent=False)):
        tasks = [asyncio.create_task(go(name)) for name in priorities]
        await asyncio.sleep(0)
        priorities["a3"].urgent = True
        tasks[-1].cancel()
    await asyncio.wait(tasks)
    assert order == ["a3", "b1", "a1", "b2", "a2"]


def test_a_ban_is_waited_out_for_as_long_as_it_says():
    ban = refusal(429, **{"Retry-After": "1800"})
    assert backoff(fault_of(ban), 0, ban) == timedelta(minutes=30)
