"""The parts of a card that every game shares."""

from collections.abc import Callable
from dataclasses import replace

from bot.kit.card import Button, Card, Colour, FormField, buttons, fine_print, says
from bot.kit.custom_id import CustomId, control, panel_control
from bot.kit.phone import in_rows
from bot.kit.prose import phrase
from bot.kit.text import bold, escape, listed, people, person, soon, when
from bot.table.cards import aftermath, concealing, duels
from bot.table.cards.crowding import buttons_on
from bot.table.cards.notes import deadline_terms, verdict
from engine import limits
from engine.dice import fingerprint
from engine.services.referee import AnyView
from engine.sides import SIDES, Side
from engine.table.consent import deciders, place_proposed
from engine.table.deadlines import deadline_at, due
from engine.table.people import Seat, Who
from engine.table.state import Mode, Table, Trouble
from engine.table.story_lines import mid_sentence
from engine.table.turn import Command

BACK_HOME = Button("Back", CustomId("home"))


def sides(
    table: Table, heading: Callable[[Side], str], member: Callable[[Seat], str], brief: bool = False
) -> Card:
    """Both sides and their goals. The game adds its numbers to each heading and member.

    In brief, for a large table, the means are left out.
    """
    card = Card()
    for side in SIDES:
        goal, name = table.goals[side].text, bold(table.side_name(side))
        members = {seat.id: _member(table, seat, member(seat), brief) for seat in table.team(side)}
        if len(members) == 1:
            name += members.popitem()[1]
        card += says(
            f"{name}{heading(side)}",
            f"🎯 {phrase(goal)}" if goal else "",
            *(f"• {escape(table.name(seat))}{rest}" for seat, rest in members.items()),
        )
    return card


def _member(table: Table, seat: Seat, numbers: str, brief: bool) -> str:
    """What follows a member's name."""
    holder = "" if seat.holder is None or seat.npc else table.people[seat.holder].name
    player = f" ({escape(holder)})" if holder and seat.name not in ("", holder) else ""
    means = f" · {phrase(seat.means)}" if seat.means and not brief else ""
    numbers = f" {numbers}" if numbers else ""
    return f"{player}{numbers}{means}"


def lobby_terms(table: Table, *waiting: str) -> Card:
    """A lobby's last paragraph: whose it is, its clock, and what it is `waiting` for."""
    held = [person(table, who) for who in table.invited if who not in table.players]
    held += [f"<@&{role}>" for role in table.invited_roles]
    return says(
        "" if table.gm is None else f"GM: {person(table, table.gm)}",
        f"Issued to: {listed(held)}" if held and table.gm is not None else "",
        "Played in DMs, once accepted." if table.place.in_dms else "",
        deadline_terms(table),
        *waiting,
    )


def lobby_controls(view: AnyView, join: str, set_up: str, *more: Button) -> Card:
    """A lobby's buttons. `join` and `set_up` are the verbs of the game's own forms."""
    table = view.table
    if table.mode is Mode.DUEL:
        accepted = bool(table.team(1))
        accept = Button("Accept", control(view, join), "secondary" if accepted else "success")
        withdraws = table.place.channel is None or (accepted and not table.invited)
        return buttons(
            accept if table.place.channel else None,
            Button("Withdraw" if withdraws else "Decline", control(view, "decline")),
            Button("Set up", control(view, join, "host"), "primary" if accepted else "secondary"),
            *more,
        )
    joins = [Button("Join", control(view, join), "success")]
    if table.mode is Mode.TEAMS:
        joins = [Button(f"Join side {s + 1}", control(view, join, s), "success") for s in SIDES]
    return buttons(
        *joins,
        Button("Set up", control(view, set_up)),
        Button("Begin", control(view, "begin"), "primary"),
        *more,
    )


def back_to_manage(view: AnyView) -> Button:
    return Button("Back", panel_control(view, "manage", "here"))


def are_you_sure(label: str, meaning: str, back: Button, yes: CustomId) -> Card:
    """Asks before what cannot be undone. Back comes first, where a double tap would land."""
    return (
        Card(f"{label}?")
        + says(meaning)
        + buttons(back, Button(f"Yes, {label.lower()}", yes, "danger"))
    )


def lobby_wait(table: Table, unready: str | None) -> str:
    """Who must tap what for play to begin. `unready` is the game's own first obstacle."""
    if table.mode is Mode.GM and table.team(0) and not table.team(1):
        return "⏳ Waiting for players to tap **Join**."
    return f"⏳ {escape(unready)}" if unready else "⏳ Waiting for the GM to tap **Begin**."


def goal_field(view: AnyView, name: str, label: str, side: Side | None) -> FormField:
    text = "" if side is None else view.table.goals[side].text
    return FormField(name, label, text, "What winning would get", limits.GOAL, long=True)


def goal_fields(view: AnyView) -> tuple[FormField, FormField]:
    gm = view.table.mode is Mode.GM
    return (
        goal_field(view, "goal", "The opposition’s goal" if gm else "Side 1’s goal", 0),
        goal_field(view, "players_goal", "The players’ goal" if gm else "Side 2’s goal", 1),
    )


