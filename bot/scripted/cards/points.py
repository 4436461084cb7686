"""Points: who has them, the form that gives them, and the question after a roll."""

from collections.abc import Iterable, Mapping

from bot.kit.card import Button, Card, Form, FormField, Option, says
from bot.kit.custom_id import control, panel_control
from bot.kit.phone import in_rows
from bot.kit.text import bold, count, escape, listed
from bot.scripted.cards import roll_results, story, words
from bot.scripted.cards.dice_words import dice_words
from bot.table.cards import frame
from bot.table.cards.game import Offer
from engine import limits
from engine.scripted import rolling, rounds
from engine.scripted.board import ScriptedView
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.spends import PointKind, Spend
from engine.scripted.events import PointsGiven
from engine.scripted.exchange import Exchange
from engine.scripted.moves import is_versus
from engine.scripted.points import GivePoints, has_only_idle_points, points_left
from engine.sides import SIDES, Side, both
from engine.table.story_lines import mid_sentence

MEMBERS = "members"
"""The form's field for who is given points. Each other field is named for a kind of point."""

_NOUNS = {
    PointKind.PLAIN: "point",
    PointKind.FATE: "fate point",
    PointKind.PERSONA: "persona point",
}
_USES = {
    PointKind.PLAIN: "Each rerolls a lost roll",
    PointKind.FATE: "Each opens sixes, or rerolls one failure",
    PointKind.PERSONA: "Each rerolls all failures",
}
_LABELS = {
    Spend.REROLL: "Spend",
    Spend.REROLL_FAILURES: "Reroll failures",
    Spend.REROLL_ONE_FAILURE: "Reroll one",
    Spend.OPEN_SIXES: "Open sixes",
}
_MEANINGS = {
    Spend.REROLL: "rolls again, and the new roll stands",
    Spend.REROLL_FAILURES: "costs a persona point",
    Spend.REROLL_ONE_FAILURE: "costs a fate point",
    Spend.OPEN_SIXES: "costs a fate point, adds a die for each six, and ends any rerolls",
}


def _amount(points: Mapping[PointKind, int]) -> str:
    return listed(count(number, _NOUNS[kind]) for kind, number in points.items())


def held(view: ScriptedView, seats: Iterable[int] | None = None) -> str:
    """A line that says what points these members, or all, have left. Empty if they have none."""
    table = view.table
    holders: dict[str, list[str]] = {}
    for seat in dict.fromkeys((each.id for each in table.seats) if seats is None else seats):
        if left := points_left(view.board, seat):
            holders.setdefault(_amount(left), []).append(escape(table.name(seat)))
    clauses = (
        f"{amount} {'for' if len(names) == 1 else 'each for'} {listed(names)}"
        for amount, names in holders.items()
    )
    return f"✨ {'; '.join(clauses)}." if holders else ""


def idle(view: ScriptedView) -> str:
    """A line that says whose points were for other dice, and so do not count. Empty if none."""
    table = view.table
    seats = (seat.id for seat in table.seats if has_only_idle_points(view.board, seat.id))
    if names := listed(escape(table.name(seat)) for seat in seats):
        return f"✨ {names} had points for other dice, which do not count here."
    return ""


def offers(view: ScriptedView) -> list[Offer]:
    """The button for Manage, once there is someone to give points to."""
    if not view.table.seats:
        return []
    return [Offer(Button("Points", panel_control(view, "points")), GivePoints, occasional=True)]


def form(view: ScriptedView) -> Form:
    table = view.table
    members = tuple(
        Option(
            table.name(seat.id),
            str(seat.id),
            f"Has {_amount(points_left(view.board, seat.id)) or 'none'}",
            chosen=not seat.npc,
        )
        for seat in table.seats
    )
    kinds = system_of(view.board.ruleset).point_kinds
    numbers = (
        FormField(
            kind,
            f"{_NOUNS[kind].capitalize()}s that each now has",
            _held_by_each_player(view, kind),
            hint=f"0 to {limits.POINTS}. {_USES[kind]}",
            limit=2,
            required=len(kinds) == 1,
        )
        for kind in kinds
    )
    label = "Who (everyone can see points)"
    who = FormField(MEMBERS, label, options=members, most=len(members), required=True)
    return Form("Points", panel_control(view, "points!"), (who, *numbers))


def _held_by_each_player(view: ScriptedView, kind: PointKind) -> str:
    """How many such points each player has. Empty if they have none, or different numbers."""
    players = (seat for seat in view.table.seats if not seat.npc)
    numbers = {points_left(view.board, seat.id)[kind] for seat in players}
    return str(numbers.pop() or "") if len(numbers) == 1 else ""


def points_given(view: ScriptedView, by: str, event: PointsGiven) -> Card:
    names = listed(escape(view.table.name(seat)) for seat in event.seats)
    each = "" if len(event.seats) == 1 else " each"
    return says(f"✨ {by} set {names} to {_amount(dict(event.left))}{each}.")


def spend_or_keep(view: ScriptedView) -> Card:
    """The dice as they lie, and the choice of those who could change them."""
    table, board, played, rolled = view.table, view.board, view.board.round, view.board.rolled
    assert rolled is not None
    names = both(lambda side: escape(table.name(board.actor(side))))
    pairing = story.Pairing(
        view, played.number, played.slot, played.shown.actions, names, is_versus(board)
    )
    stats = both(lambda side: rounds.stat_rolled(table, board, side))
    intents = board.stakes.intents
    asked = [board.actor(side) for side in SIDES if board.offered[side]]
    spends = dict.fromkeys(spend for side in SIDES for spend in board.offered[side])
    spend_buttons = (Button(_LABELS[s], control(view, "spend", s), "primary") for s in spends)
    return (
        says(
            f"{listed(bold(table.name(seat)) for seat in asked)} may spend a point on this roll.",
            *(story.revealed(pairing, intents) if any(said.text for said in intents) else ()),
            *roll_results.roll_lines(pairing, rolling.as_result(table, board, rolled), stats),
            *(_if_it_stands(view, rolled, side) for side in SIDES),
        )
        + says(*words.score(view, board.position.standing))
        + says(held(view, asked), *(f"**{_LABELS[s]}** {_MEANINGS[s]}." for s in spends))
        + says(frame.waiting(view, "choose"))
        + in_rows([*spend_buttons, Button("Keep", control(view, "keep"))])
    )


def _if_it_stands(view: ScriptedView, rolled: Exchange, side: Side) -> str:
    """What a side is about to lose or regain. It never says how a hidden foe would then look."""
    dice, changes = dice_words(view.board.ruleset), []
    if lost := story.strikes_lost(view, rolled, side):
        changes.append(f"lose {dice.amount(lost)}")
    if regained := story.strikes_regained(view, rolled, side):
        changes.append(f"win {dice.amount(regained)} back")
    name = mid_sentence(escape(view.table.side_name(side)))
    return f"If it stands, {name} will {listed(changes)}." if changes else ""
