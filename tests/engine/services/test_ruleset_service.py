import pytest

from engine import limits
from engine.errors import BadInput, NotNow
from engine.scripted.ruleset_file import renamed, ruleset_named
from engine.services.ruleset_service import RulesetService
from engine.services.settings_service import SettingsService
from engine.table.preferences import ServerSettings


def house(name, like="rps"):
    return renamed(ruleset_named(like), name)


async def test_each_server_has_its_own_rulesets_and_default(database):
    rulesets, settings = RulesetService(database), SettingsService(database)
    for server, like in ((1, "rps"), (2, "contested")):
        assert await rulesets.save(server, house("épée", like)) is None
        await settings.set_server(server, ServerSettings("épée"))
    assert await rulesets.remove(1, "Épée") == house("épée")
    assert await rulesets.named(2, "épée") == house("épée", "contested")
    assert [(await settings.server(server)).ruleset for server in (1, 2)] == [None, "épée"]
    for server in (1, None):
        with pytest.raises(BadInput, match="no ruleset"):
            await rulesets.named(server, "épée")


async def test_at_the_limit_a_ruleset_can_be_replaced_but_not_added(database):
    rulesets = RulesetService(database)
    for number in range(limits.HOUSE_RULESETS):
        await rulesets.save(1, house(f"v{number}"))
    with pytest.raises(NotNow, match="the limit"):
        await rulesets.save(1, house("more"))
    assert await rulesets.save(1, house("v0", "initial")) == house("v0")
    assert len(await rulesets.listed(1)) == limits.HOUSE_RULESETS
