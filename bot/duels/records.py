"""`/duel record`: a server's table, and one person's results."""

from collections.abc import Sequence

from bot.kit.card import Button, Card, Menu, buttons, fine_print, loose_button, says
from bot.kit.custom_id import CustomId, loose_control
from bot.kit.text import bold, escape, soon
from engine.sides import other
from engine.store.standings import Duellist, DuelResult, Tally

RECORDS = Button("Records", CustomId("record"))

_HOW = {
    "conceded": " (conceded)",
    "forfeited": " (on time)",
    "claimed": " (claimed)",
    "walked": " (walked away)",
    "awarded": " (awarded)",
}


def server_table(tallies: Sequence[Tally], latest: Sequence[DuelResult], asker: int) -> Card:
    places = (f"{n}\\. {bold(each.name)} · {_tally(each)}" for n, each in enumerate(tallies, 1))
    nobody = "No even duel has been sealed here yet. `/duel challenge even:True` starts one."
    return (
        Card("This server’s duels", rows=(Menu("See someone’s record", CustomId("record")),))
        + (says(*places) if tallies else says(nobody))
        + _latest(latest)
        + fine_print("Only even duels count here: the same numbers and gear, never changed.")
        + buttons(loose_button("My record", "record", asker))
    )


def of_player(
    player: int,
    tally: Tally | None,
    head_to_head: Sequence[Tally] | None,
    latest: Sequence[DuelResult],
    in_a_server: bool,
) -> Card:
    """One person's record. `head_to_head` has two tallies, or none if the two never met."""
    lines = [f"{bold(tally.name)}: {_tally(tally)}" if tally else "There are no duels yet."]
    if head_to_head:
        own, other_one = sorted(head_to_head, key=lambda each: each.user != player)
        lines.append(f"Against {bold(other_one.name)}: {_tally(own)}")
    elif tally and head_to_head is not None:
        lines.append("These two have no duels yet.")
    against_whom = Menu("Head to head with", loose_control("record", player))
    return (
        Card("Duel record", rows=(against_whom,) if in_a_server else ())
        + says(*lines)
        + _latest(latest)
        + fine_print("A duel counts once it is sealed. One in DMs shows only to its two players.")
        + buttons(Button("The server’s table", CustomId("record")) if in_a_server else None)
    )


def _tally(tally: Tally) -> str:
    return f"{tally.wins} won, {tally.draws} drawn, {tally.losses} lost"


def _latest(results: Sequence[DuelResult]) -> Card:
    return says("**Latest**", *map(_result, results)) if results else Card()


def _result(result: DuelResult) -> str:
    first = result.winner or 0
    verb = "drew with" if result.winner is None else "beat"
    told = f"{_name(result.sides[first])} {verb} {_name(result.sides[other(first)])}"
    place, where = result.place, "in DMs"
    if place.server is not None and not place.in_dms:
        path = "/".join(str(id) for id in (place.server, place.channel, result.message) if id)
        where = f"[see it](https://discord.com/channels/{path})"
    return f"{told}{_HOW.get(result.how, '')} · {soon(result.ended)} · {where}"


def _name(duellist: Duellist | None) -> str:
    return escape(duellist.name) if duellist else "Someone"
