"""A conflict and a command give a new conflict, its history and its posts, or a refusal."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any, Generic, Literal

from engine import limits
from engine.dice import SeededDice
from engine.errors import BadInput, NotAllowed, Refusal
from engine.table import access, conscripting, consent
from engine.table.conflict import B, Conflict, S
from engine.table.deadlines import expect_deadline_can_be_kept
from engine.table.effects import Load, StoreEffect
from engine.table.game import Game
from engine.table.history import Entry, Noted
from engine.table.people import Who
from engine.table.pinging import ping_awaited_people
from engine.table.posts import Post, posts
from engine.table.preferences import (
    SettingsOfPerson,
    SettingsOfServer,
    expect_gm,
    takes_invitations,
)
from engine.table.sheets import dropped_sheets
from engine.table.state import Clock, Mode, Place, Stage, Table, Timeout
from engine.table.turn import Actor, Command, Context, Turn


@dataclass(frozen=True)
class Decision:
    """All that one command changes."""

    conflict: Conflict[Any, Any]
    entries: tuple[Entry, ...]
    posts: tuple[Post, ...]
    effects: tuple[StoreEffect, ...]
    sequel: "Decision | None" = None
    """A new conflict that the command opens, such as a rematch."""


@dataclass(frozen=True)
class Opening(Generic[B, S]):
    """A conflict to open."""

    game: Game[B, S]
    board: B
    mode: Mode
    place: Place
    setup: tuple[Command, ...] = ()
    """What the host has already said, applied as if they had tapped it."""
    invited: tuple[tuple[int, str], ...] = ()
    """Each user's id, and their name if it is known."""
    invited_roles: tuple[int, ...] = ()
    deadline: timedelta | None = None
    on_timeout: Timeout = Timeout.WAIT
    code: str | None = field(default=None, repr=False)
    only_one_in: Literal["channel", "server"] | None = None
    """Where the host may have only one such challenge open. None allows any number."""

    def loads(self, host: Actor) -> Iterator[Load[Any]]:
        """What opening the conflict needs from the store."""
        if self.mode is Mode.DUEL:
            yield from (SettingsOfPerson(user) for user, _ in self.invited)
        else:
            yield SettingsOfServer(host.server)
        for command in self.setup:
            yield from command.loads(host)


def open_conflict(opening: Opening[B, S], host: Actor, context: Context) -> Decision:
    """Makes a new conflict's lobby, with its invitations, and applies the host's set-up."""
    if len(opening.invited) + len(opening.invited_roles) > limits.INVITED:
        raise BadInput(f"Invite {limits.INVITED} people and roles at most.")
    conflict_id, seed = context.new_id_and_seed()
    clock = Clock(context.now, opening.deadline, opening.on_timeout)
    table = Table(
        conflict_id, opening.mode, opening.place, clock, invited_roles=opening.invited_roles, card=0
    )
    expect_deadline_can_be_kept(table)
    blank = opening.game.blank(table, opening.board, seed, opening.code)
    turn = Turn(opening.game, blank, host, context)
    if opening.mode is not Mode.DUEL:
        expect_gm(turn, host)
    turn.new_card()
    turn.tell(Noted("opened"), by=turn.enrol_actor())
    for user, name in opening.invited:
        if user == host.user and opening.mode is not Mode.TEAMS:
            raise BadInput("You cannot face yourself: nobody sits on both sides.")
        if opening.mode is Mode.DUEL and not takes_invitations(turn, user):
            raise NotAllowed(f"{name or 'That person'} does not take duel invitations.")
        who = turn.enrol(user, name)
        turn.set_person(who, replace(turn.table.people[who], invited=True))
    for command in opening.setup:
        command.apply(turn)
    turn.table = replace(turn.table, calling=tuple(w for w in turn.table.invited if w != turn.me))
    return _conclude(blank, turn, host)


