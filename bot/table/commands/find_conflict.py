"""Finds the conflict that a command means, or asks which if it is not obvious."""

from collections.abc import Callable, Collection

from bot.kit.responder import Request
from bot.kit.text import listed
from bot.table.cards import frame
from engine.errors import NotNow
from engine.services.referee import AnyView
from engine.table.access import roles
from engine.table.state import Stage, Table
from engine.table.turn import Command, Role

UNSEALED = (Stage.LOBBY, Stage.PLAYING, Stage.ENDED)


def _is_named(table: Table, wanted: str) -> bool:
    # Discord sends a suggestion's whole label once the text has been touched.
    labelled = wanted.rpartition(" · ")[2] == table.tag
    return labelled or wanted == table.id or wanted in table.title.casefold()


async def find_conflict(
    request: Request,
    named: str | None,
    stages: Collection[Stage] = UNSEALED,
    fits: Callable[[AnyView], bool] = lambda view: view.viewer is not None,
    *,
    elsewhere: bool = True,
) -> AnyView:
    """The conflict that is `named`, or else the obvious one. Refuses if several are as likely.

    It prefers a conflict in this channel, then one that `fits`, then one still being played.
    Without `elsewhere`, a conflict in this channel is preferred even if it does not fit.
    """
    views = await request.referee.conflicts_for(request.actor, stages)
    if named:
        wanted = named.strip().casefold()
        views = [view for view in views if _is_named(view.table, wanted)]
        if not views:
            return await request.referee.view(wanted[:20], request.actor)

    def is_here(view: AnyView) -> bool:
        place = view.table.place
        return place.in_dms if request.in_own_dm else place.channel == request.actor.channel

    # A conflict that has just ended here is what is meant, rather than one in another channel.
    views = [view for view in views if is_here(view) and (fits(view) or not elsewhere)] or views
    for narrow in (fits, lambda view: not view.table.over):
        views = [view for view in views if narrow(view)] or views
    if not views:
        raise NotNow("You have no conflict that this applies to. /conflict list shows yours.")
    if len(views) > 1 and not (is_here(views[0]) and all(view.table.over for view in views)):
        titles = listed((view.table.label for view in views[:5]), "or")
        raise NotNow(f"Which conflict: {titles}? Choose it with the conflict option.")
    return views[0]


async def run_command(request: Request, named: str | None, command: Command, done: str) -> AnyView:
    """Gives a command to the conflict that is meant, and confirms it privately."""

    def fits(view: AnyView) -> bool:
        table = view.table
        held = roles(table, request.actor) & ~Role.MANAGER
        timely = table.stage in command.stages and command.game in (None, view.game)
        return bool(command.by & held) and timely

    before = await find_conflict(request, named, fits=fits, elsewhere=False)
    # What is typed for a conflict elsewhere, such as a hidden foe's numbers, is not for this chat.
    place = before.table.place
    shown_here = place.channel == request.actor.channel and not place.in_dms
    request.options_are_public = shown_here and not (command.secret or before.table.hidden)
    view = await request.referee.play_as_seen(before, request.actor, command)
    await request.say(frame.confirmation(view, command, done))
    return view


async def open_conflicts(request: Request) -> list[AnyView]:
    """The open conflicts that someone hosts, plays in or is invited to."""
    views = await request.referee.conflicts_for(request.actor, (Stage.LOBBY, Stage.PLAYING))
    return [v for v in views if v.viewer in (v.table.host, *v.table.players, *v.waiting_for)]
