"""One sentence that tells a round or a contest in the words of its kind of struggle."""

from collections import Counter
from collections.abc import Sequence

from bot.kit.text import escape, listed
from bot.survival.cards import words
from engine.sides import SIDES, Side, other
from engine.survival import contesting
from engine.survival.board import SurvivalView
from engine.survival.clash import Aim, Participant
from engine.survival.events import Contested, Fought
from engine.survival.story import OBSTACLE, Outcome, lines_for
from engine.table.story_lines import choose_line, fill_line


def of_a_round(view: SurvivalView, event: Fought) -> str:
    """Who hurt whom. A round in which somebody left, or nobody attacked, is told plainly."""
    attacks, members = event.clash.attacks, event.members
    if not attacks or any(member.plan.leave for member in members):
        return plainly(view, event)
    if len(_damage_taken(view, event)) != 1:
        outcome: Outcome = "both_hurt" if event.clash.harms else "nobody_hurt"
        return _tell(view, members, outcome, event.round, _side_names(view))
    hardest = max(attacks, key=lambda attack: attack.damage).aim
    pair = _attacker_and_target(event, hardest)
    names = {"winner": words.name(view, hardest.seat), "loser": words.name(view, hardest.target)}
    return _tell(view, pair, "one_hurt", event.round, names, view.table.seat(hardest.seat).side)


def verb(view: SurvivalView, event: Fought, aim: Aim, hit: bool) -> str:
    """What an attack did to its target: `hit` in combat, `shook` in a struggle of minds."""
    pair, side = _attacker_and_target(event, aim), view.table.seat(aim.seat).side
    return _tell(view, pair, "hit" if hit else "miss", event.round, {}, side)


def _attacker_and_target(event: Fought, aim: Aim) -> list[Participant]:
    return [member for member in event.members if member.seat in (aim.seat, aim.target)]


def plainly(view: SurvivalView, event: Fought) -> str:
    """A round as bare facts, which cannot contradict what people have written of it."""
    taken = _damage_taken(view, event)
    sides = (f"{_side_name(view, side)} took {taken[side]}" for side in SIDES if side in taken)
    return f"{listed(sides)} damage." if taken else "Nobody was hurt."


def of_a_contest(view: SurvivalView, event: Contested) -> str:
    step, won = event.rolled + len(event.pairs), contesting.winner(event)
    if won is None:
        return _tell(view, event.members, "contest_undecided", step, _side_names(view))
    names = {"winner": _side_name(view, won), "loser": _side_name(view, other(won))}
    return _tell(view, event.members, "contest_won", step, names, won)


def _tell(
    view: SurvivalView,
    members: Sequence[Participant],
    outcome: Outcome,
    step: int,
    names: dict[str, str],
    by: Side | None = None,
) -> str:
    """A line about these members. If all who oppose are obstacles, it is an obstacle's."""
    story = view.board.terms.kind.value if contesting.creatures(tuple(members), 0) else OBSTACLE
    return fill_line(choose_line(lines_for(story, outcome, by), view.table.id, step), **names)


def _damage_taken(view: SurvivalView, event: Fought) -> Counter[Side]:
    """The damage that each side took. A side that took none is left out."""
    taken = Counter[Side]()
    for harm in event.clash.harms:
        taken[view.table.seat(harm.seat).side] += harm.damage
    return taken


def _side_name(view: SurvivalView, side: Side) -> str:
    return escape(view.table.side_name(side))


def _side_names(view: SurvivalView) -> dict[str, str]:
    return {"first": _side_name(view, 0), "second": _side_name(view, 1)}
