"""The options that the scripted conflict's commands share, and what is suggested for them."""

from collections.abc import Mapping

from bot.kit.responder import Request
from bot.scripted.cards.options import STYLES
from bot.scripted.controls.saved_sheets import sheets_of
from bot.table.commands import options as shared
from engine import limits
from engine.scripted.actions import Action
from engine.scripted.board import Length, Pace
from engine.scripted.conflict_kinds import kind_names
from engine.scripted.ruleset_file import OPTIONS, as_name, built_in, names_of
from engine.sheets.saved import ListKind, folded, matching_names

_DESCRIPTIONS = {
    "opposition": "Who or what opposes the players: any name, or a saved NPC",
    "modifier": "A bonus from your sheet, like +5, which gives the strikes. In pools, your dice",
    "gear": "Gear or powers, like: rope, sabre +1, shield +2 defend",
    "strikes": "Both sides’ starting strikes or disposition, like 7/5, instead of the usual",
    "kind": "What it is about. This changes the words that tell it, and no rule",
    "ruleset": "The table of what beats what. /rules shows each",
    "options": "Rule options to switch on, like: sudden death, no cap",
    "computer": "Let the computer script the opposition, in this style",
    "length": "Give each side the same strikes or disposition, whatever their numbers",
    "pace": "When each exchange is rolled",
}
_ACTIONS = {action.value: action.value for action in Action}
_STYLES: dict[str, str] = {style: f"{style}: {about}" for style, about in STYLES.items()}
_CHOICES: dict[str, Mapping[str, str]] = {
    "kind": {kind: kind for kind in kind_names()},
    "pace": {
        Pace.NARRATED: "narrated: wait for Roll",
        Pace.QUICK: "quick: roll at once",
        Pace.POST: "post: roll once both have described or passed",
    },
    "length": {
        length: f"{length}: {length.strikes} strikes or disposition each"
        if length.strikes
        else "book: by the rules"
        for length in Length
    },
    "style": _STYLES,
    "computer": _STYLES | {"off": "off: script it yourself"},
    "action": _ACTIONS,
    "against": _ACTIONS,
}


async def opposition(request: Request, typed: str) -> list[tuple[str, str]]:
    """Saved NPCs, and then what was typed, which need not be one."""
    names = matching_names(await sheets_of(request, ListKind.NPC).names(), typed)
    own = typed.strip()
    if own and len(own) <= limits.NAME and folded(own) not in map(folded, names[:1]):
        names = [*names[:24], own]
    return [(name, name) for name in names]


async def rulesets(request: Request, typed: str) -> list[tuple[str, str]]:
    house = await house_rulesets(request, typed)
    taken = {name for _, name in house}
    shipped = []
    for name, ruleset in built_in().items():
        if name not in taken and any(as_name(typed) in each for each in names_of(ruleset)):
            title = f"{ruleset.title}, deprecated" if ruleset.deprecated else ruleset.title
            shipped.append((f"{name} ({title}): {ruleset.about}", name))
    return shipped + house


async def house_rulesets(request: Request, typed: str) -> list[tuple[str, str]]:
    listed = await request.services.rulesets.listed(request.actor.server)
    return [
        (f"{name} (house): {about}".removesuffix(": "), name)
        for name, about in listed.items()
        if as_name(typed) in name
    ]


async def options(_: Request, typed: str) -> list[tuple[str, str]]:
    """Completes the last of a list or, after a whole one, offers each that could follow."""
    words = [word.strip() for word in typed.lower().split(",")]
    chosen = [word for word in dict.fromkeys(words) if word in OPTIONS]
    whole = words[-1] in OPTIONS
    more = (each for each in OPTIONS if each not in chosen and (whole or words[-1] in each))
    lists = [[*chosen, each] for each in more]
    if whole:
        lists.insert(0, chosen)
    return [(", ".join(each), ", ".join(each)) for each in lists]


slash = shared.slash.with_options(
    _CHOICES, {"opposition": opposition, "ruleset": rulesets, "options": options}, **_DESCRIPTIONS
)
