"""What the monkey types: mostly something that could be meant, and sometimes nonsense."""

import itertools
import re
from pathlib import Path

from discord import AppCommandOptionType as Option
from discord import ComponentType as Component

_FIGHTER = (
    "warrior, str 16, agi 14, survival 19, verve 4, fighting +5, chess +2, sword d8, dagger d4"
)
_MANY_STATS = "\n".join(f"a rather long skill {n:03}x +1" for n in range(140)).encode()
_NAMES = ["Vexa", "Tam", "Oro", "Warden"]

# Examples for the options and fields whose names match. The first match is used.
WORDS = {
    r"modifier\d?$|situation|cover": ["+3", "4", "2", "+5", "1", "attack", "party +1", "4, base 5"],
    r"^(point|fate|persona)$": ["1", "2", "3", "3", "3", "0"],
    r"^ruleset": ["pools", "pools", "rps"],
    r"^duel_": ["4", "9", "none"],
    r"^encounter": ["_boarding", "duel", "storm", "trial", "gander"],
    r"^party": ["+5, +4", "3"],
    r"^(attack|defend|feint|maneuver)$": ["attack", "stealth, deception"],
    r"^players_strikes": ["3"],
    r"^(starting_)?strikes": ["3", "4/3", "2/5"],
    r"^edge": ["1/0", "0/-1"],
    r"gear$": ["sabre +1, {token}", "rope", "{token} +1 defend, map, axe +2 attack", "axe +1s"],
    r"^numbers": [_FIGHTER, "survival 16, attack +4, {token} d6, claw d4"],
    r"^(stats|text|block)": ["attack +3, stealth +2, deception +4, dex score 14"],
    r"^actions": ["adf", "mmm", "aaa", "fam", "m", "a", "ma"],
    r"^deadline": ["1h", "2d", "none"],
    r"^(takes|length)": ["1 hour", "20m"],
    r"^options": ["sudden death", "no cap"],
    r"^dice": ["1d20+3", "4d6kh3", "5d6>=4", "attack", "2d20kl1 + stealth"],
    r"^damage": ["d6", "1"],
    r"^(size|survival|verve|defense|attacks|points|injuries)$": ["1", "2", "0"],
    r"^(name|rename|opposition|characters?|npc|member)$": _NAMES,
}
NONSENSE = ["0", "-1", "1e9", "100000", " ", "@everyone", "**_`~~|", "é😀", "a:b", "#9", "x" * 300]
TOKEN = re.compile(r"zq\d+q")
"""Each piece of free text has one of its own, by which it can be followed."""

_SHEETS = Path(__file__).parents[1] / "engine" / "sheets" / "files"


class Inventor:
    def __init__(self, luck, people, role):
        self.luck, self.people, self.role = luck, people, role
        self.codes = []
        self.files = [(path.name, path.read_bytes()) for path in sorted(_SHEETS.glob("*.*"))]
        self.files += [("a.txt", b"\xff\0"), ("many.txt", _MANY_STATS)]
        self.files += [("ours.toml", b'name = "ours"\nbased_on = "rps"\n')] * 3
        """The files that the bot sends are added, so that what it exports is imported."""
        self._numbers = itertools.count(1)

    def text(self, name, hint="", short=False):
        pick = self.luck.choice
        if self.luck.random() < 0.04:
            return pick(NONSENSE)
        if name == "code" and self.codes:
            return self.codes[-1]
        if name == "players":
            return " ".join(each.member.mention for each in self.luck.sample(self.people, 4))
        for pattern, examples in WORDS.items():
            if re.search(pattern, name):
                return pick(examples).format(token=self._token())
        if short or self.luck.random() < 0.15:
            return str(self.luck.randint(1, 18))
        words = f"Words {self._token()}"
        return pick([words, words, words, hint or "2"])

    def _token(self):
        return f"zq{next(self._numbers)}q"

    def option(self, option):
        """A value for a slash command's option."""
        if option.get("choices"):
            return self.luck.choice(option["choices"])["value"]
        match Option(option["type"]):
            case Option.string:
                return self.text(option["name"])[: option.get("max_length")]
            case Option.integer | Option.number:
                least = option.get("min_value", -1)
                return self.luck.randint(least, min(option.get("max_value", 9), least + 9))
            case Option.boolean:
                return self.luck.random() < 0.5
            case Option.user | Option.mentionable:
                return self.luck.choice(self.people).member
            case Option.role:
                return self.role
            case Option.channel:
                return self.people[0].channel
            case Option.attachment:
                return self.luck.choice(self.files)

    def chosen(self, menu):
        """What is chosen in a menu of any kind."""
        offered = {
            Component.user_select.value: [each.member for each in self.people],
            Component.mentionable_select.value: [each.member for each in self.people],
            Component.role_select.value: [self.role],
            Component.channel_select.value: [self.people[0].channel],
        }.get(menu["type"]) or [option["value"] for option in menu["options"]]
        most = min(menu.get("max_values", 1), len(offered), 3)
        return self.luck.sample(offered, self.luck.randint(min(menu.get("min_values", 1), 1), most))

    def form(self, fields):
        return {name: self._field(name, field) for name, field in fields.items()}

    def _field(self, name, field):
        held, needed = field.get("value") or "", field.get("required", True)
        match Component(field["type"]):
            case Component.text_input:
                wanted = needed or name in ("modifier", "numbers")
                if self.luck.random() < (0.6 if held else 0 if wanted else 0.5):
                    return held
                most = field.get("max_length", 4000)
                typed = self.text(name, field.get("placeholder", ""), short=most <= 12)[:most]
                return typed if typed.strip() or not needed else "?"
            case Component.checkbox:
                return self.luck.random() < 0.5
            case Component.file_upload:
                return [self.luck.choice(self.files)]
            case Component.radio_group:
                return self.luck.choice(field["options"])["value"]
        defaults = [each["value"] for each in field.get("options", ()) if each.get("default")]
        if (defaults or not needed) and self.luck.random() < 0.6:
            return defaults
        return self.chosen(field | {"min_values": 1})
