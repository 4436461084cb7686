"""What a picker turns into once its round is under way: the script that was locked in."""

from bot.kit.card import Card, says
from bot.scripted.cards import words
from engine.scripted.board import ScriptedView
from engine.scripted.secret_script import pick_of, swaps_of


def recap(view: ScriptedView) -> Card:
    """The viewer's side's actions in the latest round, those still to be revealed included."""
    played, side = view.board.round, view.side
    if side is None or not played.reveals:
        return Card()
    actions = [reveal.actions[side] for reveal in played.reveals]
    for slot in swaps_of(view.secrets, side, played.number).order[len(actions) :]:
        if (pick := pick_of(view.secrets, side, played.number, slot)) is None:
            break  # It was chosen before the viewer sat down.
        actions.append(pick.value)
    whose = "Your side’s" if len(view.table.team(side)) > 1 else "Your"
    return says(f"{whose} script for round {played.number}", ", ".join(map(words.named, actions)))
