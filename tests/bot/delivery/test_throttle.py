import asyncio
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.delivery import throttle
from bot.delivery.faults import Fault, backoff, fault_of
from bot.hosting.config import Config


@pytest.fixture
def clock(monkeypatch):
    """Time that passes only by sleeping."""
    clock = SimpleNamespace(now=100.0, time=lambda: clock.now)

    async def sleep(seconds):
        clock.now += seconds

    stand_in = SimpleNamespace(Lock=asyncio.Lock, get_running_loop=lambda: clock, sleep=sleep)
    monkeypatch.setattr(throttle, "asyncio", stand_in)
    return clock


async def test_the_default_rate_keeps_every_second_within_discords_fifty(clock):
    turns, times = throttle.Throttle(Config.model_fields["requests_per_second"].default), []
    for number in range(450):
        clock.now += 5 * (number == 225)
        await turns.turn()
        times.append(clock.now)
    assert max(sum(start <= at < start + 1 for at in times) for start in times) <= 50
    assert times[2] == 100
    assert times[-1] < 115


def refusal(status, **headers):
    return discord.HTTPException(SimpleNamespace(status=status, reason="", headers=headers), "")


@pytest.mark.parametrize("fault", Fault)
def test_nothing_is_retried_for_ever(fault):
    assert backoff(fault, 10, refusal(503)) is None


def test_a_ban_is_waited_out_for_as_long_as_it_says():
    ban = refusal(429, **{"Retry-After": "1800"})
    assert backoff(fault_of(ban), 0, ban) == timedelta(minutes=30)
