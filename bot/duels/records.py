"""`/duel record`: a server's table, and one person's results."""

from collections.abc import Sequence

from bot.kit.card import Button, Card, Menu, buttons, fine_print, loose_button, says
from bot.kit.custom_id import CustomId, loose_control
from bot.kit.text import bold, escape, soon
from engine.services.duel_records import Duellist, DuelResult, PlayerRecord, ServerTable, Tally
from engine.sides import other

RECORDS = Button("Records", CustomId("record"))

_HOW_IT_ENDED = {
    "conceded": " (conceded)",
    "forfeited": " (on time)",
    "claimed": " (claimed)",
    "walked": " (walked away)",
    "awarded": " (awarded)",
}


def server_table(table: ServerTable, asker: int) -> Card:
    places = [
        f"{place}\\. {bold(tally.name)} · {_tally(tally)}"
        for place, tally in enumerate(table.tallies, 1)
    ]
    return (
        Card("This server’s duels", rows=(Menu("See someone’s record", CustomId("record")),))
        + says(*places or ["No even duel has ended here yet. `/duel challenge` starts one."])
        + _latest(table.latest)
        + fine_print("Only even duels count here: the same numbers and gear, never changed.")
        + buttons(loose_button("My record", "record", asker))
    )


def of_player(record: PlayerRecord, in_a_server: bool) -> Card:
    tally = record.tally
    lines = [f"{bold(tally.name)}: {_tally(tally)}" if tally else "There are no duels yet."]
    if record.head_to_head:
        own, opponent = sorted(record.head_to_head, key=lambda each: each.user != record.player)
        lines.append(f"Against {bold(opponent.name)}: {_tally(own)}")
    elif tally and record.head_to_head is not None:
        lines.append("These two have no duels yet.")
    against_whom = Menu("Head to head with", loose_control("record", record.player))
    return (
        Card("Duel record", rows=(against_whom,) if in_a_server else ())
        + says(*lines)
        + _latest(record.latest)
        + fine_print("A duel in DMs shows only to its two players.")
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
    return f"{told}{_HOW_IT_ENDED.get(result.how, '')} · {soon(result.ended)} · {where}"


def _name(duellist: Duellist | None) -> str:
    return escape(duellist.name) if duellist else "Someone"
