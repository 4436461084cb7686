"""An errand that plays a party's scene with swaps and points, and interrupts it at any moment."""

from datetime import timedelta

from engine.scripted.board import Phase
from engine.table.state import Stage
from tests.bot.effects import is_refusal
from tests.monkey.watching import awaited

_ROLLING_VERBS = "roll", "pass", "spend", "keep", "tier", "disarm", "resume"


async def play_a_scene(monkey):
    gm, *players = monkey.luck.sample([*monkey.people.values()], 4)
    luck, earlier = monkey.luck, {*monkey.watcher.conflicts}
    await monkey.hands.command(
        gm,
        "conflict start",
        sparing=0,
        modifier=luck.choice(["5", "party +1", "14"]),
        ruleset=luck.choice(["pools", "minimal-recovery"]),
        pace=luck.choice(["narrated", "post", "quick"]),
        hidden=luck.random() < 0.5,
        deadline="1h",
        on_timeout=luck.choice(["default", "teammate"]),
        **luck.choice([{}, {"length": "short"}, {"length": "long"}]),
    )
    for key in monkey.watcher.conflicts.keys() - earlier:
        await _Scene(monkey, key).play(players)


class _Scene:
    def __init__(self, monkey, key):
        self.monkey, self.key, self.luck = monkey, key, monkey.luck

    conflict = property(lambda self: self.monkey.watcher.conflicts[self.key])
    table = property(lambda self: self.conflict.table)
    gm = property(lambda self: self._person(self.table.host))

    @property
    def _chance_of_interruption(self):
        return 0.6 if self.conflict.board.phase is Phase.SPENDING else 0.25

    def _person(self, who):
        return self.monkey.people.get(self.table.people[who].user)

    async def play(self, players):
        for person in players:
            await self._tap(person, "join")
            if self.table.seat_of(self.table.who(person.id)) is None:
                await self._command(self.gm, "conflict replace", player=person.member, modifier="5")
        for _ in range(3):
            if not self.conflict.board.points:
                await self._under_manage("points")
        if self.luck.random() < 0.5:
            await self._tap(self.gm, "by-post")
        for verbs in ["begin"], ["begin-at", "begin:anyway"]:
            await self._tap(self.gm, *verbs)
        for _ in range(16):
            if self.key in self.monkey.watcher.conflicts and self.table.stage is Stage.PLAYING:
                await self._step()
        if self.key in self.monkey.watcher.conflicts and self.gm and self.table.began:
            await self._end()

    async def _step(self):
        waited_for = [self.monkey.people[user] for user in awaited(self.conflict)]
        if not waited_for:
            return await self.monkey.wait(timedelta(seconds=5))
        if self.conflict.board.phase is not Phase.SCRIPTING:
            await self._tap(self.luck.choice(waited_for), *_ROLLING_VERBS)
            return await self._perhaps_interrupt()
        for person in waited_for:
            await self._tap(person, "choose")
        for person in waited_for:
            # The first asks, and whoever is asked then answers.
            await self._tap(person, "fill-script" if person is self.gm else "swap", "unswap")
        await self._perhaps_interrupt()
        for person in waited_for:
            for verbs in ["pick"], ["lock", "lock-post"]:
                await self._tap(person, *verbs)
        return None

    async def _end(self):
        if not self.table.over:
            await self._command(self.gm, "conflict concede")
        for verb in self.luck.sample(["sure:show", "do:finalise", "scene"], 3):
            await self._under_manage(verb)
            await self._tap(self.gm, "do:show", "scene-to")
        await self._tap(self.gm, "rematch")

    async def _perhaps_interrupt(self):
        if (
            self.table.stage is not Stage.PLAYING
            or self.luck.random() >= self._chance_of_interruption
        ):
            return
        monkey, before, gm = self.monkey, self.conflict, self.gm
        seat = self.luck.choice(self.table.team(1))
        player = self._person(seat.holder) if seat.holder is not None else gm
        known = {person.user for person in self.table.people}
        outsider = self.luck.choice(
            [p for p in monkey.people.values() if p.id not in known] or [gm]
        )
        member = f"#{seat.id}"
        ways = {
            "undo": lambda: self._command(gm, "conflict undo"),
            "correction": lambda: self._command(gm, "conflict set", member=member, modifier="6"),
            "deadline": lambda: monkey.wait(timedelta(minutes=61)),
            "restart": monkey.restart,
            "handover": lambda: self._command(gm, "conflict handover", gm=outsider.member),
            "replacement": lambda: self._command(
                gm, "conflict replace", player=outsider.member, member=member
            ),
            "latecomer": lambda: self._command(
                gm, "conflict replace", player=outsider.member, modifier="4"
            ),
            "erasure": lambda: self._erase(player),
        }
        way = self.luck.choice([*ways])
        reply = await ways[way]()
        if not (reply and is_refusal(reply)):
            monkey.tally.note_interruption(before, way)

    async def _erase(self, person):
        await self.monkey.hands.command(person, "privacy")
        for verb in "erase?", "erase":
            await self.monkey.use_the_newest(person, verb, eagerness=0)

    async def _command(self, person, name, **given):
        hands = self.monkey.hands
        return await hands.command(person, name, sparing=0, conflict=self.key, **given)

    async def _tap(self, person, *verbs):
        if person and self.key in self.monkey.watcher.conflicts:
            await self.monkey.use_the_newest(person, *verbs, eagerness=0, at=self.table)

    async def _under_manage(self, verb):
        if not self.gm:
            return
        await self._command(self.gm, "conflict status")
        await self._tap(self.gm, "manage:")
        if not self.monkey.offered(self.gm, [verb], self.table):
            await self._tap(self.gm, "manage:more")
        await self._tap(self.gm, verb)
