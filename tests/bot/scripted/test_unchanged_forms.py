"""Every editing form of the scripted conflict, submitted as it opens, changes nothing."""

import pytest

from bot.kit.custom_id import CustomId
from tests.bot.effects import is_refusal, stored
from tests.bot.games import begin, roll, scripts


class Forms:
    """Opens forms, and checks that submitting them unchanged leaves the stored state alone."""

    def __init__(self, config):
        self.file = config.copies / "feint.db"

    async def change_nothing(self, player, *route):
        """`route` is the buttons that lead to a form. A pair is a menu and its choice."""
        for step in route:
            form = await (player.tap(step) if isinstance(step, str) else player.choose(*step))
        conflict = CustomId.parse(form.result.modal["custom_id"]).conflict
        before = stored(self.file, conflict, player.id)
        answer = await player.submit(form)
        assert not is_refusal(answer), answer.text
        assert "/table/id" in before and stored(self.file, conflict, player.id) == before


@pytest.fixture
def forms(config):
    return Forms(config)


@pytest.mark.parametrize(
    ("ruleset", "foe", "modifier", "gear"),
    [
        ("standard", "party +1", "+5, defend +3", "rapier +1 attack, rope"),
        ("pools", "3, base 9", "5, defend 3, base 6", "axe +1s attack, -1 defend, rope"),
    ],
)
async def test_from_the_lobby_to_the_outcome(forms, gm, kira, jax, ruleset, foe, modifier, gear):
    await gm.slash(
        "conflict start",
        opposition="Vexa",
        modifier=foe,
        gear="sabre +1",
        goal="Hold the *bridge*",
        strikes="20/",
        deadline="90m",
        ruleset=ruleset,
        options="reroll ties",
    )
    await kira.fill("Join", modifier=modifier, name="Voss", means="Guile", gear=gear, goal="Cross")
    await jax.fill("Join", modifier="4")
    points = await gm.manage("Points")
    await gm.submit(points, **{list(points.fields)[1]: "2"})
    await forms.change_nothing(kira, "Join")
    await forms.change_nothing(gm, "Set up")
    await forms.change_nothing(gm, "Manage", ("Change numbers", "Voss"))
    await gm.manage("Options")
    for button in "Gear and means", "Deadline", "More":
        await forms.change_nothing(gm, button)

    await begin(gm)
    for action in "Attack", "Attack":
        await kira.tap(action)
    await kira.fill("Describe", **{"0": "I *lunge*"})
    await forms.change_nothing(kira, "Describe")
    await kira.tap("Lock in")
    await scripts((gm, "aaa"), (jax, "a"))
    await kira.fill("Describe", intent="I lunge again", number="Athletics 2")
    await forms.change_nothing(kira, "Describe")
    await forms.change_nothing(gm, "Adjust")
    await gm.fill("Adjust", modifier0="7", edge1="1")
    await forms.change_nothing(gm, "Adjust")
    await forms.change_nothing(kira, "Describe")
    await gm.slash("conflict set", strikes="15/20", edge="+1/-1")
    for choice in "Vexa", "Voss", ("Strikes", "Disposition"), "Edge", "Goals":
        await forms.change_nothing(gm, "Manage", ("Change numbers", choice))
    await forms.change_nothing(kira, "Manage", "My character")
    await forms.change_nothing(gm, "Manage", "More", "Deadline")
    await forms.change_nothing(gm, "Manage", "More", "Points")

    await kira.slash("conflict concede")
    await gm.submit(await gm.manage("GM’s outcome"), outcome="They swim")
    await forms.change_nothing(gm, "Manage", "GM’s outcome")


async def test_after_a_disarm(forms, gm, kira):
    await gm.slash("npc create", name="Vexa", stats="sabre +5, dodge +2", gear="sabre")
    await gm.slash("conflict start", opposition="Vexa", modifier="sabre", hidden=True)
    await kira.fill("Join", modifier="40")
    await forms.change_nothing(gm, "Set up")
    await begin(gm)
    await scripts((gm, "fdf"), (kira, "maa"))
    await roll(gm)
    await gm.tap("Manage")
    await gm.submit(await gm.choose("Change numbers", "Vexa"), another_stat="dodge")
    await forms.change_nothing(gm, "Manage", ("Change numbers", "Vexa"))


async def test_in_a_duel(forms, kira, jax):
    await kira.slash("duel challenge", opponent=jax, modifier="5", best_of=3, length="short")
    await forms.change_nothing(kira, "Set up")
    await kira.manage("Options")
    for button in "Duel terms", "Gear and means", "More":
        await forms.change_nothing(kira, button)
    await jax.fill("Accept", modifier="4")
    for choice in "Jax", "Strikes", "Goals":
        await forms.change_nothing(jax, "Manage", ("Change numbers", choice))
