"""What a game must provide for its conflicts to be drawn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.kit.card import Button, Card, Menu
from engine.encounters.encounter import Prepared
from engine.services.referee import AnyView
from engine.table.history import Entry, Event
from engine.table.turn import Command


@dataclass(frozen=True)
class Offer:
    """A control for the Manage panel, shown to those who could give the command behind it."""

    control: Button | Menu
    needs: Command | type[Command] | None = None
    occasional: bool = False
    """Whether the control goes behind More on a crowded panel."""


@dataclass(frozen=True)
class SeatForms:
    """A game's Join and Add NPC: the verbs that open their forms, and the commands behind them."""

    join_verb: str
    join: type[Command]
    npc_verb: str
    add_npc: type[Command]


@dataclass(frozen=True)
class GameCards:
    """How a game draws itself."""

    lobby: Callable[[AnyView], Card]
    told: Callable[[AnyView, Entry, Sequence[Entry]], Card]
    """Draws one of the game's events, given the entries before it on the same card."""
    prompt: Callable[[AnyView, Sequence[Entry]], Card]
    """What play is waiting for, with its controls, under the card's entries."""
    picker: Callable[[AnyView], Card | None]
    """The viewer's secret choice, if they have one to make or change."""
    closing: Callable[[AnyView, Sequence[Entry]], Card]
    """What follows the verdict, given the whole history. Its controls are all buttons."""
    moment: Callable[[AnyView], str]
    """Where play stands, in a few words: `round 2, exchange 1`."""
    rules: Callable[[AnyView], Card]
    """The rules that this conflict is played by."""
    recap: Callable[[AnyView], Card] = lambda view: Card()
    """The viewer's part in the latest round, which takes the place of their spent picker."""
    offers: Callable[[AnyView], Sequence[Offer]] = lambda view: ()
    """The controls that the game adds to the Manage panel."""
    outlive_undo: tuple[type[Event], ...] = ()
    """The game's events that still stand when the roll on their card is undone."""
    losses: tuple[str, ...] = ()
    """What can carry over into a next scene. Each word goes to the game."""
    loss_name: Callable[[AnyView, str], str] = lambda view, loss: loss
    """What one of the `losses` is called, after the word “Lost”."""
    carries_over: Callable[[AnyView], Card] = lambda next_scene: Card()
    """What would carry over, given the lobby that Next scene would open with the same foes."""
    encounter: Callable[[Prepared[Any]], Card] = lambda prepared: Card()
    """The game's part of an encounter's card, with any controls that edit that part."""
    truth: Callable[[AnyView], Card] = lambda view: Card()
    """A hidden foe's real numbers. It is called only for a viewer who may see them."""
    called_off: Callable[[AnyView], Card] = lambda view: Card()
    """What still stands when play ends with no result, in place of `closing`."""
    home: Mapping[str, Card] = field(default_factory=dict)
    """What the game adds to each page of `/feint`: `home`, `run`, `characters` and `rules`.

    `welcome` takes the place of `home` for someone who has never played.
    """
    seat_forms: SeatForms | None = None
    """The game's Join and Add NPC, if people and NPCs can join once play has begun."""


GAME_CARDS: dict[str, GameCards] = {}
"""Each game's cards, by the name stored with each conflict. `register_games` fills it."""
