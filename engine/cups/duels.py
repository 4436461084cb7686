"""Between a cup and the table: the duel that a bout opens, and what its ending means."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.cups.bracket import Slot
from engine.cups.cup import Cup, CupStage, Entrant
from engine.scripted.board import Board, Pace, ScriptedTurn
from engine.scripted.challenging import even_modifier
from engine.scripted.duel_terms import even_out
from engine.scripted.game import SCRIPTED
from engine.scripted.lobby import Join
from engine.scripted.swaps import ScriptSecret
from engine.sides import SIDES
from engine.table import seating
from engine.table.competition import Fixture, Match
from engine.table.deciding import Opening
from engine.table.fixtures import CallOff
from engine.table.matches import match_winner
from engine.table.state import Ending, Mode, Place, Table, Timeout
from engine.table.turn import Actor, Command, Role


@dataclass(frozen=True)
class _SeatOpponent(Command):
    by = Role.FEINT
    opponent: Entrant
    match: Match
    fixture: Fixture

    def apply(self, turn: ScriptedTurn) -> None:
        seating.add_seat(turn, 1, turn.enrol(*self.opponent))
        even_out(turn)
        turn.table = replace(turn.table, match=self.match, fixture=self.fixture)
        turn.accept_terms(turn.table.players)


def first_duel(cup: Cup, slot: Slot) -> tuple[Opening[Board, ScriptSecret], Actor]:
    """The opening of a bout's first duel, and its host. The duel begins once it has a thread."""
    terms, (first, second) = cup.terms, (cup.entrants[n or 0] for n in cup.bracket[slot].sides)
    fixture = Fixture(cup.id, cup.bracket.title(slot.round))
    opening = Opening(
        SCRIPTED,
        Board(terms.ruleset, Pace.QUICK, even=True, caps=terms.caps),
        Mode.DUEL,
        Place(cup.server, cup.channel, awaits_thread=True),
        (
            Join(str(even_modifier(terms.caps))),
            _SeatOpponent(second, Match(terms.best_of), fixture),
        ),
        deadline=terms.deadline,
        on_timeout=Timeout.FORFEIT,
    )
    return opening, Actor(first.user, first.name, cup.server, cup.channel)


def slot_of(cup: Cup, duel: str) -> Slot | None:
    """The bout that waits on this duel, if any still does."""
    waiting = (at for at, bout in cup.bracket.bouts() if bout.under_way and bout.duel == duel)
    return next(waiting, None) if cup.stage is CupStage.PLAYING else None


def after_duel(cup: Cup, slot: Slot, sealed: Table) -> Cup:
    """The cup with a sealed duel counted. Any next duel of the match must be open already."""
    bout, score, side = cup.bracket[slot], sealed.match_score, match_winner(sealed)
    assert score is not None, "a bout is a match"
    bout = replace(bout, wins=score.wins, duel=sealed.followed_by or bout.duel)
    erased = [bout.sides[s] or 0 for s in SIDES if sealed.team(s)[0].holder is None]
    if erased:
        return replace(cup, bracket=cup.bracket.with_bout(slot, bout)).with_withdrawn(*erased)
    if side is not None:
        played = score.winner is not None
        bout = replace(bout, outcome="played" if played else "forfeit", winner=bout.sides[side])
    elif sealed.followed_by is None:
        bout = replace(bout, outcome="nobody")
    return cup.with_bout(slot, bout)


def duels_to_end(before: Cup, after: Cup) -> Iterator[tuple[str, CallOff]]:
    """Each duel whose bout a change to the cup has settled, with the command that ends it."""
    for slot, was in before.bracket.bouts():
        bout = after.bracket[slot]
        if was.under_way and bout.duel and (bout.outcome or after.stage is CupStage.CANCELLED):
            ending = Ending("cancelled")
            if bout.winner is not None:
                side = SIDES[bout.sides.index(bout.winner)]
                ending = Ending("awarded" if bout.outcome == "awarded" else "walked", side)
            yield bout.duel, CallOff(ending)
