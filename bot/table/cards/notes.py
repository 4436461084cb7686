"""Words for what happens at any table.

A name may be one or many, like "The wolves", so a verb after it is in the past or the future.
"""

from bot.kit.prose import phrase
from bot.kit.text import author, bold, escape, people, person, span
from engine.sides import other
from engine.table.history import Entry, Noted
from engine.table.state import Ending, Table, Timeout

ON_TIMEOUT = {
    Timeout.WAIT: "play keeps waiting",
    Timeout.TEAMMATE: "a teammate may fill in",
    Timeout.DEFAULT: "the default move is made",
    Timeout.FORFEIT: "the late side forfeits",
}


def deadline_terms(table: Table) -> str:
    clock = table.clock
    if clock.deadline is None and clock.on_timeout is Timeout.WAIT:
        return ""
    if clock.deadline is None:
        return f"⏰ There is no deadline, so “{ON_TIMEOUT[clock.on_timeout]}” does not apply yet."
    return f"⏰ {span(clock.deadline)} for each decision; then {ON_TIMEOUT[clock.on_timeout]}."


def note(table: Table, entry: Entry, event: Noted) -> str:
    """The line that tells a `Noted` event."""
    by = author(table, entry)
    named = people(table, event.people)
    seat = next((bold(table.name(each.id)) for each in table.seats if each.id == event.seat), "")
    match event.what:
        case "opened":
            return f"📜 {by} opened {bold(table.title)}."
        case "undone":
            return ""
        case "paused":
            return f"⏸️ {by} paused the conflict."
        case "resumed":
            return f"▶️ {by} resumed the conflict."
        case "moved":
            return f"▶️ {by} brought the conflict here."
        case "handed over":
            how = "took over as GM" if event.people == (entry.by,) else f"made {named} the GM"
            return f"📝 {by} {how}."
        case "replaced":
            newcomer, *former = (person(table, who) for who in event.people)
            return f"📝 {newcomer} took {f'over from {former[0]}' if former else 'an empty seat'}."
        case "seated" if not event.people:
            return f"📝 {by} brought in {seat}, to act from the next round."
        case "recast":
            return f"📝 {named} took the part of {seat}."
        case "sat out":
            return f"🪑 {by} took {seat} out of the turn order."
        case "returned":
            return f"📝 {seat} will be back in the turn order from the next round."
        case "seated":
            return f"📝 {named} took a seat{', from the next round' if table.began else ''}."
        case "turned down":
            return f"✋ {named} declined."
        case "given back":
            return f"📝 {named} {'is the GM' if event.seat is None else 'has the seat'} again."
        case "left":
            return f"🚪 {named} left, since the table had been silent for a week."
        case "lapsing":
            return f"🔔 {named}, this has not begun, and is about to lapse."
        case "kept open":
            return f"📝 {by} kept it open for another week."
        case "awarded":
            return (
                f"⚖️ {by}, as referee, awarded the duel to {bold(table.side_name(event.side or 0))}."
            )
        case "goal":
            side = event.side or 0
            goal = phrase(table.goals[side].text) or "none"
            return f"📝 {by} set the goal of {bold(table.side_name(side))}: {goal}"
        case "deadline":
            return f"📝 {by} set the deadline. {deadline_terms(table) or 'There is none now.'}"
        case "reminded":
            return f"🔔 A reminder for {named}."
        case "filling in":
            return f"⏰ Time is up for {named}."
        case "defaulted":
            why = "Time is up" if entry.by is None else f"{by} moved play on"
            return f"⏰ {why}: Feint made the default move for {named}."
        case "reopened":
            return f"↩️ {by} took the ending back. Play goes on."
        case "agreed":
            return f"🤝 {by} agreed."
        case "refused":
            return (
                f"✋ {by} {'withdrew the proposal' if event.people == (entry.by,) else 'said no'}."
            )
        case "unreachable":
            if table.place.in_dms:
                return (
                    f"📪 Feint cannot DM {named}. If you both use `/conflict resume` in a channel, "
                    "the duel moves there."
                )
            return f"📪 Feint cannot DM {named}, who can tap **Choose here** instead."


def verdict(table: Table, ending: Ending) -> str:
    """The line that says who won, and how."""
    if ending.winner is None:
        return {
            "played": "🤝 **A draw.**",
            "declined": "The challenge was declined.",
            "expired": f"Nobody {'moved' if table.began else 'came'} in time, so this has lapsed.",
        }.get(ending.how, "This was cancelled, with no winner.")
    winner = bold(table.side_name(ending.winner))
    loser = escape(table.side_name(other(ending.winner)))
    why = {
        "conceded": f": {loser} conceded",
        "forfeited": f": {loser} ran out of time",
        "walked": f": {loser} walked away",
        "awarded": " by award",
        "claimed": f": {loser} left the duel for a week",
    }
    return f"🏆 {winner} won{why.get(ending.how, '')}."
