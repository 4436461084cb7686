"""Whole games, improvised from the verbs of the controls on show, and repeated move for move."""

import asyncio
import re
import time
from dataclasses import dataclass, field
from functools import partial

import sqlalchemy as sa

from tests.fake_discord.world import PATIENCE_SECONDS

_MOST_TURNS = 40
_PUBLIC_VERBS = "roll", "tier", "disarm", "pair", "refight", "fate", "finalise"
_FIGHTER = {"numbers": "str 14, agi 12, survival 9, fighting +3, sword d8"}


@dataclass(frozen=True)
class Game:
    name: str
    command: str
    options: dict
    join: str
    joining: tuple[dict, ...]
    """What each player enters in the form. In `teams` mode they take sides in turn."""
    undoes: int = 0


_DUEL = {"modifier": "5", "strikes": "3/3"}
_TEAMS = {"mode": "teams", "strikes": "3/3", "pace": "quick"}
_OGRE = {"opposition": "Ogre", "numbers": "str 16, survival 20, fighting +2, club d6"}
_FIVE = ({"modifier": "5"},)
GAMES = (
    Game("quick duel", "duel challenge", _DUEL | {"pace": "quick"}, "join", _FIVE),
    Game("narrated duel", "duel challenge", _DUEL | {"pace": "narrated"}, "join", _FIVE),
    Game("a GM and a team, with undo", "conflict start", _DUEL, "join", _FIVE * 2, undoes=2),
    Game("two teams, with undo", "conflict start", _TEAMS, "join", _FIVE * 4, undoes=1),
    Game("survival, with undo", "survival start", _OGRE, "enter", (_FIGHTER,) * 2, undoes=1),
)


@dataclass(frozen=True)
class _Tap:
    player: int
    by_dm: bool
    control: tuple[str, ...]
    value: str | None = None
    typed: dict | None = None
    bare: bool = False


@dataclass(frozen=True)
class _Command:
    name: str
    options: dict = field(default_factory=dict)
    after: int = 0
    """How long the history is before it."""


def _key(control):
    """A control's verb, prompt and arguments: all of its id that is the same in another run."""
    _, verb, _, *rest = control.get("custom_id", "::").split(":")
    return verb, *rest


async def _answered(send):
    return await send()


