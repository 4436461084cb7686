"""Someone's cups, as `/feint` lists them."""

from bot.cups.cards import round_name
from bot.kit.card import Card, says
from bot.kit.responder import Request
from bot.kit.text import channel_link, count
from engine.cups.cup import Cup, CupStage

_LISTED = 4


async def section(request: Request) -> Card:
    user = request.actor.user
    cups = await request.services.cups.of_person(user)
    if not cups:
        return Card()
    cups.sort(key=lambda cup: not _must_begin(cup, user))
    lines = [_line(cup, user) for cup in cups[:_LISTED]]
    if len(cups) > _LISTED:
        lines.append(f"…and {len(cups) - _LISTED} more.")
    return says("**Your cups**", *lines)


def _must_begin(cup: Cup, user: int) -> bool:
    return cup.organiser == user and cup.can_begin


def _line(cup: Cup, user: int) -> str:
    link = channel_link(cup.server, cup.channel)
    players = count(len(cup.entrants), "player")
    if _must_begin(cup, user):
        return f"👉 A cup of {players} waits for you to tap **Begin** · {link}"
    if cup.stage is CupStage.OPEN:
        return f"🏆 A cup has {players} so far, and has not begun · {link}"
    current = round_name(cup, cup.bracket.current_round).lower()
    return f"🏆 A cup of {players} is at the {current} · {link}"
