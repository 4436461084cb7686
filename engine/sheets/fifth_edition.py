"""What every source of a fifth-edition monster shares: its checks, and the totals in its text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from engine.parsing import parse_text
from engine.sheets.builder import SheetBuilder
from engine.sheets.stats import ABILITIES, SKILLS, stat_key

SIGNED = r"[+-] ?[0-9]{1,3}(?![0-9]|d[0-9])"
ATTACK = r"(?:melee|ranged|weapon|spell|power) attack(?: roll)? ?[:.]? ?"

_LONGEST_TEXT = 5_000
_TOTAL = re.compile(
    rf"{ATTACK}(?P<opening>{SIGNED}|[0-9]{{1,2}}(?= to hit))"
    rf"|(?P<passing>{SIGNED}) to hit(?: with (?P<casting>spell|force|tech|power))?"
    rf"|spell attack (?:bonus|modifier)(?: of| is|:)? (?P<bonus>{SIGNED})",
    re.IGNORECASE,
)
_AN_ATTACK = re.compile(r"(?:melee|ranged)(?: \w+){0,3} attack(?: roll)?:", re.IGNORECASE)
_POWERS = re.compile(r"\b(force|tech)[- ]?(?:c?ast|save)", re.IGNORECASE)
_BORROWED = re.compile(rf"{ATTACK}[^.]{{0,30}}\byour\b", re.IGNORECASE)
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


def signed(text: str) -> int:
    return int(text.replace(" ", ""))


def stated_attack(text: str) -> int | None:
    """The total in `Melee Weapon Attack: +4` or `Melee Attack Roll: +4`."""
    return next((signed(each["opening"]) for each in _totals(text) if each["opening"]), None)


def stated_casting(text: str) -> Iterator[tuple[str, int]]:
    """The stat and total in each `+5 to hit with spell attacks`, or with sw5e's powers."""
    for each in _totals(text):
        if each["casting"] or each["bonus"]:
            kind = (each["casting"] or "spell").lower()
            if kind in ("spell", "power"):
                kind = ["spell", *_POWERS.findall(each.string, 0, each.start())][-1].lower()
            yield f"{kind} attack", signed(each["passing"] or each["bonus"])


def uses_a_summoners_bonus(text: str) -> bool:
    return bool(_BORROWED.search(_plain(text)))


def add_features(builder: SheetBuilder, features: Iterable[Feature]) -> None:
    without_roll = []
    for feature in features:
        for name, total in stated_casting(f"{feature.name}. {feature.text}"):
            builder.add(name, total)
        if not _add_attack(builder, feature) and feature.is_action:
            without_roll.append(feature.name)
    if without_roll:
        builder.skip(f"Actions with no attack roll: {', '.join(without_roll)}.")


def add_checks(
    builder: SheetBuilder, modifiers: Mapping[str, int], stated: Mapping[str, int]
) -> None:
    """Each ability, save and skill. One with no `stated` total is its ability's modifier."""
    totals = {stat_key(name): total for name, total in stated.items()}
    usual = (
        {name: modifiers[key] for key, name in ABILITIES.items()}
        | {f"{name} save": modifiers[key] for key, name in ABILITIES.items()}
        | {name: modifiers[key] for name, key in SKILLS.items()}
    )
    for name, total in (usual | totals).items():
        builder.add(name, total)


def _add_attack(builder: SheetBuilder, feature: Feature) -> bool:
    name, text = feature.name, feature.text
    mentions = [each for each in _totals(text) if not (each["casting"] or each["bonus"])]
    totals = [signed(each["opening"] or each["passing"]) for each in mentions]
    # A total in the middle of a paragraph belongs to something that the paragraph describes.
    opens = mentions and (mentions[0]["opening"] or mentions[0].start() < 30)
    # Databases put 0 on some actions that make no attack.
    total = totals[0] if opens else (feature.stored or None) if text else feature.stored
    if total is not None:
        builder.add(name, total)
        if _CARRIED.search(name[:100]):
            builder.add_weapon(name)
        if feature.stored and feature.stored != total:
            builder.skip(
                f"{name} is {total:+}, as its text says, and not the stored {feature.stored:+}."
            )
    elif not totals and _AN_ATTACK.match(_plain(text)):
        builder.skip(f"{name} is an attack, but gives no plain total. Add it yourself.")
        return True
    for other in sorted(set(totals) - {total}):
        builder.skip(f"{name} also mentions {other:+} to hit, which was not saved.")
    return total is not None


def _totals(text: str) -> Iterator[re.Match[str]]:
    return _TOTAL.finditer(_plain(text))


def _plain(text: str) -> str:
    return parse_text.plain(re.sub(r"[*_]", "", text[:_LONGEST_TEXT]))
