"""A server's house rulesets. Whatever is replaced or removed comes back as a file."""

from collections.abc import Mapping

from bot.kit.card import Card, File, says
from bot.kit.text import bold, clip, escape, listed
from bot.scripted.cards.rules import rules
from engine.scripted.ruleset import Ruleset
from engine.scripted.ruleset_file import DEFAULT, built_in, write_ruleset


def _file(ruleset: Ruleset) -> Card:
    return Card(files=(File(f"{ruleset.name}.toml", write_ruleset(ruleset)),))


def saved(ruleset: Ruleset, replaced: Ruleset | None) -> Card:
    card = Card("Ruleset saved") + says(
        f"{bold(ruleset.name)} can now be chosen in any `ruleset` option here. "
        "`/ruleset balance` shows how it plays."
    )
    if ruleset.name in built_in():
        card += says("On this server it takes the place of the built-in ruleset of that name.")
    if replaced:
        card += says("It replaces the one attached, which open conflicts keep.") + _file(replaced)
    return card + rules(ruleset)


def listing(house: Mapping[str, str]) -> Card:
    lines = [
        f"• {bold(name)}: {escape(clip(about, 80))}" if about else f"• {bold(name)}"
        for name, about in house.items()
    ]
    return (
        Card("House rulesets")
        + says(*lines or ["None yet. Add one with `/ruleset create` or `/ruleset import`."])
        + says(f"Built in: {listed(name for name in built_in() if name not in house)}.")
    )


def exported(ruleset: Ruleset) -> Card:
    rename = ", give it a new name," if ruleset == built_in().get(ruleset.name) else ""
    return _file(ruleset) + says(
        f"Here is {bold(ruleset.name)}. Change it in any text editor{rename} "
        "and bring it back with `/ruleset import`."
    )


def removed(ruleset: Ruleset, was_default: bool) -> Card:
    return _file(ruleset) + says(
        f"{bold(ruleset.name)} is removed. Open conflicts keep it, and its file is attached.",
        f"This server’s default is {bold(DEFAULT)} again." if was_default else "",
    )
