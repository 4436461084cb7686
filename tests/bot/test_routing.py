"""Every feature takes its verbs from one pool, and an unknown verb does not stop play."""

import importlib
import pkgutil

import pytest

import bot
from bot.features import FEATURES
from bot.registration import controls_of
from bot.table.tap import Controls


def test_every_handler_is_registered():
    found = pkgutil.walk_packages(bot.__path__, "bot.")
    modules = [importlib.import_module(each.name) for each in found if "__main__" not in each.name]
    tables = [vars(module).get("controls") for module in modules]
    verbs = {verb for table in tables if isinstance(table, Controls) for verb in table}
    assert verbs == set(controls_of(FEATURES))


def test_two_features_cannot_share_a_verb():
    with pytest.raises(ValueError, match="same verb: home"):
        controls_of((*FEATURES, FEATURES[0]))


async def test_a_control_that_feint_no_longer_knows_brings_the_present_card(sim, kira, jax):
    await kira.slash("duel challenge", modifier="+4")
    withdrawn = sim.bot.controls.pop("join")
    answer = await jax.tap("Accept")
    sim.bot.controls["join"] = withdrawn

    assert "out of date" in answer.text
    assert answer.cards[-1].private and "Accept" in answer.cards[-1].labels
