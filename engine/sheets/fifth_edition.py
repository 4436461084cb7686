"""What every source of a fifth-edition monster shares: its checks, and the totals in its text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from engine.parsing import parse_text
from engine.sheets.builder import SheetBuilder
from engine.sheets.stats import ABILITIES, SKILLS, stat_key

SIGNED = r"[+-]\s?[0-9]{1,3}(?![0-9]|d[0-9])"
SECOND_DIGIT = r"(?<![0-9]{2})\s[0-9](?![0-9/]|d[0-9]|st|nd|rd|th)"
"""A lone digit after a total of one digit. Copying may have split the number, as in `+1 0`."""

_LONGEST_TEXT = 5_000
# Every gap is optional, because text copied from a PDF loses spaces.
_REACH = r"(?:melee|ranged)(?:\s?or\s?ranged)?(?:\s?(?:weapon|spell|power|force|tech))?"
_ATTACK = rf"(?:{_REACH}|weapon|spell|power)\s?attack(?:\s?roll)?"
_TO_HIT = r"\s?to\s?hit"
_WHOLE = rf"{SIGNED}(?!\s?(?:\+|plus)|{SECOND_DIGIT})"
_TOTAL = re.compile(
    rf"spell\s?attack(?:\s?(?:bonus|modifier|mod))?\s?(?:of|is|:)?\s?(?P<casting>{_WHOLE})"
    rf"(?!{_TO_HIT}|,\s?(?:reach|range))"
    rf"|(?:{_ATTACK}|(?:{_REACH}|attack)(?=[:,]?\s?{SIGNED}{_TO_HIT})|attack\s?roll(?=:))"
    rf"\s?[:.,]?\s?(?P<opening>{_WHOLE}|[0-9]{{1,2}}(?={_TO_HIT}))(?:{_TO_HIT})?"
    rf"|(?P<to_hit>{SIGNED}){_TO_HIT}(?:\s?with\s?(?P<source>spell|force|tech|power))?",
    re.IGNORECASE,
)
AN_ATTACK = re.compile(rf"{_REACH}\s?attack(?:\s?roll)?:", re.IGNORECASE)
_ABOUT_CASTING = re.compile(
    r"(?:casting\s?\([^()]*|spell\s?save\s?dc\s?[0-9]+[,;]\s?)\Z", re.IGNORECASE
)
_POWERS = re.compile(r"\b(force|tech)[-\s]?(?:c?ast|save)", re.IGNORECASE)
_CASTING_LOOKBACK = 300
_BORROWED = re.compile(rf"{_ATTACK} ?[:.]?[^.]{{0,30}}\byour\b", re.IGNORECASE)
# Claws and bites cannot be dropped, so only these attacks are also gear.
_CARRIED = re.compile(
    r"(sword|axe|bow|club|hammer|staff|dagger|dart|fork|glaive|halberd|harpoon|javelin|lance|mace"
    r"|maul|morningstar|\bpike|pick|rapier|scimitar|shield|sickle|sling|spear|trident|whip)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Feature:
    """One paragraph of a stat block: an action or a trait."""

    name: str
    text: str
    stored: int | None = None
    """The attack total that a database keeps beside the text."""
    is_action: bool = True


@dataclass(frozen=True)
class StatedTotal:
    """An attack total in a monster's text, and where its wording starts and ends."""

    value: int
    start: int
    end: int
    opens_an_attack: bool = False
    """Whether it follows words such as `Melee Weapon Attack:`."""
    casting: str | None = None
    """The stat, such as `spell attack`, if this is the total for spells or for sw5e's powers."""


def signed(text: str) -> int:
    return int("".join(text.split()))


def stated_totals(text: str) -> Iterator[StatedTotal]:
    """Each attack total in text that has no markup."""
    for match in _TOTAL.finditer(text):
        value = signed(match["casting"] or match["opening"] or match["to_hit"])
        if match["opening"]:
            yield StatedTotal(value, *match.span(), opens_an_attack=True)
        else:
            yield StatedTotal(value, *match.span(), casting=_casting_stat(match))


