"""Who may do what, and when. Every command passes through here."""

from collections.abc import Iterator
from typing import Any

from engine.errors import NotAllowed, NotNow, Stale
from engine.table.competition import CompetitionsRunBy
from engine.table.effects import Load
from engine.table.preferences import SettingsOfServer
from engine.table.state import Mode, Stage, Table
from engine.table.turn import Actor, Command, Role, Turn

_WRONG_STAGE = {
    Stage.LOBBY: "This conflict has not begun yet.",
    Stage.PLAYING: "This conflict is under way.",
    Stage.ENDED: "This conflict is over.",
    Stage.SEALED: "This conflict is over and sealed.",
}
_FIXTURE_TERMS_ARE_FIXED = (
    "A tournament sets this match’s terms, and it must have a winner. "
    "A player can walk away, and the organiser can award it."
)


def roles(table: Table, actor: Actor | None) -> Role:
    """The roles that an actor has at a table. Being a referee or an organiser is checked apart."""
    if actor is None:
        return Role.FEINT
    who, held = table.who(actor.user), Role.ANYONE
    if who is not None and who == table.gm:
        held |= Role.GM
    if who in table.players:
        held |= (Role.PLAYER | Role.DUELLIST) if table.mode is Mode.DUEL else Role.PLAYER
    if actor.manager and actor.server is not None and actor.server == table.place.server:
        held |= Role.MANAGER
    return held


def loads(command: Command | type[Command], actor: Actor | None) -> Iterator[Load[Any]]:
    """What must be read from the store before `check` can judge a command."""
    if actor is not None and Role.REFEREE in command.by:
        yield SettingsOfServer(actor.server)
    if actor is not None and Role.ORGANISER in command.by:
        yield CompetitionsRunBy(actor.user)


def as_referee(turn: Turn[Any, Any], command: Command | type[Command]) -> bool:
    """Whether the actor gives this command as a server's referee, of a duel that is not in DMs."""
    table, actor = turn.table, turn.actor
    if actor is None or Role.REFEREE not in command.by or turn.who in table.players:
        return False
    in_the_open = table.mode is Mode.DUEL and table.began and not table.place.in_dms
    settings = turn.load(SettingsOfServer(table.place.server))
    appointed = settings is not None and settings.referee_role in actor.roles
    return in_the_open and appointed and actor.server == table.place.server


def as_organiser(turn: Turn[Any, Any], command: Command | type[Command]) -> bool:
    """Whether the actor gives this command as the organiser of a fixture that others play."""
    table, actor = turn.table, turn.actor
    if actor is None or Role.ORGANISER not in command.by or turn.who in table.players:
        return False
    if table.fixture is None or not table.began:
        return False
    theirs = turn.load(CompetitionsRunBy(actor.user)) or frozenset()
    return table.fixture.competition in theirs or Role.MANAGER in roles(table, actor)


def as_official(turn: Turn[Any, Any], command: Command | type[Command]) -> bool:
    """Whether the actor gives this command as a referee or organiser, who needs no agreement."""
    return as_referee(turn, command) or as_organiser(turn, command)


def may_watch(table: Table, actor: Actor) -> bool:
    """Whether someone may be shown the public side of a conflict."""
    if table.who(actor.user) is not None:
        return True
    if table.played_in_dms:
        return False
    here = actor.channel is not None and actor.channel == table.place.channel
    return here or Role.MANAGER in roles(table, actor)


def check(
    turn: Turn[Any, Any], command: Command | type[Command], prompt: int | None = None
) -> None:
    """Refuses a command that is the wrong person's, or comes at the wrong time."""
    table = turn.table
    if not as_official(turn, command):
        if not command.by & roles(table, turn.actor):
            raise NotAllowed(_who_may_do_it(table, command.by))
        if table.fixture and turn.actor and (command.changes_terms or not table.began):
            raise NotAllowed(
                _FIXTURE_TERMS_ARE_FIXED
                if table.began
                else "This match begins in a moment, by itself."
            )
    if command.brings_someone and turn.actor and turn.actor.server != table.place.server:
        raise NotNow("To bring someone into a conflict, ask in its own server.")
    if command.game not in (None, turn.game.name):
        raise NotNow(f"That is for {command.game} conflicts, and this is a {turn.game.name} one.")
    if prompt not in (None, table.prompt):
        raise Stale("That moment has passed, so nothing changed.")
    if table.stage not in command.stages:
        raise NotNow(_WRONG_STAGE[table.stage])
    if table.clock.paused and not command.while_paused:
        raise NotNow("This conflict is paused. It goes on after /conflict resume.")


def _who_may_do_it(table: Table, allowed: Role) -> str:
    """The refusal that says who may give a command: `Only the GM can do that.`"""
    duel = table.mode is Mode.DUEL
    names = [
        name
        for role, name, applies in (
            (Role.GM, "the GM", not duel),
            (Role.DUELLIST | Role.PLAYER, "a duellist", duel),
            (Role.PLAYER, "someone playing in this conflict", not duel),
            (Role.REFEREE, "a referee who is not playing", duel and allowed is Role.REFEREE),
            (Role.MANAGER, "someone with Manage Server", table.place.server is not None),
        )
        if applies and role & allowed
    ]
    if not names:
        return "A duel has no GM, so that does not apply." if duel else "That is only for duels."
    could_join = Role.PLAYER in allowed and table.stage is Stage.PLAYING and not duel
    how_to_join = " To join, tap Manage." if could_join else ""
    return f"Only {' or '.join(names)} can do that.{how_to_join}"
