"""Monsters from versions 1 and 2 of Open5e's API: one, a page of them, or a set."""

from collections.abc import Iterator

from engine.sheets.builder import Imported, SheetBuilder, check_character_count
from engine.sheets.fifth_edition import Feature, add_checks, add_features
from engine.sheets.formats import srd
from engine.sheets.node import Node
from engine.sheets.stats import ABILITIES, SKILLS, stat_key

TITLE = "Open5e monsters"

_SAVES = [f"{name}_save" for name in ABILITIES.values()]


def fits(document: Node) -> bool:
    listed = _listed(document)
    first = listed.value[0] if listed and isinstance(listed.value, list) else document.value
    return _is_first_version(Node(first)) or _is_second_version(Node(first))


def read(document: Node) -> Iterator[Imported]:
    monsters = _listed(document).entries() or [document]
    check_character_count(len(monsters))
    more = ["This is one page of several. Import each page."] if document["next"] else []
    for monster in monsters:
        builder = SheetBuilder(monster["name"].text())
        fill = _read_second_version if _is_second_version(monster) else _read_first_version
        fill(monster, builder)
        yield builder.finish().with_notes(more)
        more = []


def _listed(document: Node) -> Node:
    return document["results"] or document["creatures"]


def _is_first_version(monster: Node) -> bool:
    totals = isinstance(monster["skills"].value, dict) or any(
        key in monster for key in (*_SAVES, "perception", "stealth")
    )
    unread = any(key in monster for key in ("saves", "saving_throws", "proficiencies"))
    return "name" in monster and "strength" in monster and totals and not unread


def _is_second_version(monster: Node) -> bool:
    return "strength" in monster["ability_scores"] and (
        "saving_throws" in monster or "saving_throws_all" in monster
    )


def _read_first_version(monster: Node, builder: SheetBuilder) -> None:
    add_features(builder, srd.features(monster))
    modifiers, skills = srd.modifiers(monster), _totals(monster["skills"].fields())
    beside = _totals({name: monster[name.replace(" ", "_")] for name in (*SKILLS, *_SAVES)})
    # Some books put the passive score in the `perception` beside the scores, and some the bonus.
    if "skills" in monster and "perception" in beside.keys() - skills.keys():
        unsure = beside.pop("perception")
        if f"passive perception {10 + unsure}" in monster["senses"].text().lower():
            skills["perception"] = unsure
        elif unsure not in (modifiers["wis"], 10 + modifiers["wis"]):
            builder.skip(f"The {unsure} for perception may be a passive score, and is not applied.")
    add_checks(builder, modifiers, beside | skills)


def _read_second_version(monster: Node, builder: SheetBuilder) -> None:
    add_features(builder, _features(monster))
    saves = monster["saving_throws_all"].fields() | monster["saving_throws"].fields()
    skills = monster["skill_bonuses_all"].fields() | monster["skill_bonuses"].fields()
    stated = {f"{name} save": total for name, total in saves.items()} | skills
    totals = _totals(stated | {"initiative": monster["initiative_bonus"]})
    add_checks(builder, srd.modifiers(monster["ability_scores"]), totals)


def _features(monster: Node) -> Iterator[Feature]:
    for entry in (*monster["actions"].entries(), *monster["traits"].entries()):
        bonuses = (attack["to_hit_mod"] for attack in entry["attacks"].entries())
        stored = next((bonus.whole() for bonus in bonuses if not bonus.missing), None)
        is_action = entry["action_type"].value == "ACTION"
        yield Feature(entry["name"].text(), entry["desc"].text(), stored, is_action)


def _totals(stated: dict[str, Node]) -> dict[str, int]:
    return {stat_key(name): total.whole() for name, total in stated.items() if not total.missing}