def decide(
    game: Game[B, S],
    conflict: Conflict[B, S],
    actor: Actor | None,
    command: Command,
    context: Context,
    prompt: int | None = None,
) -> Decision:
    """Applies a command from `actor`, or None for Feint, at the `prompt` that a control names."""
    turn = Turn(game, conflict, actor, context)
    access.check(turn, command, prompt)
    # The table is public, so a secret pick cannot be what marks it.
    if command.accepts_given_place and not command.secret:
        conscripting.accept_place(turn)
    consent.apply_or_propose(turn, command)
    return _conclude(conflict, turn, actor, command.secret)


def expect_allowed(
    turn: Turn[Any, Any], kind: type[Command], prompt: int | None, *known: object
) -> None:
    """Refuses a kind of command that could not be given now, whatever was typed for it."""
    access.check(turn, kind, prompt)
    kind.check(turn, *known)


def is_possible(
    game: Game[B, S],
    conflict: Conflict[B, S],
    actor: Actor,
    asked: Command | type[Command],
    context: Context,
) -> bool:
    """Whether the actor could give a command, or a kind of command, now. Changes nothing."""
    try:
        if isinstance(asked, Command):
            decide(game, conflict, actor, asked, context)
        else:
            expect_allowed(Turn(game, conflict, actor, context), asked, None)
    except Refusal:
        return False
    return True


def _conclude(
    before: Conflict[B, S], turn: Turn[B, S], actor: Actor | None, secret: bool = False
) -> Decision:
    """Turns a finished turn into a decision: the computer moves, and pings and posts are added."""
    who = None if actor is None else turn.table.who(actor.user)
    if not secret:
        if who is not None:
            turn.set_person(who, replace(turn.table.people[who], seen=turn.now))
        _play_computer(turn)
        turn.game.conclude(before, turn)
        _mark_sides(turn, before)
        ping_awaited_people(turn, before)
    after = turn.conflict
    sequel = None
    if turn.sequel is not None:
        blank = replace(turn.sequel.conflict, table=replace(turn.sequel.table, card=0, prompt=0))
        sequel = _conclude(blank, turn.sequel, actor)
    # Redrawing a sealed conflict for an erasure would reopen every old thread that they played in.
    erasure = before.table.stage is Stage.SEALED and before.table.people != after.table.people
    sent = () if erasure and actor is None else _posts(before, turn, who)
    effects = *turn.effects, *dropped_sheets(before.table, after.table)
    return Decision(after, tuple(turn.entries), sent, effects, sequel)


def _posts(before: Conflict[B, S], turn: Turn[B, S], actor: Who | None) -> tuple[Post, ...]:
    after = turn.conflict
    old = turn.game.view(before)
    only_secrets = after.table is before.table and after.board is before.board
    new = old if only_secrets else turn.game.view(after)
    saw_secrets_change = [w for w in after.table.players if before.known_to(w) != after.known_to(w)]
    return posts(old, new, saw_secrets_change, turn.entries, actor, turn.now)


def _play_computer(turn: Turn[B, S]) -> None:
    """Makes the computer's moves, for as long as play waits for it."""
    while turn.wait.computer and turn.context.computer and not turn.table.clock.paused:
        # The computer's dice tell it nothing of the conflict's own.
        luck = SeededDice(str(turn.secret_dice.roll(f"computer.{turn.table.prompt}", 2**128)))
        view = turn.game.computer_view(turn.conflict)
        for command in turn.context.computer.moves(view, view.wait.computer[0], luck):
            turn.apply_as(None, command.apply)


def _mark_sides(turn: Turn[B, S], before: Conflict[B, S]) -> None:
    """Notes each person's side, and keeps it after they leave until their secrets are revealed."""
    if not turn.table.began:
        return
    for who, person in enumerate(turn.table.people):
        side = turn.table.side_of(who)
        lapsed = before.table.prompt != turn.table.prompt and not any(
            who in secret.witnesses for secret in turn.secrets
        )
        if side != person.side and (side is not None or lapsed):
            turn.set_person(who, replace(person, side=side))
