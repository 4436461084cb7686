"""A second tap on a private control changes nothing. `test_permissions.py` tries the rest."""

import pytest

from engine import limits
from tests.bot.double_taps import DoubleTaps, database_of
from tests.bot.games import begin, scripts
from tests.bot.scenes import Scenes
from tests.pictures import RED, picture

# Each control that stands only on private messages, under a scene in which it can be reached.
# A scene also lists the controls that lead to them.
IN_PRIVATE = {
    "home": """
        home learn duel practice challenge cup-start record run struggle table topic
        survivor survivor-edit survivor-delete survivor-deleted erase? spare erase
    """,
    "saved_scripted_scene": """
        enc-list enc-show enc-run enc-new enc-copy enc-story enc-text enc-picture enc-export
        enc-delete enc-deleted enc-foe enc-rules enc-stats enc-strikes enc-odds
    """,
    "saved_struggle": """
        manage enc-save enc-creature enc-terms enc-form enc-chances member tuning tune world
    """,
    "characters": """
        sheet-list sheet-open sheet-show sheet-new sheet-edit sheet-pick sheet-delete sheet-deleted
        sheet-unpicture sheet-save sheet-discard sheet-paste
    """,
    "lobby": """
        manage options option kit rulings hide remove removed begin
        replace replace-with handover handover-to deadline rules odds export numbers
    """,
    "lopsided_lobby": "begin begin-at",
    "scripting": """
        manage do sure bench settle pick repick lock unlock intend swap unswap fill-script
    """,
    "by_post": "pick lock-post open",
    "choosing_stats": "join joinpage joinwho joinbare joinas npcpage npcstat",
    "called_for": "join joincalled",
    "adjusting": "adjust adjustform stat statpage bothstat strike",
    "ended": "manage do scene scene-to",
    "cup": "cup-manage cup-sure cup-award cup-players cup-remove",
    "several_fighters": "enter enteras",
    "band": """
        manage working flee leaving fight unplan pool maneuver split target planfor
        stakes tocontest askodds
    """,
    "after_a_struggle": "manage camp rest-for",
}
MANY_STATS = ", ".join(f"s{n:03}{'x' * 20} +1" for n in range(limits.STATS - 1)) + ", attack +3"
WARRIOR = "warrior, str 14, survival 90, fighting +4, sword 2 x d6"


class PrivateScenes(Scenes):
    async def home(self):
        await self.gm.slash("survival character", name="Tam", numbers="survival 9")
        await self.gm.slash("feint")
        await self.gm.slash("privacy")

    async def saved_scripted_scene(self):
        await self.gm.slash("conflict start", modifier="5", strikes="3")
        await self.gm.manage("Save scene")

    async def saved_struggle(self):
        await self.gm.slash("survival start", numbers=WARRIOR)
        await self.gm.manage("Save scene")

    async def characters(self):
        await self.gm.slash("npc list")
        for name in "Voss", "Rook":
            await self.gm.slash("character create", name=name, stats="attack +3")
        await self.gm.slash("character edit", picture=("v.png", picture(RED)))
        await self.gm.slash("character import", file=("a.txt", f"Name: Oro\n{MANY_STATS}".encode()))

    async def long_sheets(self):
        await self.lead.slash("character create", name="Rook", stats="attack +3")
        for player, kind in (self.gm, "npc"), (self.lead, "character"):
            await player.slash(
                f"{kind} import", file=("a.txt", f"Name: Oro\n{MANY_STATS}".encode())
            )
            await player.tap("Save")

    async def choosing_stats(self):
        await self.long_sheets()
        await self.gm.slash("conflict start", opposition="Oro")

    async def called_for(self):
        await self.lead.slash("character create", name="Rook", stats="persuasion +3, insight +2")
        await self.gm.slash("encounter run", encounter="_trial")

    async def adjusting(self):
        await self.long_sheets()
        await self.gm.slash("conflict start", opposition="Oro", modifier="3", strikes="3")
        await self.lead.tap("Join")
        await self.lead.fill("Type a number", modifier="9")
        for player in self.successor, self.sim.player("Third"), self.mate:
            player.channel = self.channel
            await player.fill("Join", modifier="4")
        await begin(self.gm)
        await scripts((self.gm, "aaa"), (self.lead, "a"))
        await self.gm.slash("conflict force")
        await self.mate.fill("Help", intent="Covering fire")

    async def by_post(self):
        await self.scripting(pace="post")
        await self.gm.slash("feint")

    async def several_fighters(self):
        for name in "Tam", "Oro":
            await self.lead.slash("survival character", name=name, numbers=WARRIOR)
        await self.gm.slash("survival start", numbers=WARRIOR)

    async def band(self):
        await self.lead.slash("survival character", name="Tam", numbers=WARRIOR)
        await self.gm.slash("survival start", numbers="survival 90, club d4")
        for name in "Imp", "Orc", "Rat":
            await self.gm.submit(await self.gm.manage("Add NPC"), name=name, numbers="survival 9")
        await self.lead.fill("Join")
        await begin(self.gm)

    async def after_a_struggle(self):
        await self.lead.slash("survival character", name="Tam", numbers="survival 3/9")
        await self.gm.slash("survival start", numbers=WARRIOR)
        await self.lead.fill("Join")
        await begin(self.gm)
        await self.lead.slash("conflict concede")


@pytest.mark.parametrize("scene", IN_PRIVATE)
async def test_a_double_tap_acts_once(sim, scene):
    scenes = await PrivateScenes.staged(sim, scene)
    with database_of(sim) as database:
        taps = DoubleTaps(sim, database, set(IN_PRIVATE[scene].split()), scenes.successor)
        players = scenes.gm, scenes.lead, scenes.mate
        for player, controls in [(each, taps.controls_on(each.sees)) for each in players]:
            await taps.try_all(player, controls)
    assert taps.missed == set(), "Nobody was offered these in this scene"