def stated_attack(text: str) -> int | None:
    """The total in `Melee Weapon Attack: +4` or `Melee Attack Roll: +4`."""
    return next((each.value for each in stated_totals(_plain(text)) if each.opens_an_attack), None)


def stated_casting(text: str) -> Iterator[tuple[str, int]]:
    """The stat and total in each `+5 to hit with spell attacks`, or with sw5e's powers."""
    return ((each.casting, each.value) for each in stated_totals(_plain(text)) if each.casting)


def uses_a_summoners_bonus(text: str) -> bool:
    return bool(_BORROWED.search(_plain(text)))


def add_features(builder: SheetBuilder, features: Iterable[Feature]) -> None:
    """Adds the attacks in a database's actions and traits, and lists the actions that have none."""
    without_roll = []
    for feature in features:
        for name, total in stated_casting(f"{feature.name}. {feature.text}"):
            builder.add(name, total)
        if not _add_feature_attack(builder, feature) and feature.is_action:
            without_roll.append(feature.name)
    if without_roll:
        builder.skip(f"Actions with no attack roll: {', '.join(without_roll)}.")


def derived_checks(modifiers: Mapping[str, int]) -> dict[str, int]:
    """The total of each ability, save and skill without training, by `ABILITIES`' modifiers."""
    uses = (
        {name: key for key, name in ABILITIES.items()}
        | {f"{name} save": key for key, name in ABILITIES.items()}
        | SKILLS
    )
    return {stat: modifiers[key] for stat, key in uses.items() if key in modifiers}


def add_checks(
    builder: SheetBuilder, modifiers: Mapping[str, int], stated: Mapping[str, int]
) -> None:
    """Adds each ability, save and skill. One with no `stated` total is its ability's modifier."""
    totals = {stat_key(name): total for name, total in stated.items()}
    for name, total in (derived_checks(modifiers) | totals).items():
        builder.add(name, total)


def add_attack(builder: SheetBuilder, name: str, total: int) -> None:
    """Adds an attack, and its weapon as gear if it is one that is carried."""
    builder.add(name, total)
    if _CARRIED.search(name[:100]):
        builder.add_weapon(name)


def _add_feature_attack(builder: SheetBuilder, feature: Feature) -> bool:
    """Adds a feature's attack or says why it cannot, and tells whether it is an attack."""
    name, text = feature.name, _plain(feature.text)
    mentions = [each for each in stated_totals(text) if not each.casting]
    # A total in the middle of a paragraph belongs to something that the paragraph describes.
    if mentions and (mentions[0].opens_an_attack or mentions[0].start < 30):
        total: int | None = mentions[0].value
    elif text and feature.stored == 0:
        total = None  # Databases put 0 on some actions that make no attack.
    else:
        total = feature.stored
    if total is not None:
        add_attack(builder, name, total)
        if feature.stored and feature.stored != total:
            builder.skip(
                f"{name} is {total:+}, as its text says, and not the stored {feature.stored:+}."
            )
    elif not mentions and AN_ATTACK.match(text):
        builder.skip(f"{name} is an attack, but gives no plain total. Add it yourself.")
        return True
    for other in sorted({each.value for each in mentions} - {total}):
        builder.skip(f"{name} also mentions {other:+} to hit, which was not saved.")
    return total is not None


def _casting_stat(total: re.Match[str]) -> str | None:
    before = total.string[max(0, total.start() - _CASTING_LOOKBACK) : total.start()]
    if not (total["casting"] or total["source"] or _ABOUT_CASTING.search(before)):
        return None
    source = (total["source"] or "spell").lower()
    if source in ("spell", "power"):
        source = ["spell", *_POWERS.findall(before)][-1].lower()
    return f"{source} attack"


def _plain(text: str) -> str:
    return parse_text.plain(re.sub(r"[*_]", "", text[:_LONGEST_TEXT]))
