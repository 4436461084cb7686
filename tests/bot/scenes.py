"""Conflicts left at one moment each, for tests that try every control."""

from datetime import timedelta

from bot.kit.custom_id import CustomId
from tests.bot.games import begin, roll, scripts, start_duel

# The GM has the server's GM role. The lead and the mate play, on one side or against each other.
# The bystander is also the server's referee, in the scenes that appoint one.
EVERYONE = "gm lead mate bystander manager"


class Scenes:
    """Each leaves a conflict at one moment, in a channel and with a cast of its own."""

    def __init__(self, sim, role):
        self.sim, self.channel = sim, sim.server.create_text_channel("scene")
        for name in EVERYONE.split():
            player = sim.player(
                name.title(), manager=name == "manager", roles=[role] * (name == "gm")
            )
            player.channel = self.channel
            setattr(self, name, player)
        self.successor = sim.player("Successor", roles=[role])
        self.invited = f"{self.lead.member.mention} {self.mate.member.mention}"

    @classmethod
    async def staged(cls, sim, scene):
        role = sim.server.create_role("Guides")
        await sim.player("Owner", manager=True).slash("settings server", gm_role=role)
        scenes = cls(sim, role)
        await getattr(scenes, scene)()
        return scenes

    async def empty(self):
        await self.manager.slash("ruleset create", name="harsh", options="no cap")

    async def camp(self):
        await self.lead.slash("survival character", name="Tam", numbers="survival 3/9")

    async def lobby(self, command="conflict start", **options):
        if command == "conflict start":
            options.setdefault("strikes", "/4")  # Forty would keep the solver busy with its advice.
        await self.gm.slash(command, **{"modifier": "5", "players": self.invited} | options)
        for player in self.lead, self.mate:
            await player.fill("Join", modifier="40")

    async def lopsided_lobby(self):
        await self.gm.slash("conflict start", modifier="7")
        await self.lead.fill("Join", modifier="3")

    async def scripting(self, **options):
        await self.lobby(**options)
        await begin(self.gm)

    async def rolled(self, action, **options):
        await self.scripting(pace="post", **options)
        await scripts((self.gm, "fdf"), (self.lead, action * 2), (self.mate, "a"))
        await roll(self.gm)

    async def revealed(self):
        await self.rolled("a")

    async def party(self):
        await self.gm.slash("conflict start", modifier="5", strikes="4")
        for player in self.lead, self.successor, self.sim.player("Third"), self.mate:
            player.channel = self.channel
            await player.fill("Join", modifier="4")
        await begin(self.gm)
        await scripts((self.gm, "aaa"), (self.lead, "a"), (self.successor, "a"))
        await self.gm.slash("conflict force")

    async def latecomer(self):
        await self.scripting()
        self.successor.channel = self.channel
        await self.successor.tap("Manage")
        await self.successor.fill("Join late", modifier="3")

    async def weapon_lost(self):
        await self.gm.slash("npc create", name="Vexa", stats="sabre +5, dodge +2", gear="sabre")
        await self.rolled("m", opposition="Vexa", modifier="sabre")

    async def conscripted(self):
        await self.scripting()
        await self.gm.slash("conflict replace", player=self.bystander, member="Mate")

    async def lapsing(self):
        await self.lobby()
        await self.sim.wait(timedelta(days=6))

    async def paused(self):
        await self.scripting()
        await self.gm.slash("conflict pause")

    async def slow_lobby(self):
        await self.lobby(deadline="2h")

    async def spending(self):
        await self.scripting(modifier="44")
        await self.gm.submit(await self.gm.manage("Points"), point="1")
        await scripts((self.gm, "aaa"), (self.lead, "aa"), (self.mate, "a"))
        await roll(self.gm)

    async def disarming(self):
        await self.rolled("m", gear="sabre, cloak")

    async def top_tier(self):
        await self.rolled("m", ruleset="initial")

    async def disarmed(self):
        await self.rolled("m")

    async def ended(self):
        await self.revealed()
        await self.lead.slash("conflict concede")

    async def hidden_and_ended(self):
        await self.scripting(hidden=True)
        await self.lead.slash("conflict concede")

    async def compromised(self):
        await self.rolled("a")
        await self.lead.slash("conflict concede")

    async def offered(self):
        await self.compromised()
        await self.mate.fill("Propose terms", terms="We keep the boat")

    async def d20_contest(self):
        await self.scripting(command="contest d20")

    async def challenge(self):
        await self.lead.slash("duel challenge", opponent=self.mate, modifier="5")

    async def duel(self, **options):
        await start_duel(self.lead, self.mate, strikes="9", **options)
        await scripts((self.lead, "aaa"), (self.mate, "aaa"), (self.lead, "aaa"))
        await self.sim.wait(timedelta(days=7))

    async def refereed(self):
        role = self.sim.server.create_role("Referees")
        await self.manager.slash("settings server", referee_role=role)
        for name in "lead", "bystander":
            setattr(self, name, self.sim.player(name.title(), roles=[role]))
            getattr(self, name).channel = self.channel
        await self.duel()

    async def even_challenge(self):
        await self.lead.slash("duel challenge", opponent=self.mate, even=True, best_of=3)

    async def accepted(self):
        await self.even_challenge()
        await self.mate.tap("Accept")

    async def match(self):
        await self.accepted()
        await self.mate.slash("conflict concede")

    async def open_cup(self):
        self.entrant = self.lead.id
        await self.gm.slash("tournament start")
        self.successor.channel = self.channel
        for player in self.lead, self.mate, self.successor:
            await player.tap("Join")

    async def cup(self):
        await self.open_cup()
        await self.gm.tap("Begin")
        await self.gm.tap("Manage")
        asked = (await self.gm.choose("Award a match", "")).card
        self.playing = CustomId.parse(asked.controls[-1].custom_id).args[-1]

    async def proposal(self):
        await self.duel()
        await self.lead.slash("conflict undo")

    async def dm_duel(self):
        await start_duel(self.lead, self.mate, where="dm")

    async def closed_dms(self):
        path = f"/channels/{self.mate.user.dm_channel.id}/messages"
        self.sim.env.inject_error("POST", path, status=403, code=50007, times=None)
        await self.dm_duel()

    async def struggle_lobby(
        self, command="survival start", numbers="str 10, survival 90, club d4"
    ):
        await self.gm.slash(command, numbers=numbers, players=self.invited)
        for player in self.lead, self.mate:
            await player.fill("Join", numbers="str 10, survival 90")

    async def struggle(self, command="survival start"):
        await self.struggle_lobby(command)
        await begin(self.gm)

    async def questions(self):
        await self.struggle_lobby("contest start", "chess +1, go +2")

    async def held(self):
        await self.struggle()
        for player in self.gm, self.lead, self.mate:
            await player.tap("Fight on")
        await self.gm.slash("conflict undo")

    async def contest(self):
        await self.struggle("contest start")

    async def fate(self):
        await self.contest()
        await self.gm.tap("Roll to the end")
