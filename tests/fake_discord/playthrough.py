"""Whole games, improvised from the verbs of the controls on show, and repeated move for move."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import sqlalchemy as sa

from tests.fake_discord.duels import REVEAL
from tests.fake_discord.world import PATIENCE_SECONDS, until

_MOST_TURNS = 60
_CLOSING_VERBS = ("rematch", "review")
_PUBLIC_VERBS = "assist", "roll", "spend", "keep", "tier", "disarm", "pair", "refight", "fate"
_LAST_CHANCE = re.compile(r"\n⚠️ (No \w+ left for|Both are out of) .*")
"""A result between quick reveals has this warning only if it is sent before the next reveal."""
_FIGHTER = {"numbers": "str 14, agi 12, survival 9, fighting +3, sword d8"}


@dataclass(frozen=True)
class Game:
    name: str
    command: str
    options: dict
    join: str
    joining: tuple[dict | None, ...]
    """What each player enters in the form, if any. In `teams` mode they take sides in turn."""
    undoes: int = 0
    conflicts: int = 1
    """How many it must come to, at least."""
    by_token: bool = False
    """It is played in a DM between friends, where pickers come from Choose here."""
    points: dict | None = None
    """What the GM enters in the Points form before Begin."""


_DUEL = {"modifier": "5", "strikes": "3/3"}
_QUICK = _DUEL | {"pace": "quick"}
_TEAMS = {"mode": "teams", "strikes": "3/3", "pace": "quick"}
_OGRE = {"opposition": "Ogre", "numbers": "str 16, survival 20, fighting +2, club d6"}
_HIDDEN = {"hidden": True}
_POOLS = {"modifier": "5", "ruleset": "pools"}
_POINTS = {"members": "1,2,3", "fate": "2", "persona": "1"}
_FIVE = ({"modifier": "5"},)
GAMES = (
    Game("quick duel", "duel challenge", _QUICK, "join", _FIVE),
    Game("narrated duel", "duel challenge", _DUEL | {"pace": "narrated"}, "join", _FIVE),
    Game("a GM and a team, with undo", "conflict start", _DUEL, "join", _FIVE * 2, undoes=2),
    Game("two teams, with undo", "conflict start", _TEAMS, "join", _FIVE * 4, undoes=1),
    Game("survival, with undo", "survival start", _OGRE, "enter", (_FIGHTER,) * 2, undoes=1),
    Game("a hidden foe, and Help", "conflict start", _DUEL | _HIDDEN, "join", _FIVE * 4, undoes=1),
    Game("a hidden ogre", "survival start", _OGRE | _HIDDEN, "enter", (_FIGHTER,) * 2),
    Game("best of three", "duel challenge", _QUICK | {"best_of": 3}, "join", _FIVE, conflicts=2),
    Game("a cup of three", "tournament start", {}, "cup-join", (None,) * 3, conflicts=2),
    Game("friends’ DM", "duel challenge", _QUICK, "join", _FIVE, conflicts=2, by_token=True),
    Game("pools, with points", "conflict start", _POOLS, "join", _FIVE * 2, 1, points=_POINTS),
)


@dataclass(frozen=True)
class _Tap:
    player: int
    private: bool
    control: tuple
    value: str | None = None
    typed: dict | None = None
    instead: str = ""
    """The id of a private control, to use in place of the one that was found."""
    bare: bool = False


@dataclass(frozen=True)
class _Command:
    name: str
    options: dict = field(default_factory=dict)
    after: int = 0
    """How far play has come before it."""


async def _answered(send):
    return await send()


class Playthrough:
    """`answers` sends an interaction, and gives None if the bot died without answering it."""

    def __init__(self, game, discord, database, answers=_answered):
        self._game, self._database, self._answers = game, database, answers
        self._moves, self._ids, self._cups = [], [], []
        self.channel = discord.chat() if game.by_token else discord.server().channel()
        self.players = [discord.user(name) for name in ("Ann", "Bo", "Cy", "Di", "Ed")]
        if game.by_token:
            del self.players[2:]

    async def improvise(self, luck):
        """Plays to the end, or for long enough, pausing after each move for all of its cards."""
        game = self._game
        await self._try(_Command(game.command, game.options))
        for player, typed in enumerate(game.joining, 1):
            doors = [*map(self._key, self._live.having(game.join))]
            door = doors[player % 2 if game.options.get("mode") == "teams" else 0]
            assert await self._try(_Tap(player, False, door, typed=typed)), game.name
        if game.points:
            any_control, form = self._key(self._live.having("begin")[0]), "points:{conflict}:0"
            assert await self._try(_Tap(0, False, any_control, typed=game.points, instead=form))
        for begin in self._live.having("begin") + self._live.having("cup-begin"):
            # Without its argument, Begin does not wait for the solver's word on the odds.
            key = self._key(begin)
            assert await self._try(_Tap(0, False, key, bare=key[0] == "begin")), game.name
        undoes, seen = game.undoes, 0
        for _ in range(_MOST_TURNS * game.conflicts):
            history = await self._history()
            if undoes and any(dice != "[]" for *_, dice in history[seen:]):
                undoes -= await self._try(_Command("conflict undo", after=len(history)))
            seen = len(await self._history())
            if not (await self._choose(luck) or await self._move_in_public(luck)):
                assert {*await self._ask("stage FROM conflicts")} == {("sealed",)}, game.name
                break
        assert not game.undoes or undoes < game.undoes, f"{game.name}: nothing was undone"
        was_spent = any('"replaced"' in event for _, _, event, _ in await self._history())
        assert was_spent or not game.points, f"{game.name}: no point was spent"
        assert len(self._ids) >= game.conflicts, game.name

    async def repeat(self, other):
        """Makes another's moves, each as soon as it can be made."""
        for move in other._moves:
            try:
                await self._make(move)
            except TimeoutError as error:
                seen = (self._places[-1], *(player.dm for player in self.players))
                last = [card.text for each in seen for card in each.messages[-1:]]
                error.add_note(f"{self._game.name} never offered {move}. It shows {last}")
                raise
        await self._settle()

    async def record(self):
        """All that the players saw, and every event, die and saved total in the database."""
        shown = [card for place in self._places for card in place.messages]
        cards = [
            (_LAST_CHANCE.sub("", card.text), [*map(self._key, card.controls)]) for card in shown
        ]
        if self._game.by_token:
            # With no nonce a card may come twice, but every result must come, and in order.
            cards = [*dict.fromkeys(pair for card in shown for pair in self._results(card))]
            assert cards
        # How a spent picker looks depends on whether its last tap was answered.
        dms = [len(player.dm.messages) for player in self.players]
        saved = await self._ask(
            "name, verve, survival, injuries FROM conflicts "
            "JOIN survivors ON survivors.server = conflicts.server",
            "ORDER BY name",
        )
        ids = "|".join(rf"{id}|( · |\\n){id[:4]}" for id in (*self._ids, *self._cups))
        seen = (*cards, dms, *await self._history(), *saved)
        return [re.sub(rf"<t:\d+|\d{{17,}}|{ids}", "", str(each)) for each in seen]

    def _results(self, card):
        duel = next(n for n, id in enumerate(self._ids) if id[:4] in card.text.split()[-1:])
        return [(duel, *each) for each in REVEAL.findall(card.text)]

    @property
    def _places(self):
        threads = (c for c in self.channel.discord.channels.values() if c.parent is self.channel)
        return self.channel, *threads

    @property
    def _live(self):
        return self._places[-1].messages[-1]

    def _key(self, control):
        """All of a control's id that is the same in another run, with its conflict's number."""
        _, verb, id, *rest = control.get("custom_id", "::").split(":")
        rest = (each for each in rest if each not in self._cups)
        return verb, self._ids.index(id) if id in self._ids else None, *rest

    async def _choose(self, luck):
        """The first player with an open picker fills it in, and locks it."""
        for n, player in enumerate(self.players):
            for picker in (await self._seen_by(player, private=True))[-1:]:
                if locks := picker.having("lock") or picker.having("fight"):
                    picks = [*map(self._key, picker.having("pick"))]
                    while picks:
                        await self._try(_Tap(n, True, luck.choice(picks)))
                        slot, picker = picks[0][3], (await self._seen_by(player, private=True))[-1]
                        picks = [p for p in map(self._key, picker.having("pick")) if p[3] > slot]
                    if await self._try(_Tap(n, True, self._key(locks[0]))):
                        return True
        return False

    async def _move_in_public(self, luck):
        live = self._live
        controls = [each for verb in _PUBLIC_VERBS for each in live.having(verb)]
        again = live.having("rematch") if len(self._ids) < self._game.conflicts else []
        last = *live.having("next-duel"), *again
        for control in *luck.sample(controls, len(controls)), *last:
            listed = [each["value"] for each in control.get("options", ())]
            value = next((each for each in listed if each != "other"), None)
            for player in range(len(self.players)):
                if await self._try(_Tap(player, False, self._key(control), value)):
                    return True
        return await self._finalise()

    async def _finalise(self):
        """Goes straight to the Manage panel's button, once a closing card is there."""
        closing = [each for verb in _CLOSING_VERBS for each in self._live.having(verb)]
        if not (closing and await self._ask("1 FROM conflicts", "AND stage = 'ended'")):
            return False
        taps = (
            _Tap(player, False, self._key(closing[0]), instead="do:{conflict}:0:finalise")
            for player in range(len(self.players))
        )
        for tap in taps:
            if await self._try(tap):
                return True
        return False

    async def _try(self, move):
        """Makes a move, and keeps it unless it was refused."""

        async def versions():
            return await self._ask("version FROM conflicts"), await self._ask("changed FROM cups")

        before = await versions()
        await self._make(move)
        await self._settle()
        taken = await versions() != before
        self._moves += [move] if taken else []
        return taken

    async def _make(self, move):
        await (self._tap if isinstance(move, _Tap) else self._command)(move)

    async def _seen_by(self, player, private):
        if not self._game.by_token:
            places = [player.dm] if private else self._places
            return [card for place in places for card in place.messages]
        # After a kill, the last duel's closing card may come again, below the rematch's live card.
        choosing = [card for card in self.channel.messages[-2:] if card.having("choose")]
        if private and choosing:
            return await self._choose_here(player, choosing[-1])
        # Any command brings a token, for cards that were left without one.
        await self._insist(partial(player.command, self.channel, "conflict list"))
        return [] if private else self.channel.messages

    async def _choose_here(self, player, card):
        """The picker follows the tap's answer, so the bot may die in between."""
        (button,) = card.having("choose")
        while True:
            tap = await self._insist(partial(player.use, card, button))
            with suppress(TimeoutError):
                async with asyncio.timeout(2):
                    return await until(lambda t=tap: [m for m in t.replies if m is not card])

    async def _tap(self, move):
        player = self.players[move.player]
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (found := await self._find(player, move)):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        message, control = found[-1]
        if move.bare:
            control = control | {"custom_id": ":".join(control["custom_id"].split(":")[:4])}
        if move.instead:
            version, _, conflict, *_ = control["custom_id"].split(":")
            control = control | {"custom_id": f"{version}:{move.instead.format(conflict=conflict)}"}
        answer = await self._insist(partial(player.use, message, control, move.value))
        if move.typed:
            await self._insist(partial(player.submit, answer, **move.typed))

    async def _find(self, player, move):
        cards = [*await self._seen_by(player, move.private)]
        await self._note_ids()
        wanted = ((card, control) for card in cards for control in card.having(move.control[0]))
        return [(card, control) for card, control in wanted if self._key(control) == move.control]

    async def _command(self, move):
        """A command given twice acts twice, so they look before they repeat one."""
        if move.after:
            # A picker that an undo overtakes is never sent, so they wait for theirs.
            await self._settle()
        send = partial(self.players[0].command, self.channel, move.name, **move.options)
        while not await self._answers(send):
            if len(await self._history()) + len(await self._ask("1 FROM cups")) != move.after:
                break

    async def _insist(self, send):
        while not (answer := await self._answers(send)):
            pass
        return answer

    async def _settle(self):
        queued = "SELECT 1 FROM posts WHERE posts.due IS NOT NULL AND"
        waits = (
            ("conflicts", f"(due <= :now OR EXISTS ({queued} conflict_id = conflicts.id))"),
            ("cups", f"EXISTS ({queued} cup_id = cups.id)"),
        )
        async with asyncio.timeout(PATIENCE_SECONDS):
            for table, busy in waits:
                while await self._ask(f"1 FROM {table}", f"AND {busy}", now=time.time() + 60):
                    await asyncio.sleep(0.02)
                    await self._seen_by(self.players[0], private=False)
        await self._note_ids()

    async def _note_ids(self):
        self._ids = [id for (id,) in await self._ask("id FROM conflicts", "ORDER BY opened")]
        self._cups = [id for (id,) in await self._ask("id FROM cups")]

    async def _history(self):
        events = "number, card, event, dice FROM entries JOIN conflicts ON id = conflict_id"
        return await self._ask(events, "ORDER BY opened, number")

    async def _ask(self, what, more="", **values):
        server = self.channel.server
        # A cup's duels move to threads, so a game in a server is found by that.
        where = f"{'cups' if 'cups' in what else 'conflicts'}.{'server' if server else 'channel'}"
        sql = sa.text(f"SELECT {what} WHERE {where} = :place {more}")
        async with self._database.read() as connection:
            place = {"place": (server or self.channel).id}
            return (await connection.execute(sql, values | place)).all()
