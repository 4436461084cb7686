"""What has happened: the line-up, results and choices."""

from collections.abc import Sequence
from dataclasses import replace

from bot.kit.card import Button, Card, Colour, buttons, fine_print, says
from bot.kit.custom_id import panel_control
from bot.kit.descriptions import quoted
from bot.kit.text import author, bold, clip, escape, listed, person, plus
from bot.scripted.cards import corrections, lobby, narration, story, words
from bot.table.cards import frame
from engine.scripted import contest
from engine.scripted.actions import EXCHANGES, Action
from engine.scripted.board import HELP_BONUS, ScriptedView
from engine.scripted.combatant import Combatant
from engine.scripted.events import (
    Began,
    Changed,
    Contested,
    Disarmed,
    Entered,
    Resolved,
    Revealed,
    Said,
    Starter,
    Switched,
    TierChosen,
    Topic,
    Undone,
)
from engine.scripted.exchange import Roll
from engine.sides import SIDES, Pair, Side, both, other
from engine.table.history import Entry
from engine.table.state import Stage, Words


def _does(name: str, action: Action, intent: Words) -> tuple[str, ...]:
    line = f"{words.EMOJI[action]} {bold(name)} {action}s"
    return (f"{line}:", quoted(intent)) if intent.text else (f"{line}.",)


def who_does_what(names: Pair[str], actions: Pair[Action], intents: Pair[Words]) -> list[str]:
    order = words.telling_order(actions)
    return [line for side in order for line in _does(names[side], actions[side], intents[side])]


def pairing(view: ScriptedView, names: Pair[str], actions: Pair[Action]) -> story.Pairing:
    sides = both(lambda side: escape(view.table.side_name(side)))
    return story.Pairing(
        view.board.ruleset, actions, both(lambda side: escape(names[side])), sides, view.concealed
    )


def told(view: ScriptedView, entry: Entry, earlier: Sequence[Entry]) -> Card:
    table, event = view.table, entry.event
    by = author(table, entry)
    match event:
        case Began():
            return (
                says(f"**{lobby.title(view)} begins:** {escape(table.title)}")
                + lobby.line_up(_as_it_began(view, event), event.standing.full)
                + frame.commitment(view)
            )
        case Entered(member) if not words.hidden(view, table.seat(member.seat).side):
            brought = _as_brought(view, member)
            return says(f"{bold(table.name(member.seat, member.holder))} {lobby.member(brought)}")
        case Revealed() if entry.card != table.card:
            moves = who_does_what(
                both(lambda s: table.name(event.seats[s])), event.actions, (Words(), Words())
            )
            return says(f"**Round {event.round}** opens. {' '.join(moves)}")
        case Resolved():
            return _resolved(view, entry.card, event, earlier)
        case Contested():
            return _contested(view, event, earlier)
        case TierChosen():
            name = bold(table.name(event.seat))
            if event.choice == "disarm":
                return says(f"{name} chooses to disarm.")
            return says(
                f"{name} takes double advantage, and hinders the other side.",
                *words.score(view, event.after),
            )
        case Disarmed():
            items = view.board.combatant(event.loser).items
            lost = entry.words if event.item is None else words.item(items[event.item])
            if not lost:
                return says(f"{bold(table.name(event.winner))} lets the disarm go.")
            loses = says(f"💥 {bold(table.name(event.loser))} loses: {escape(lost)}")
            return loses + another_stat(view, event)
        case Undone():
            return corrections.undone(view, by, event)
        case Changed():
            return corrections.changed(view, by, event)
        case Switched(to="conflict"):
            return says(f"🔀 {by} draws it out into a scripted conflict.")
        case Switched():
            return says(f"🔀 {by} puts it all on one contest.")
    return Card()


def _as_brought(view: ScriptedView, member: Starter) -> Combatant:
    combatant = view.board.combatant(member.seat)
    return replace(combatant, modifiers=member.modifiers, carried=member.gear)


def _as_it_began(view: ScriptedView, event: Began) -> ScriptedView:
    seats = tuple(replace(view.table.seat(s.seat), holder=s.holder) for s in event.starters)
    combatants = {s.seat: _as_brought(view, s) for s in event.starters}
    table, board = replace(view.table, seats=seats), replace(view.board, combatants=combatants)
    return replace(view, table=table, board=board)


def _said(earlier: Sequence[Entry], about: Topic) -> Pair[Words]:
    """The words told just before a roll."""
    found: dict[tuple[Side, str], str] = {}
    for entry in reversed(earlier):
        if not isinstance(entry.event, Said):
            break
        found[entry.event.side, entry.event.about] = entry.words
    return both(
        lambda s: Words(found.get((s, about), ""), link=found.get((s, f"{about} link"), ""))
    )


def _dice(name: str, roll: Roll, stat: Words, **extras: int) -> str:
    """A roll's arithmetic. `extras` are the parts of the modifier that are not the stat's."""
    faces = ", ".join(map(str, roll.faces))
    thrown = f"({faces}) keeps {roll.kept}" if roll.edge else f"({faces})"
    terms = [f"{plus(roll.modifier - sum(extras.values()))} {words.stat(stat.text)}".strip()]
    terms += (f"{plus(extra)} {source}" for source, extra in extras.items() if extra)
    return f"{name}: {thrown} {' '.join(terms)} = {roll.total}."


