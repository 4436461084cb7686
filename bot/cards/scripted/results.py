"""What has happened: dice, effects, choices and corrections."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cards import frame
from bot.cards.card import Button, Card, Colour, buttons, says
from bot.cards.scripted import lobby, words
from bot.cards.text import bold, count, escape, listed, person, plus
from bot.custom_id import CustomId
from engine.scripted import contest
from engine.scripted.actions import EXCHANGES, Action
from engine.scripted.board import ScriptedView
from engine.scripted.events import (
    Began,
    Changed,
    Contested,
    Disarmed,
    Resolved,
    Said,
    Switched,
    TierChosen,
    Undone,
)
from engine.scripted.exchange import Roll, cells, margin
from engine.scripted.ruleset import Test
from engine.sides import SIDES, Pair, Side, both, other
from engine.table.history import Entry


def exchange_title(round_number: int, slot: int) -> str:
    return f"Round {round_number} · exchange {slot + 1} of {EXCHANGES}"


def who_does_what(names: Pair[str], actions: Pair[Action], intents: Pair[str]) -> Card:
    return says(
        *(
            f"{words.EMOJI[actions[side]]} {bold(names[side])} {actions[side]}s"
            + (f": “{escape(intents[side])}”" if intents[side] else ".")
            for side in words.telling_order(actions)
        )
    )


def told(view: ScriptedView, entry: Entry, earlier: Sequence[Entry]) -> Card:
    table, event = view.table, entry.event
    by = "Feint" if entry.by is None else person(table, entry.by)
    match event:
        case Began():
            return (
                Card(f"{lobby.title(view)} begins")
                + lobby.line_up(_as_it_began(view, event), event.standing.full)
                + frame.commitment(view)
            )
        case Resolved():
            return _resolved(view, entry.card, event, earlier)
        case Contested():
            return _contested(view, event, earlier)
        case TierChosen():
            name = bold(table.name(event.seat))
            if event.choice == "disarm":
                return says(f"{name} chooses to disarm.")
            return says(f"{name} takes both edges.", *words.score(table, event.after))
        case Disarmed():
            items = view.board.combatant(event.loser).items
            lost = entry.words if event.item is None else words.item(items[event.item])
            if not lost:
                return says(f"{bold(table.name(event.winner))} lets the disarm go.")
            return says(f"💥 {bold(table.name(event.loser))} loses: {escape(lost)}")
        case Undone():
            return _undone(view, by, event)
        case Changed():
            return _changed(view, by, event)
        case Switched(to="conflict"):
            return says(f"🔀 {by} draws it out into a scripted conflict.")
        case Switched():
            return says(f"🔀 {by} puts it all on one contest.")
    return Card()


def _as_it_began(view: ScriptedView, event: Began) -> ScriptedView:
    seats = tuple(replace(view.table.seat(s.seat), holder=s.holder) for s in event.starters)
    combatants = {
        s.seat: replace(view.board.combatant(s.seat), modifiers=s.modifiers, carried=s.gear)
        for s in event.starters
    }
    table, board = replace(view.table, seats=seats), replace(view.board, combatants=combatants)
    return replace(view, table=table, board=board)


def _said(earlier: Sequence[Entry], about: str) -> Pair[str]:
    """The words told just before a roll."""
    found: dict[Side, str] = {}
    for entry in reversed(earlier):
        if not isinstance(entry.event, Said):
            break
        if entry.event.about == about:
            found[entry.event.side] = entry.words
    return both(lambda side: found.get(side, ""))


def _dice(name: str, roll: Roll, stat: str, extra: int, extra_from: str) -> str:
    kept = roll.faces.index(roll.kept)
    faces = ", ".join(f"{f}" if n == kept else f"~~{f}~~" for n, f in enumerate(roll.faces))
    terms = f"{plus(roll.modifier - extra)}{stat and ' ' + escape(stat)}"
    terms += f" {plus(extra)} {extra_from}" if extra else ""
    return f"🎲 {escape(name)}: ({faces}) {terms} = **{roll.total}**"


def _why_kept(roll: Roll, causes: Sequence[tuple[int, str]]) -> str:
    reasons = listed(reason for edge, reason in causes if edge)
    if not roll.edge:
        return f"*Edges cancel: {reasons}*" if reasons else ""
    kept = "best" if roll.edge > 0 else "worst"
    return f"*{words.EDGES[roll.edge].capitalize()}, {kept} kept: {reasons}*"


def _resolved(view: ScriptedView, card: int, event: Resolved, earlier: Sequence[Entry]) -> Card:
    table, rolled, stats = view.table, event.exchange, _said(earlier, "stat")
    names = both(lambda side: table.name(event.seats[side], event.holders[side]))
    actions = both(lambda side: rolled.moves[side].action)
    tests = cells(view.board.ruleset, actions)
    lines = [f"*Tied at {tie[0].total}, so rolled again.*" for tie in rolled.ties if tie[0]]
    for side in words.telling_order(actions):
        if roll := rolled.rolls[side]:
            causes = (
                (
                    tests[side].edge,
                    f"{actions[side].title()} against {actions[other(side)].title()}",
                ),
                (rolled.before.edge[side], "an earlier exchange"),
                (rolled.moves[side].granted_edge, "this roll’s adjustment"),
            )
            lines += [
                _dice(names[side], roll, stats[side], event.gear[side], "gear"),
                _why_kept(roll, causes),
            ]
    if not all(rolled.rolls):
        lines[:0] = (f"*{line}*" for line in words.pairing(view.board.ruleset, actions))
    unnamed = (owed for owed in view.board.unnamed if owed.card == card and not view.seed)
    return (
        Card(exchange_title(event.round, event.slot), colour=Colour.RESULT)
        + who_does_what(names, actions, _said(earlier, "intent"))
        + says(*lines)
        + says(" ".join(_effects(view, event, names)), *words.score(table, event.after))
        + buttons(
            *(
                Button("Name the loss", CustomId("loss", table.id, 0, (f"{card}", f"{u.winner}")))
                for u in unnamed
            )
        )
    )


def _effects(view: ScriptedView, event: Resolved, names: Pair[str]) -> Iterator[str]:
    rolled = event.exchange
    tests = cells(view.board.ruleset, both(lambda side: rolled.moves[side].action))
    lead = margin(tests[0], rolled.rolls, 0)
    if tests[0].test is Test.CONTEST:
        yield f"{bold(names[lead < 0])} wins by {abs(lead)}." if lead else "A tie."
    effects = []
    for side in SIDES:
        won, mine, theirs = rolled.gains[side], escape(names[side]), escape(names[other(side)])
        regained = event.after.strikes[side] > rolled.before.strikes[side]
        effects += [
            (won.damage, f"{theirs} loses {_strikes(won.damage)}."),
            (won.healing and regained, f"{mine} recovers."),
            (won.healing and not regained, f"{mine} holds firm."),
            (won.boost, f"{mine} gains {words.EDGES[min(2, won.boost)]}."),
            (won.hinder, f"{theirs} is put at a disadvantage."),
            (won.disarm, f"{mine} earns a disarm."),
            (won.top_tier, f"{mine} reaches the top tier."),
        ]
    yield from [text for happened, text in effects if happened] or ["Nothing comes of it."]


def _strikes(number: int) -> str:
    return "a strike" if number == 1 else count(number, "strike")


def _contested(view: ScriptedView, event: Contested, earlier: Sequence[Entry]) -> Card:
    names, stats = both(lambda side: view.table.name(event.seats[side])), _said(earlier, "stat")
    *ties, last = event.throws
    lines = [f"*Tied at {tie[0].total}, so rolled again.*" for tie in ties]
    for side, roll in zip(SIDES, last, strict=True):
        lines += [
            _dice(names[side], roll, stats[side], event.added[side], "strikes"),
            _why_kept(roll, [(roll.edge, "this roll’s adjustment")]),
        ]
    lead = abs(last[0].total - last[1].total)
    return (
        Card("The contest", colour=Colour.RESULT)
        + says(
            *(
                f"{bold(names[s])}: “{escape(t)}”"
                for s in SIDES
                if (t := _said(earlier, "intent")[s])
            )
        )
        + says(*lines, f"{bold(names[contest.winner(event.throws)])} wins by {lead}.")
    )


def _undone(view: ScriptedView, by: str, event: Undone) -> Card:
    what = "the contest"
    if event.exchange:
        what = f"round {event.exchange[0]}, exchange {event.exchange[1] + 1}"
    back = (
        f"{escape(view.table.name(seat))} gets back: "
        + escape(view.board.combatant(seat).items[item].name)
        for seat, item in event.regained
    )
    return says(f"↩️ {by} undid {what}. The dice will fall the same.", *back)


def _changed(view: ScriptedView, by: str, event: Changed) -> Card:
    table, lines = view.table, []
    if event.seat is not None and any(seat.id == event.seat for seat in table.seats):
        name, items = bold(table.name(event.seat)), view.board.combatant(event.seat).items
        if event.modifiers:
            lines.append(
                f"📝 {by} set the modifier of {name} to {lobby.modifiers(event.modifiers)}."
            )
        if event.gear is not None:
            gear = ", ".join(escape(words.item(items[n])) for n in event.gear) or "none"
            lines.append(f"📝 {by} set the gear of {name}: {gear}")
    if event.strikes:
        lines.append(f"📝 {by} set the starting strikes.")
    if event.after:
        lines += [f"📝 {by} set the score.", *words.score(table, event.after)]
    if event.pace:
        lines.append(f"📝 {by} set the pace to {event.pace}.")
    if event.computer:
        how = "scripts their side again" if event.computer == "off" else "lets the computer script"
        lines.append(f"📝 {by} {how}.")
    return says(*lines)
