"""A conflict's whole history as a Markdown file, in the words of its cards."""

from collections.abc import Sequence
from itertools import chain, groupby, pairwise

from bot.kit.card import Card, File, says
from bot.kit.descriptions import Quotation
from bot.kit.text import bold, escape, when
from bot.table.cards import aftermath, concealing, conflict
from bot.table.cards.game import GAME_CARDS
from engine.record import write_record
from engine.services.referee import AnyView
from engine.table.deadlines import deadline_at
from engine.table.history import Entry
from engine.table.state import Stage

_TIME = "%Y-%m-%d %H:%M UTC"


def export(view: AnyView, history: Sequence[Entry]) -> Card:
    name = f"feint-{view.table.id}"
    check = "`feint verify` checks every die in the JSON record."
    if view.table.hides_foe:
        check = concealing.when_dice_can_be_checked(view.table)
    elif view.seed is None:
        check = "The dice can be checked once the conflict is sealed: export it again then."
    files = (
        File(f"{name}.md", transcript(view, history).encode()),
        File(f"{name}.json", write_record(view, history)),
    )
    return says(f"The record of {bold(view.table.title)}.", check) + Card(files=files)


def _standing(view: AnyView) -> str:
    """Where things stand, with the time written out, since only Discord draws its timestamps."""
    text, due = conflict.standing(view), deadline_at(view.table)
    return text.replace(when(due), f"{due:{_TIME}}") if due else text


def _not_yet_rolled(view: AnyView) -> Card:
    """The descriptions on the live card, which may have cut them short, each under its speaker."""
    playing = view.table.stage is Stage.PLAYING
    lines = GAME_CARDS[view.game].prompt(view, ()).lines if playing else ()
    return says(*chain(*(pair for pair in pairwise(lines) if isinstance(pair[1], Quotation))))


def transcript(view: AnyView, history: Sequence[Entry]) -> str:
    table = view.table
    by_card = groupby(sorted(history, key=lambda entry: entry.card), lambda entry: entry.card)
    cards = [conflict.told(view, list(entries)) for _, entries in by_card]
    cards.append(Card("The end" if table.over else "So far") + says(_standing(view)))
    cards.append(_not_yet_rolled(view))
    cards.append(conflict.last_word(view) + aftermath.outcome(table))
    seed = f"`{view.seed}`" if view.seed else "not shown yet"
    cards.append(
        Card("The dice")
        + says(f"Fingerprint (the seed’s SHA-256): `{view.commitment}`", f"Seed: {seed}")
    )
    opened = f"Opened {history[0].at:{_TIME}}." if history else ""
    blocks = [f"# {escape(table.title)}", opened]
    for card in cards:
        lines = (line.whole if isinstance(line, Quotation) else line for line in card.lines)
        # Two spaces keep Markdown from joining a paragraph's lines.
        text = "  \n".join((*lines, *map(escape, card.fine_print), *card.details)).replace(
            "  \n  \n", "\n\n"
        )
        if heading := card.title or card.chapter:
            blocks.append(f"## {heading}")
        blocks.append(text)
    return "\n\n".join(filter(None, blocks)) + "\n"
