"""Says what the odds approximate or assume, wherever it applies."""

from engine.scripted.odds.answers import Outcome
from engine.scripted.odds.grid import Detail, Grid, disarms_under
from engine.scripted.odds.lineup import WORTH_A_DISARM
from engine.scripted.odds.matchup import Matchup
from engine.scripted.ruleset import Effect


def caveats(matchup: Matchup, grid: Grid) -> tuple[str, ...]:
    said, lineup = list(matchup.caveats), matchup.lineup
    armed = [member for team in lineup for member in team if len(member) > 1]
    if len(disarms_under(grid.ruleset)) == 1:
        armed = []
    if grid.detail is Detail.AVERAGE and any(len({m[0] for m in team}) > 1 for team in lineup):
        said.append("At this size, a team is counted as rolling its average modifier, rounded.")
    if armed and grid.detail is not Detail.EXACT:
        said.append("At this size, gear is counted as if no more were lost to disarms.")
    elif armed:
        if any(len(member) > 2 for member in armed):
            said.append("A disarm is counted as taking the item worth most.")
        if any(Effect.TIERS in cell.effects for row in grid.ruleset.table for cell in row):
            said.append(
                "The top tier is counted as a disarm when the item averages "
                f"{WORTH_A_DISARM:+} or more over the four actions, and otherwise as edge."
            )
    if grid.heals_without_end:
        first, second = grid.ceiling
        said.append(f"Strikes have no cap, but are counted only up to {first} and {second}.")
    return tuple(said)


def endless_play(outcome: Outcome) -> tuple[str, ...]:
    if not outcome.sometimes_endless:
        return ()
    return (
        f"Play that outlasts {len(outcome.lengths):,} rounds counts as endless: "
        "it scores as a draw, and is left out of the mean length.",
    )