class Playthrough:
    """`answers` sends an interaction, and gives None if the bot died without answering it."""

    def __init__(self, discord, database, answers=_answered):
        self._database, self._answers, self._moves = database, answers, []
        self.channel = discord.server().channel()
        self.players = [discord.user(name) for name in ("Ann", "Bo", "Cy", "Di", "Ed")]

    async def improvise(self, game, luck):
        """Plays to the end, or for long enough, pausing after each move for all of its cards."""
        await self._try(_Command(game.command, game.options))
        for player, typed in enumerate(game.joining, 1):
            doors = [_key(each) for each in self.channel.messages[-1].having(game.join)]
            door = doors[player % 2 if game.options.get("mode") == "teams" else 0]
            assert await self._try(_Tap(player, False, door, typed=typed)), game.name
        for begin in self.channel.messages[-1].having("begin"):
            # Without its argument, Begin does not wait for the solver's word on the odds.
            assert await self._try(_Tap(0, False, _key(begin), bare=True)), game.name
        undoes, seen = game.undoes, 0
        for _ in range(_MOST_TURNS):
            history = await self._history()
            if undoes and any(dice != "[]" for *_, dice in history[seen:]):
                undoes -= await self._try(_Command("conflict undo", after=len(history)))
            seen = len(await self._history())
            if not (await self._choose(luck) or await self._move_in_public(luck)):
                assert await self._ask("stage FROM conflicts") == [("sealed",)], game.name
                break
        assert not game.undoes or undoes < game.undoes, f"{game.name}: nothing was undone"

    async def repeat(self, other):
        """Makes another's moves, each as soon as it can be made."""
        for move in other._moves:
            await self._make(move)
        await self._settle()

    async def record(self):
        """All that the players saw, and every event, die and saved total in the database."""
        ((id,),) = await self._ask("id FROM conflicts")
        cards = [(card.text, [*map(_key, card.controls)]) for card in self.channel.messages]
        # How a spent picker looks depends on whether its last tap was answered.
        dms = [len(player.dm.messages) for player in self.players]
        saved = await self._ask(
            "name, verve, survival, injuries FROM conflicts "
            "JOIN survivors ON survivors.server = conflicts.server",
            "ORDER BY name",
        )
        seen = (*cards, dms, *await self._history(), *saved)
        return [re.sub(rf"<t:\d+|\d{{17,}}|{id}| · {id[:4]}", "", str(each)) for each in seen]

    async def _choose(self, luck):
        """The first player with an open picker fills it in, and locks it."""
        for n, player in enumerate(self.players):
            picker = player.dm.messages[-1] if player.dm.messages else None
            locks = picker and (picker.having("lock") or picker.having("fight"))
            if locks:
                filled = set()
                while picks := [p for p in map(_key, picker.having("pick")) if p[2] not in filled]:
                    filled.add((pick := luck.choice(picks))[2])
                    await self._try(_Tap(n, True, pick))
                if await self._try(_Tap(n, True, _key(locks[0]))):
                    return True
        return False

    async def _move_in_public(self, luck):
        live = self.channel.messages[-1]
        controls = [each for verb in _PUBLIC_VERBS for each in live.having(verb)]
        for control in luck.sample(controls, len(controls)):
            listed = [each["value"] for each in control.get("options", ())]
            value = next((each for each in listed if each != "other"), None)
            for player in range(len(self.players)):
                if await self._try(_Tap(player, False, _key(control), value)):
                    return True
        return False

    async def _try(self, move):
        """Makes a move, and keeps it unless it was refused."""
        before = await self._ask("version FROM conflicts")
        await self._make(move)
        await self._settle()
        taken = await self._ask("version FROM conflicts") != before
        self._moves += [move] if taken else []
        return taken

    async def _make(self, move):
        await (self._tap if isinstance(move, _Tap) else self._command)(move)

    async def _tap(self, move):
        player = self.players[move.player]
        place = player.dm if move.by_dm else self.channel

        def on_show():
            shown = ((m, c) for m in place.messages for c in m.controls if _key(c) == move.control)
            return next(shown, None)

        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (found := on_show()):
                await place.change()
        message, control = found
        if move.bare:
            control = control | {"custom_id": ":".join(control["custom_id"].split(":")[:4])}
        answer = await self._insist(partial(player.use, message, control, move.value))
        if move.typed:
            await self._insist(partial(player.submit, answer, **move.typed))

    async def _command(self, move):
        """A command given twice acts twice, so they look before they repeat one."""
        if move.after:
            # A picker that an undo overtakes is never sent, so they wait for theirs.
            await self._settle()
        send = partial(self.players[0].command, self.channel, move.name, **move.options)
        while not await self._answers(send) and len(await self._history()) == move.after:
            pass

    async def _insist(self, send):
        while not (answer := await self._answers(send)):
            pass
        return answer

    async def _settle(self):
        queued = "SELECT 1 FROM posts WHERE conflict_id = conflicts.id AND posts.due IS NOT NULL"
        busy = f"AND (conflicts.due <= :now OR EXISTS ({queued}))"
        async with asyncio.timeout(PATIENCE_SECONDS):
            while await self._ask("1 FROM conflicts", busy, now=time.time() + 60):  # noqa: ASYNC110
                await asyncio.sleep(0.03)

    async def _history(self):
        events = "number, card, event, dice FROM entries JOIN conflicts ON id = conflict_id"
        return await self._ask(events, "ORDER BY number")

    async def _ask(self, what, more="", **values):
        sql = sa.text(f"SELECT {what} WHERE channel = :channel {more}")
        async with self._database.read() as connection:
            return (await connection.execute(sql, values | {"channel": self.channel.id})).all()
