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
    actor["system"]["skills"]["ste"]["bonuses"] = {"check": "@scale.rogue.knack + 1"}
    zoe = read(actor)["Zoë"]
    assert (zoe["dexterity save"], zoe["stealth"]) == (7, 8)
    assert "“1d4” in the bonus to saves" in zoe["SKIPPED"]
    assert "“@scale.rogue.knack” in the bonus to stealth" in zoe["SKIPPED"]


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


@pytest.mark.parametrize(
    ("formula", "bonus"),
    [
        ("@prof * 2", 4),
        ("floor(@prof / 3) + ceil(@prof / 3)", 1),
        ("max(1, @abilities.str.mod) - 2 * -1", 3),
        ("+@classes.rogue.levels[knack]", 1),
        ("@prof / 3", None),
        ("1 / 0", None),
        ("2 ** 9", None),
        ("(1d4 + 1) * 2", None),
    ],
)
def test_a_formula_is_worked_out_or_listed_against_its_stat(read, actor, formula, bonus):
    actor["system"]["skills"]["ste"]["bonuses"] = {"check": formula}
    zoe = read(actor)["Zoë"]
    assert zoe["stealth"] == 6 + (bonus or 0)
    assert ("in the bonus to stealth" in zoe.get("SKIPPED", "")) == (bonus is None)


@pytest.mark.parametrize(
    ("flag", "stat", "old", "new"),
    [
        ("jackOfAllTrades", "strength", 1, 0),
        ("jackOfAllTrades", "initiative", 1, 0),
        ("jackOfAllTrades", "athletics", 1, 1),
        ("remarkableAthlete", "athletics", 1, 0),
        ("initiativeAlert", "initiative", 5, 2),
    ],
)
def test_a_feature_follows_the_edition_of_the_class(read, actor, flag, stat, old, new):
    actor["system"]["skills"]["ath"] = {"value": 0}
    without = read(actor)["Zoë"][stat]
    actor |= {"flags": {"dnd5e": {flag: True}}, "_stats": {"systemVersion": "5.3.3"}}
    unmarked = read(actor)["Zoë"]
    assert unmarked[stat] == without and "2014 or the 2024" in unmarked["SKIPPED"]
    for rules, bonus in (("2014", old), ("2024", new)):
        actor["items"][0]["system"]["source"] = {"rules": rules}
        assert read(actor)["Zoë"][stat] == without + bonus


@pytest.mark.parametrize("equipped", [True, False])
@pytest.mark.parametrize(
    ("change", "total", "listed"),
    [
        (effect("system.magicalBonus", "2", mode=4), 3, False),
        (effect("system.properties", "fin"), 4, False),
        (effect("activities[attack].attack.ability", "cha", mode=5), 5, False),
        (effect("activities[attack].attack.bonus", "max(@abilities.dex.mod, 1)"), 3, False),
        (effect("system.damage.base.bonus", "3"), 1, False),
        (effect("system.magicalBonus", "2", origin=None), 1, False),
        (effect("system.magicalBonus", "2", disabled=True), 1, False),
        (effect("system.magicalBonus", "2", duration={"seconds": 3600}), 1, True),
        (effect("system.magicalBonus", "@scale.edge"), 1, True),
        (effect("system.luck", "1"), 1, True),
    ],
)
def test_an_enchantment_is_applied_or_listed(read, actor, change, total, listed, equipped):
    enchantment = {"type": "enchantment", "origin": "Item.x"} | change
    system = {"equipped": equipped, "proficient": 1, "activities": {"a": {"type": "attack"}}}
    actor["items"].append(item("Spike", "weapon", [enchantment], **system))
    zoe = read(actor)["Zoë"]
    assert zoe["spike"] == total
    assert ("Charm is not applied to Spike" in zoe.get("SKIPPED", "")) == listed


def test_an_effect_that_is_left_out_names_its_stat_unless_it_touches_none(read, actor):
    actor["effects"] = [effect("system.attributes.ac.bonus", "1")]
    assert "SKIPPED" not in read(actor)["Zoë"]
    actor["effects"] = [effect("system.skills.ste.bonuses.check", "10", duration={"rounds": 9})]
    assert read(actor)["Zoë"]["SKIPPED"] == "Charm is not applied to stealth: it is temporary."


def test_the_total_in_a_monsters_text_wins(read, actor):
    def text(words):
        return {"description": {"value": f"<p>{words}</p>"}}

    actor["items"] = [
        item("Maul", "weapon", actionType="mwak", **text("<em>Melee Weapon Attack </em>+8, Reach")),
        item("Rend", "weapon", actionType="mwak", **text("Melee Attack Roll: Bonus equals your")),
        item("Forcecasting", "feat", **text("Save DC 15, +7 to hit with power attacks.")),
        item("Shock", "spell", school="drk"),
    ]
    assert read(actor)["Zoë"]["maul"] == -1
    npc = read(actor | {"type": "npc"})["Zoë"]
    assert (npc["maul"], npc["force attack"], npc["dark force attack"]) == (8, 7, 7)
    assert "Maul is +8, as its text says, and not +1" in npc["SKIPPED"]
    assert "rend" not in npc and "Rend uses its summoner’s" in npc["SKIPPED"]
