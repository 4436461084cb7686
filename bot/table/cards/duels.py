"""What a duel adds to the cards of any game: its match, walking away, and the referee's award."""

from bot.kit.card import Button, Card, Menu, Option, buttons, says
from bot.kit.custom_id import CustomId, control
from bot.kit.text import bold, escape
from engine.services.referee import AnyView
from engine.sides import SIDES, other
from engine.table.competition import MOST_DRAWS_IN_A_ROW, Match
from engine.table.matches import awaits_next_duel, match_winner
from engine.table.state import Stage, Table


def match_terms(table: Table) -> str:
    """A line that says which match a duel belongs to, and its score before this duel."""
    match, stage = table.match, f"{table.fixture.title}, " if table.fixture else ""
    if match is None:
        return ""
    length = f"best of {match.best_of}" if match.best_of > 1 else "first to win a duel"
    heading = f"🏅 {f'{stage}{length}'.capitalize()}."
    if not match.played:
        return f"{heading} A drawn duel is played again."
    line = f"{heading} Duel {match.played + 1}."
    if match.best_of > 1:
        line = f"{heading} Duel {match.played + 1}: {_score(table, match)}."
    if match.deadlocked:
        line += f" After {MOST_DRAWS_IN_A_ROW} draws running, one roll decides."
    return line


def match_result(table: Table) -> Card:
    """What a duel's ending means for its match."""
    match, winner = table.match_score, match_winner(table)
    if match is None or table.ending is None or not table.ending.has_result:
        return Card()
    if winner is None and match.best_of == 1:
        return says("🏅 A drawn duel does not count, so it is played again.")
    if winner is None:
        drawn = "A drawn duel does not count. " if table.ending.winner is None else ""
        return says(f"🏅 {drawn}In the best of {match.best_of}, {_score(table, match)}.")
    how = ""
    if match.winner is None:
        how = ", by award" if table.ending.how == "awarded" else ", by forfeit"
    elif match.best_of > 1:
        how = f", {match.wins[winner]}–{match.wins[other(winner)]}"
    holds_up_a_cup = table.fixture and table.stage is Stage.ENDED
    return says(
        f"🏅 {bold(table.side_name(winner))} won the match{how}.",
        "The cup moves on once this is finalised." if holds_up_a_cup else "",
    )


def _score(table: Table, match: Match) -> str:
    high, low = sorted(match.wins, reverse=True)
    if high == low:
        return f"it is level at {high}–{low}"
    return f"it is {high}–{low} to {escape(table.side_name(SIDES[match.wins.index(high)]))}"


def what_follows(view: AnyView) -> Button | None:
    """The closing card's Next duel or Rematch button, if either is open."""
    table = view.table
    if table.rematched:
        return None
    if table.match_goes_on:
        next_duel = Button("Next duel", control(view, "next-duel"), "primary")
        return next_duel if awaits_next_duel(table) else None
    if table.fixture:
        return None
    # In a GM's story, the obvious way on is Next scene.
    return Button(
        "Rematch", control(view, "rematch"), "primary" if table.gm is None else "secondary"
    )


def walk_away(view: AnyView) -> Button:
    return Button("Walk away", CustomId("walk", view.table.id))


def about_to_walk(view: AnyView) -> Card:
    binding = view.table.walking_away_forfeits
    return (
        Card("Walk away?", footer=view.table.label)
        + says("You forfeit the match." if binding else "The duel is off, and nobody loses.")
        + buttons(Button("Yes, walk away", CustomId("walk", view.table.id, 0, ("yes",)), "danger"))
    )


def award(view: AnyView) -> Menu:
    sides = tuple(Option(view.table.side_name(side), str(side)) for side in SIDES)
    return Menu("Award the duel to", CustomId("award", view.table.id), sides)