def _total(name: str, roll: Roll) -> str:
    return f"{name}: {roll.total} in all."


def _why_kept(name: str, roll: Roll, causes: Sequence[tuple[int, str]]) -> str:
    """Explains edge that the pairing alone does not."""
    if not (reasons := listed(reason for edge, reason in causes if edge)):
        return ""
    kept = f"kept {words.EDGE_DICE[roll.edge].lower()}" if roll.edge else "had edges that cancel"
    return f"{name} {kept}, counting {reasons}."


def _resolved(view: ScriptedView, card: int, event: Resolved, earlier: Sequence[Entry]) -> Card:
    table, rolled = view.table, event.exchange
    stats, intents = _said(earlier, "stat"), _said(earlier, "intent")
    names = both(lambda side: table.name(event.seats[side], event.holders[side]))
    met = pairing(view, names, both(lambda side: rolled.moves[side].action))
    order = words.telling_order(met.actions)
    no_dice = "" if any(rolled.rolls) else ", with no dice"
    working = [f"Round {event.round}, exchange {event.slot + 1}{no_dice}."]
    working += (f"Tied at {tie[0].total}, so rolled again." for tie in rolled.ties if tie[0])
    for side in order:
        if roll := rolled.rolls[side]:
            causes = (
                (rolled.before.edge[side], "edge from an earlier exchange"),
                (rolled.moves[side].granted_edge, "this roll’s adjustment"),
            )
            bonus = 0 if event.helpers[side] is None else HELP_BONUS
            working += [
                _total(names[side], roll)
                if words.hidden(view, side)
                else _dice(names[side], roll, stats[side], gear=event.gear[side], help=bonus),
                _why_kept(names[side], roll, causes),
            ]
    spoken: list[str] = []
    for side in order:
        if intents[side].text:
            spoken += _does(names[side], met.actions[side], intents[side])
        if (helper := event.helpers[side]) is not None:
            spoken += narration.helped(table.name(helper), _said(earlier, "help")[side])
    return (
        Card(
            colour=Colour.RESULT,
            chapter=f"Round {event.round} · exchange {event.slot + 1} of {EXCHANGES}",
        )
        + says(
            story.result(met, rolled),
            *spoken,
            " ".join((met.advantage(), *story.shortfalls(met, rolled))).strip(),
            *words.score(view, event.after),
            *story.last_chances(met, event),
        )
        + fine_print(*working)
        + _naming(view, card)
    )


def another_stat(view: ScriptedView, event: Disarmed) -> Card:
    """Tells the GM, for as long as someone still rolls the stat of a weapon that they have lost."""
    table, member = view.table, view.board.combatant(event.loser)
    if not event.was_rolled or event.item is None or table.over:
        return Card()
    still_lost = (event.loser, event.item) in view.board.position.lost
    if not (still_lost and member.rolls_with(event.item)):
        return Card()
    name, stat = escape(table.name(event.loser)), escape(words.stat(member.stat.text))
    gm = "" if table.gm is None else f" {person(table, table.gm)} can choose another stat."
    return says(f"⚠️ {name} still rolls {stat}.{gm}") + buttons(
        Button("Another stat", panel_control(view, "restat", event.loser))
    )


def _naming(view: ScriptedView, card: int) -> Card:
    """Buttons for those who disarmed someone with no listed gear."""
    table = view.table
    if table.stage is Stage.SEALED:
        return Card()
    owed = [each for each in view.board.unnamed if each.card == card]
    return buttons(
        *(
            Button(
                f"{clip(table.name(each.winner), 12)}: Name the loss"
                if len(owed) > 1
                else "Name the loss",
                panel_control(view, "loss", card, each.winner),
            )
            for each in owed
        )
    )


def _contested(view: ScriptedView, event: Contested, earlier: Sequence[Entry]) -> Card:
    names, stats = both(lambda side: view.table.name(event.seats[side])), _said(earlier, "stat")
    *ties, last = event.throws
    working = [f"Tied at {tie[0].total}, so rolled again." for tie in ties]
    for side, roll in zip(SIDES, last, strict=True):
        working += [
            _total(names[side], roll)
            if words.hidden(view, side)
            else _dice(names[side], roll, stats[side], strikes=event.added[side]),
            _why_kept(names[side], roll, [(roll.edge, "this roll’s adjustment")]),
        ]
    winner, intents = contest.winner(event.throws), _said(earlier, "intent")
    return (
        Card(colour=Colour.RESULT)
        + says(
            f"{bold(names[winner])} wins the contest. "
            f"{escape(names[other(winner)])} needed {last[winner].total + 1}.",
            *(
                line
                for side in SIDES
                if intents[side].text
                for line in (f"{bold(names[side])}:", quoted(intents[side]))
            ),
        )
        + fine_print(*working)
    )
