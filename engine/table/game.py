"""What a game must provide for the table to run it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from engine.dice import commitment
from engine.table.conflict import B, Conflict, S, View, Wait
from engine.table.effects import Load
from engine.table.history import Entry
from engine.table.people import Seat, Who, Words
from engine.table.state import Stage, Table
from engine.table.turn import Command, Turn


@dataclass(frozen=True)
class Game(Generic[B, S]):
    """What the table needs of a game."""

    name: str
    state: type[Conflict[B, S]]
    events: object
    """The union of the game's event types."""
    proposable: tuple[type[Command], ...]
    """The game's commands that can be proposed, for the GM or the other duellist to agree to."""
    begin: Callable[[Turn[B, S]], None]
    """Starts play when the lobby closes, or refuses."""
    wait: Callable[[Table, B], Wait]
    """Whose moves the game needs next."""
    default: Callable[[Turn[B, S], tuple[int, ...]], None]
    """Makes the default move for these seats or, given none, for the GM."""
    undo: Callable[[Turn[B, S], bool], None]
    """Steps back one roll; the flag says that this roll ended the conflict."""
    rematch: Callable[[Table, B], B]
    """Gives the board as it was in the lobby, for a rematch to start from."""
    forget: Callable[[Table, B, Who], B]
    """The board without any text that this person wrote."""
    replay: Callable[[B, Iterable[Entry]], None]
    """Plays a history again up to this board, and raises `Mismatch` where it does not follow."""
    step: Callable[[Turn[B, S]], None] = lambda turn: None
    """Moves play on when the delay given to `Turn.next_prompt` has passed."""
    unready: Callable[[Table, B], str | None] = lambda table, board: None
    """Why play cannot begin yet, or None if it can."""
    recorded: Callable[[B], B] = lambda board: board
    """As much of the board as goes into an exported record."""
    loads: Callable[[B], Iterable[Load[Any]]] = lambda board: ()
    """What any turn on this board needs from the store."""
    board_for: Callable[[Table, B, Who | None], B] = lambda table, board, viewer: board
    """As much of the board as one viewer may see."""
    entry_for: Callable[[Table, B, Who | None, Entry], Entry | None] = lambda t, b, who, told: told
    """As much of an entry as one viewer may see. None hides that the event happened at all."""
    was_even: Callable[[B, Sequence[Entry]], bool] = lambda board, history: False
    """Whether a finished duel was on equal terms throughout."""
    describe: Callable[[Turn[B, S], Words], None] | None = None
    """Takes the actor's words as the description of what they are doing now, or refuses."""
    reseat: Callable[[Turn[B, S], Seat], None] = lambda turn, seat: None
    """Called when a seat has just been taken out of the turn order, or put back."""
    compromises: Callable[[Table, B], bool] = lambda table, board: False
    """Whether the conflict's ending leaves the loser terms to propose."""
    next_scene: Callable[[Table, B, frozenset[str]], B] | None = None
    """The next lobby's board, for the seats of the new table, with the named losses kept."""
    from_format_1: Callable[[dict[str, Any]], None] = lambda state: None
    """Upgrades the game's part of a state that 0.1.0 or 0.2.0 stored, in the parsed JSON."""
    conclude: Callable[[Conflict[B, S], Turn[B, S]], None] = lambda before, turn: None
    """Called at the end of every public turn, with the conflict as it was before the turn."""

    def blank(self, table: Table, board: B, seed: str, code: str | None = None) -> Conflict[B, S]:
        """A new conflict of this game, with no secrets."""
        return Conflict(self.name, table, board, seed, code=code)

    def view(self, conflict: Conflict[B, S], viewer: Who | None = None) -> View[B, S]:
        """Lists what one person may see or, with no viewer, what the channel does."""
        table, side = conflict.table, conflict.table.side_of(viewer)
        ours = (secret for secret in conflict.secrets if secret.side == side)
        return View(
            game=conflict.game,
            table=table,
            board=self.board_for(table, conflict.board, viewer),
            wait=self.current_wait(table, conflict.board),
            commitment=commitment(conflict.seed),
            seed=conflict.seed if table.shows_seed else None,
            viewer=viewer,
            side=side,
            secrets=conflict.known_to(viewer),
            unseen=tuple(secret.key for secret in ours if viewer not in secret.witnesses),
            code=conflict.code if viewer == table.host else None,
        )

    def computer_view(self, conflict: Conflict[B, S]) -> View[B, S]:
        """The computer's view: the public one, or the GM's if the foe is hidden."""
        return self.view(conflict, conflict.table.host if conflict.table.hidden else None)

    def current_wait(self, table: Table, board: B) -> Wait:
        """What `wait` says while the conflict is in play. At other stages, nobody is awaited."""
        return self.wait(table, board) if table.stage is Stage.PLAYING else Wait()

    def history(
        self, conflict: Conflict[B, S], entries: Iterable[Entry], viewer: Who | None = None
    ) -> tuple[Entry, ...]:
        """Entries as one person may see them. No entry leaves the engine by any other way."""
        shown = (self.entry_for(conflict.table, conflict.board, viewer, e) for e in entries)
        return tuple(filter(None, shown))
