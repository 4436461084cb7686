"""`/roll`: a dice expression, or a stat from a sheet."""

from bot.characters.commands import saved_names
from bot.kit.responder import Request
from bot.roll import cards
from bot.scripted.controls.saved_sheets import sheets_of
from bot.table.commands.options import slash
from engine import expression
from engine.dice import SeededDice, new_seed
from engine.errors import BadInput
from engine.sheets.saved import ListKind, Saved
from engine.sheets.stats import suggest_stats


async def _sheet(request: Request, character: str | None, npc: str | None) -> Saved | None:
    """The sheet that is named, or else the picked character, or else the picked NPC."""
    characters, npcs = sheets_of(request, ListKind.CHARACTER), sheets_of(request, ListKind.NPC)
    if character and npc:
        raise BadInput("Roll for a character or for an NPC, not both.")
    if character or npc:
        return await (characters.find(character) if character else npcs.find(npc))
    return await characters.picked() or await npcs.picked()


async def _suggest_stats(request: Request, typed: str) -> list[tuple[str, str]]:
    options = request.interaction.namespace
    saved = await _sheet(request, options.character, options.npc)
    names = [stat.name for stat in suggest_stats(saved.character.stats if saved else (), typed)]
    # What was typed comes first, so that Enter never swaps it for a guess.
    own = [typed] if typed.strip() and len(typed) <= 100 else []
    return [(text, text) for text in dict.fromkeys([*own, *names])]


@slash(
    "roll",
    "Roll dice, or a stat from your sheet",
    suggest={
        "dice": _suggest_stats,
        "character": saved_names(ListKind.CHARACTER),
        "npc": saved_names(ListKind.NPC),
    },
    dice="Like 1d20+5, 4d6kh3, 2d6+5d8 or stealth adv, then any label. A d20 if left out",
    private="Show it only to you. An NPC’s roll is private unless you say False",
    character="Whose stats, if not your picked character’s",
    npc="Use the stats of one of your NPCs",
)
async def roll(
    request: Request,
    dice: str = "1d20",
    private: bool | None = None,
    character: str | None = None,
    npc: str | None = None,
) -> None:
    saved = await _sheet(request, character, npc)
    parsed = expression.parse_roll(dice, saved.character if saved else None)
    if not (character or npc or parsed.names_a_stat):
        saved = None
    rolled = expression.roll(parsed, SeededDice(new_seed()), "roll")
    card = cards.result(saved.character.name if saved else request.actor.name, rolled)
    if private is None:
        private = saved is not None and saved.kind is ListKind.NPC
    await (request.say(card) if private else request.show(card))
