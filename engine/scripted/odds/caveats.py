"""Says what the odds approximate or assume, wherever it applies."""

from engine.scripted.dice_systems import system_of
from engine.scripted.odds.answers import Outcome
from engine.scripted.odds.grid import Detail, Grid, disarms_under
from engine.scripted.odds.matchup import Matchup
from engine.scripted.ruleset import Effect


def caveats(matchup: Matchup, grid: Grid) -> tuple[str, ...]:
    """A sentence for each thing that is approximated when a matchup is solved on this grid."""
    said, lineup, dice = list(matchup.caveats), matchup.lineup, system_of(grid.ruleset)
    effects = {effect for row in grid.ruleset.table for cell in row for effect in cell.effects}
    armed = [member for team in lineup for member in team if len(member) > 1]
    if len(disarms_under(grid.ruleset)) == 1:
        armed = []
    if grid.detail is Detail.AVERAGE and any(len({m[0] for m in team}) > 1 for team in lineup):
        said.append("At this size, a team is counted as rolling its average, rounded.")
    if armed and grid.detail is not Detail.EXACT:
        said.append("At this size, gear is counted as if no more were lost to disarms.")
    elif armed:
        if any(len(member) > 2 for member in armed):
            said.append("A disarm is counted as taking the item worth most.")
        if Effect.TIERS in effects:
            said.append(
                "The top tier is counted as a disarm when the item averages "
                f"{dice.bonus_worth_a_disarm:+} or more over the four actions, "
                "and otherwise as edge."
            )
        if Effect.SPEND_MARGIN in effects:
            said.append("A margin is counted as buying a disarm only where the item is worth it.")
    if grid.heals_without_end:
        first, second = grid.ceiling
        said.append(f"Healing has no cap, but is counted only up to {first} and {second}.")
    return tuple(said)


def unrolled_strikes(matchup: Matchup, averaged: bool) -> str:
    """Says how the odds count starting strikes that have yet to be rolled."""
    first, second = matchup.full
    middling = f"a middling roll, {first} against {second}"
    unrolled = f"{system_of(matchup.ruleset).strikes_name.capitalize()} has yet to be rolled."
    if averaged:
        return f"{unrolled} Random play averages low to high rolls. Best play is for {middling}."
    return f"{unrolled} At this size, it is counted as {middling}."


def endless_play(outcome: Outcome) -> tuple[str, ...]:
    if not outcome.sometimes_endless:
        return ()
    return (
        f"Play that outlasts {len(outcome.lengths):,} rounds counts as endless: "
        "it scores as a draw, and is left out of the mean length.",
    )
