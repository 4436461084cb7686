import pytest

from engine.errors import BadInput


@pytest.fixture
def actor(sample):
    """A level 1 rogue: Strength 8, Dexterity 15, Intelligence 13, Charisma 17."""
    return sample("foundry.json")


def effect(key, value, mode=2, **more):
    changes = [{"key": key, "mode": mode, "value": value}]
    return {"name": "Charm", "transfer": True, "changes": changes, **more}


def item(name, kind, effects=(), **system):
    return {"_id": name, "name": name, "type": kind, "system": system, "effects": list(effects)}


def test_totals_are_worked_out(read, actor):
    zoe = read(actor)["Zoë"]
    expected = {"stealth": 6, "persuasion": 5, "perception": 1, "dexterity save": 4, "strength": -1}
    assert zoe.items() >= expected.items()
    assert "spell attack" not in zoe


def test_a_magic_bonus_is_in_the_attack_and_not_again_in_the_gear(read, actor):
    zoe = read(actor)["Zoë"]
    assert (zoe["rapier +1"], zoe["GEAR"]) == (5, "Rapier")
    actor["items"][1]["system"]["attunement"] = "required"
    zoe = read(actor)["Zoë"]
    assert zoe["rapier +1"] == 4
    assert "not attuned" in zoe["SKIPPED"]


@pytest.mark.parametrize(
    ("system", "total"),
    [
        ({"actionType": "mwak", "type": {"value": "martialM"}}, -1),
        ({"actionType": "mwak", "type": {"value": "simpleM"}, "properties": ["fin"]}, 4),
        ({"actionType": "rwak", "type": {"value": "simpleM"}}, 1),
        ({"actionType": "rwak", "weaponType": "martialR", "proficient": True}, 4),
        ({"actionType": "mwak", "properties": {"fin": True}, "attackBonus": "+1"}, 3),
        ({"actionType": "mwak", "ability": "cha", "attack": {"bonus": "@prof - 1"}}, 4),
        ({"actionType": "mwak", "attack": {"bonus": "7", "flat": True}, "magicalBonus": 1}, 7),
        ({"activities": {"a": {"type": "attack"}}, "type": {"value": "natural"}}, 4),
        ({"activities": {"a": {"attack": {"ability": "none"}}}, "proficient": 1}, 2),
    ],
)
def test_attacks_of_every_version(read, actor, system, total):
    actor["items"].append(item("Spike", "weapon", **system))
    assert read(actor)["Zoë"]["spike"] == total


def test_an_old_file_reads_the_same(read, actor):
    new = read(actor)
    for document in (actor, *actor["items"]):
        document["data"] = document.pop("system")
    assert read(actor) == new


def test_proficiency_follows_all_classes_or_the_challenge_rating(read, actor):
    actor["items"].append(item("Fighter", "class", levels=4))
    assert read(actor)["Zoë"]["stealth"] == 8
    actor |= {"type": "npc", "items": [item("Maul", "weapon", actionType="mwak")]}
    for rating, total in ((0.25, 1), (9, 3)):
        actor["system"]["details"] = {"cr": rating}
        assert read(actor)["Zoë"]["maul"] == total


def test_a_caster_uses_the_ability_of_their_class(read, actor):
    casting = {"progression": "full", "ability": "cha"}
    actor["items"].append(item("Bard", "class", levels=1, spellcasting=casting))
    assert read(actor)["Zoë"]["spell attack"] == 5


def test_sw5e_has_its_own_skills_weapons_and_powers(read, actor):
    actor["system"]["skills"] |= {"tec": {"value": 1}, "pil": {"value": 3}, "lor": {}}
    actor["system"]["traits"]["weaponProf"]["value"] = ["smb"]
    actor["items"] += [
        item("Blaster", "weapon", actionType="rwak", weaponType="simpleB"),
        item("Jolt", "power", school="tec"),
        item("Shove", "power", school="uni"),
    ]
    expected = {"technology": 3, "piloting": 5, "lore": 1, "tech attack": 3, "force attack": 5}
    assert read(actor)["Zoë"].items() >= (expected | {"blaster": 4}).items()


def test_plain_bonuses_are_added_and_dice_are_listed(read, actor):
    actor["system"]["bonuses"] = {"abilities": {"save": "1d4 + @abilities.cha.mod", "check": "1"}}
    actor["system"]["skills"]["ste"]["bonuses"] = {"check": "floor(@prof / 2) + 1"}
    zoe = read(actor)["Zoë"]
    assert (zoe["dexterity save"], zoe["stealth"]) == (7, 7)
    assert "“1d4” in the bonus to saves" in zoe["SKIPPED"]
    assert "floor(" in zoe["SKIPPED"]


@pytest.mark.parametrize(
    ("change", "stat", "total"),
    [
        (effect("system.abilities.dex.value", "19", mode=4), "stealth", 8),
        (effect("system.abilities.dex.value", "11", mode=4), "stealth", 6),
        (effect("data.bonuses.abilities.save", "+1"), "dexterity save", 5),
        (effect("system.bonuses.mwak.attack", "2"), "rapier +1", 7),
        (effect("system.skills.prc.value", "1", mode=5), "perception", 2),
        (effect("flags.dnd5e.jackOfAllTrades", "true", mode=5), "strength", 0),
        (effect("system.bonuses.abilities.save", "1", disabled=True), "dexterity save", 4),
    ],
)
def test_plain_effects_are_applied(read, actor, change, stat, total):
    actor["effects"] = [change]
    zoe = read(actor)["Zoë"]
    assert zoe[stat] == total
    assert "SKIPPED" not in zoe


@pytest.mark.parametrize(
    "change",
    [
        effect("system.abilities.dex.value", "1d4"),
        effect("flags.module.luck", "1"),
        effect("system.abilities.dex.value", "4", duration={"rounds": 10}),
    ],
)
def test_other_effects_are_listed(read, actor, change):
    actor["effects"] = [change]
    zoe = read(actor)["Zoë"]
    assert zoe["stealth"] == 6
    assert "Charm" in zoe["SKIPPED"]


@pytest.mark.parametrize("copied_to_the_actor", [False, True])
@pytest.mark.parametrize(
    ("state", "total"),
    [({"equipped": True}, 5), ({"equipped": False}, 4), ({"equipped": True, "attunement": 1}, 4)],
)
def test_an_items_effect_counts_once_while_it_is_worn(
    read, actor, copied_to_the_actor, state, total
):
    bonus = effect("system.bonuses.abilities.save", "1")
    actor["items"].append(item("Ring", "equipment", [bonus], **state))
    actor["effects"] = [bonus | {"origin": "Actor.a1.Item.Ring"}] * copied_to_the_actor
    assert read(actor)["Zoë"]["dexterity save"] == total


def test_another_game_or_an_item_is_refused(read, actor):
    with pytest.raises(BadInput, match="pf2e"):
        read(actor | {"_stats": {"systemId": "pf2e"}})
    with pytest.raises(BadInput, match="Export a character"):
        read(actor["items"][1])