def unused_goal(view: AnyView, typed: str) -> str:
    """Tells a joiner if the goal that they typed is not their side's."""
    goal = view.table.goals[view.side or 0]
    if not typed.strip() or goal.by == view.viewer or goal.text.split() == typed.split():
        return ""
    return f"Your side has a goal, which its lead or the GM can change. You typed: {escape(typed)}"


def only_renamed(kept: str) -> str:
    """Tells a GM what a foe kept with its new name, in case another foe was meant."""
    return f"Renamed. It keeps {kept}. For a new foe, change the name and the numbers together."


def commitment(view: AnyView) -> Card:
    """The end of every opening card: the sides' portraits and the dice's fingerprint."""
    return Card(shows_sides=True) + fine_print(f"Dice fingerprint: {fingerprint(view.commitment)}")


def choose_here(view: AnyView) -> Button:
    return Button("Choose here", control(view, "choose"), "primary")


def waiting(view: AnyView, what: str = "", any_one: bool = False) -> str:
    """A line that says who is waited for, to do `what`, and until when. `any_one` is enough."""
    table = view.table
    if not view.waiting_for:
        return ""
    cover = _may_fill_in(view)
    names = (person(table, who) for who in view.waiting_for if who not in cover)
    owing = listed(names, "or" if any_one else "and")
    line = f"⏳ Waiting for {owing} to {what}." if what else f"⏳ Waiting for {owing}."
    if cover:
        line += f" {people(table, cover)} may fill in."
    return f"{line}\n{due_line(table)}".strip()


def _may_fill_in(view: AnyView) -> list[Who]:
    """The people who owe no move themselves, but may move for a late teammate."""
    table = view.table
    owing = {table.seat(seat).holder for seat in view.wait.seats}
    if owing.isdisjoint(table.clock.late):
        return []
    return [who for who in view.waiting_for if who not in owing and who != table.gm]


def due_line(table: Table) -> str:
    deadline = deadline_at(table)
    if deadline is None:
        return ""
    return f"⏰ {'Overdue since' if table.clock.overdue else 'Due'} {when(deadline)}"


def proposal(view: AnyView) -> Card:
    table, asked = view.table, view.table.proposal
    if asked is None:
        return Card()
    place = place_proposed(asked)
    where = f": <#{place.channel}>" if place else "."
    return says(
        f"❓ {person(table, asked.by)} asks to {escape(asked.summary)}{where}",
        f"It needs {people(table, deciders(table, asked.by))} to agree.",
    ) + buttons(
        Button("Agree", control(view, "answer", asked.number, 1), "success"),
        Button("Refuse", control(view, "answer", asked.number, 0)),
    )


def closing(view: AnyView, details: Card) -> Card:
    """The closing card: the verdict, the game's own `details`, and what may follow."""
    table, ending = view.table, view.table.ending
    assert ending is not None
    if not table.began:
        return says(verdict(table, ending)) + Card(colour=Colour.PLAIN)
    settling = aftermath.settling(view) if ending.has_result else Card()
    card = says(verdict(table, ending)) + duels.match_result(table)
    card += Card(colour=Colour.CLOSED, shows_sides=True) + details + settling
    card += concealing.once_shown(view) + _sealing(view)
    onward = aftermath.next_scene_button(view), duels.what_follows(view)
    return replace(card, rows=()) + in_rows([*buttons_on(settling), *onward, *buttons_on(details)])


def _sealing(view: AnyView) -> Card:
    """Whether undo is still open, and the dice's seed or when it will come."""
    table = view.table
    if table.hides_foe:
        return fine_print(concealing.when_dice_can_be_checked(table))
    if (seals := due(table)) is not None:
        return says(f"*Undo closes {soon(seals)}. The dice can be checked then.*")
    return fine_print(f"Sealed. The dice’s seed was {view.seed}")


def goals(table: Table) -> Card:
    """The lines that say whose goal was won, and whose was lost."""
    winner = table.ending.winner if table.ending else None
    return says(
        *(
            f"{'✅ Won' if winner in (side, None) else '❌ Lost'} by "
            f"{mid_sentence(escape(table.side_name(side)))}: {phrase(table.goals[side].text)}"
            for side in SIDES
            if table.goals[side].text
        )
    )


def confirmation(view: AnyView, command: Command, done: str) -> str:
    """What to tell someone in private, once their command has been saved."""
    table, asked = view.table, view.table.proposal
    if asked and (asked.by, asked.command) == (view.viewer, command.stored_as):
        done = f"Asked. It needs {people(table, deciders(table, asked.by))} to agree."
    return f"{done}\n{trouble(table.trouble)}" if table.trouble else done


def trouble(fault: Trouble) -> str:
    if fault.gone:
        return "⚠️ Its channel is gone or locked. Use `/conflict resume` in another channel."
    unseen = " If it is a private thread, @mention Feint there to let it in."
    return (
        f"⚠️ Feint needs {listed(f'**{name}**' for name in fault.missing)} in its channel. "
        "Nothing is lost: play goes on once that is granted, or after `/conflict resume` in "
        f"another channel.{unseen if 'View Channel' in fault.missing else ''}"
    )
