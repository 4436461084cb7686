"""The card for a rolled exchange or contest: the story, a line for each roll, then the score."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.kit.card import Card, Colour, says
from bot.kit.descriptions import quoted
from bot.kit.text import bold, escape, listed
from bot.scripted.cards import narration, story, words
from bot.scripted.cards.dice_words import dice_words
from bot.scripted.cards.dice_words.interface import Edges, NamedBonus
from engine.scripted import contest
from engine.scripted.actions import EXCHANGES
from engine.scripted.board import ScriptedView
from engine.scripted.dice_systems import system_of
from engine.scripted.dice_systems.spends import Spend
from engine.scripted.events import Contested, Resolved, Said, Topic
from engine.scripted.exchange import Exchange, tests_of
from engine.scripted.rolls import Roll
from engine.scripted.ruleset import Test
from engine.sides import SIDES, Pair, Side, both, other
from engine.table.history import Entry
from engine.table.people import Words

_SPENT = {
    Spend.REROLL: "spent a point",
    Spend.REROLL_FAILURES: "spent persona on the failures",
    Spend.REROLL_ONE_FAILURE: "spent fate on one failure",
    Spend.OPEN_SIXES: "spent fate on the sixes",
}


def exchange(view: ScriptedView, event: Resolved, earlier: Sequence[Entry], is_live: bool) -> Card:
    """The card for a rolled exchange. The `earlier` entries on its card hold people's words.

    The edge for the next roll is shown only while the card `is_live`, and that roll is to come.
    """
    rolled, stats = event.exchange, _said(earlier, "stat")
    pairing = story.Pairing(
        view,
        event.round,
        event.slot,
        both(lambda side: rolled.moves[side].action),
        both(lambda side: escape(view.table.name(event.seats[side], event.holders[side]))),
        versus=any(move.versus for move in rolled.moves),
    )
    consequences = story.consequences(pairing, rolled)
    if descriptions := list(_descriptions(pairing, event, earlier)):
        # People have told it themselves, and a story line might contradict them.
        first, second = (pairing.actions[side].title() for side in pairing.order)
        telling = [f"{first} met {second}.", *descriptions, consequences or "Nothing came of it."]
    else:
        telling = [f"{story.story_line(pairing, rolled)} {consequences}".strip()]
    after = event.after if is_live else replace(event.after, edge=(0, 0))
    score = says(*words.score(view, after), f"*Exchange {event.round}.{event.slot + 1}*")
    return (
        says(*telling)
        + says(*roll_lines(pairing, event, stats))
        + score
        + Card(
            colour=Colour.RESULT,
            chapter=f"Round {event.round} · exchange {event.slot + 1} of {EXCHANGES}",
            details=tuple(_reasons_for_edge(pairing, event)),
        )
    )


def _said(earlier: Sequence[Entry], about: Topic) -> Pair[Words]:
    """Each side's words on one topic, from the entries just before a roll."""
    found: dict[tuple[Side, str], str] = {}
    for entry in reversed(earlier):
        if not isinstance(entry.event, Said):
            break
        found[entry.event.side, entry.event.about] = entry.words
    return both(
        lambda s: Words(found.get((s, about), ""), link=found.get((s, f"{about} link"), ""))
    )


def _descriptions(
    pairing: story.Pairing, event: Resolved, earlier: Sequence[Entry]
) -> Iterator[str]:
    """What the actors and their helpers wrote, each under its speaker's name."""
    intents, help_given = _said(earlier, "intent"), _said(earlier, "help")
    for side in pairing.order:
        if intents[side].text:
            yield f"{words.EMOJI[pairing.actions[side]]} **{pairing.names[side]}**:"
            yield quoted(intents[side])
        if (helper := event.helpers[side]) is not None:
            yield from narration.helped(pairing.view, helper, help_given[side])


