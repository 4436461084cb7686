"""What a picker turns into once its round is under way: the script that was locked in."""

from bot.kit.card import Card, says
from bot.scripted.cards import words
from engine.scripted.board import ScriptedView
from engine.scripted.secret_script import pick_of, swaps_of
from engine.scripted.swaps import swaps_key


def recap(view: ScriptedView) -> Card:
    """The viewer's side's actions in the latest round, those still to be revealed included."""
    played, side = view.board.round, view.side
    if side is None or not played.reveals:
        return Card()
    actions = [reveal.actions[side] for reveal in played.reveals]
    to_come = swaps_of(view.secrets, side, played.number).order[len(actions) :]
    if swaps_key(played.number) in view.unseen:
        to_come = ()  # Their order was settled before the viewer sat down.
    for slot in to_come:
        if (pick := pick_of(view.secrets, side, played.number, slot)) is None:
            break  # It was chosen before the viewer sat down.
        actions.append(pick.value)
    whose = "Your side’s" if len(view.table.team(side)) > 1 else "Your"
    return says(f"{whose} script for round {played.number}", ", ".join(map(words.named, actions)))