def roll_lines(pairing: story.Pairing, event: Resolved, stats: Pair[Words]) -> Iterator[str]:
    """Any ties and spent points, and then each side's action with the roll that counts."""
    dice = dice_words(pairing.view.board.ruleset)
    yield from (_tie(tie[0]) for tie in event.exchange.ties if tie[0])
    for spent in event.exchange.spent:
        had = dice.total(spent.replaced).replace("*", "")
        yield f"✨ {pairing.names[spent.side]} had {had}, and {_SPENT[spent.spend]}."
    yield from (_action_line(pairing, event, side, stats[side]) for side in pairing.order)


def _tie(roll: Roll) -> str:
    return f"Tied at {roll.total}, so both rolled again."


def _action_line(pairing: story.Pairing, event: Resolved, side: Side, stat: Words) -> str:
    """One side's action with its roll, or with the reason that it had none."""
    action, cell, roll = pairing.actions[side], pairing.cells[side], event.exchange.rolls[side]
    line = f"{words.EMOJI[action]} {pairing.names[side]} · {action.title()}"
    if roll is None:
        if cell.test is Test.AUTO:
            return f"{line}, unopposed"
        return f"{line}, useless against {pairing.actions[other(side)].title()}"
    dice = dice_words(pairing.view.board.ruleset)
    if words.hidden(pairing.view, side):
        return f"{line} {dice.total(roll)}"
    bonuses = _bonuses(pairing.view, event, side)
    sources = edges(pairing.view, event.exchange, side)
    line += f" {dice.roll(roll, words.stat(stat.text), bonuses, sources)}"
    target = dice.missed_target(cell, roll)
    return f"{line}, needed {target}" if target else line


def edges(view: ScriptedView, rolled: Exchange, side: Side) -> Edges:
    """Where the edge on one side's roll came from."""
    cell = tests_of(view.board.ruleset, rolled.moves)[side]
    return Edges(cell.edge, rolled.before.edge[side], rolled.moves[side].granted_edge)


def _bonuses(view: ScriptedView, event: Resolved, side: Side) -> list[NamedBonus]:
    """The name and size of each bonus from gear and Help."""
    items = view.board.combatant(event.seats[side]).items
    used = (items[n] for n in event.items[side])
    bonuses = words.bonuses(used, event.exchange.moves[side].action)
    if not bonuses:  # Earlier releases recorded only the sum.
        bonuses.append(NamedBonus("gear", event.gear[side]))
    if event.helpers[side] is not None:
        bonuses.append(NamedBonus("help", system_of(view.board.ruleset).help_bonus))
    return [*bonuses, words.lent(view, event.lenders[side])]


def _reasons_for_edge(pairing: story.Pairing, event: Resolved) -> Iterator[str]:
    """Why each roll had its edge, for the transcript, whose reader has not seen the reveal."""
    rolled, dice = event.exchange, dice_words(pairing.view.board.ruleset)
    if advantage := pairing.advantage():
        yield advantage
    for side in pairing.order:
        causes = {
            "edge from an earlier exchange": rolled.before.edge[side],
            "this roll’s adjustment": rolled.moves[side].granted_edge,
        }
        reasons = listed(reason for reason, edge in causes.items() if edge)
        if reasons and (roll := rolled.rolls[side]):
            yield f"{pairing.names[side]} {dice.dice_kept(roll)}, counting {reasons}."


def one_roll(view: ScriptedView, event: Contested, earlier: Sequence[Entry]) -> Card:
    """A contest, in which one roll settles everything."""
    names, dice = both(lambda s: view.table.name(event.seats[s])), dice_words(view.board.ruleset)
    stats, intents = _said(earlier, "stat"), _said(earlier, "intent")
    *ties, last = event.throws
    lines = [f"{bold(names[contest.winner(event.throws)])} won the contest."]
    for side in SIDES:
        if intents[side].text:
            lines += f"{bold(names[side])}:", quoted(intents[side])
    lines += (_tie(tie[0]) for tie in ties)
    for side in SIDES:
        if words.hidden(view, side):
            rolled = dice.total(last[side])
        else:
            bonuses = [NamedBonus(dice.strikes, event.added[side])]
            rolled = dice.roll(
                last[side], words.stat(stats[side].text), bonuses, Edges(granted=last[side].edge)
            )
        lines.append(f"{escape(names[side])} {rolled}")
    return says(*lines) + Card(colour=Colour.RESULT)
