"""The Gods & Monsters part of an encounter's card, and the forms that edit it."""

from bot.kit.card import Card, Form, FormField, Menu, Option, buttons, loose_button, menus, says
from bot.kit.custom_id import NEW_FOE, loose_control
from bot.kit.text import bold, clip, escape
from bot.survival.cards import lobby, lobby_forms, words
from engine import limits
from engine.encounters.encounter import Prepared
from engine.encounters.survival import SurvivalPart
from engine.survival import reader
from engine.survival.board import Board
from engine.survival.loadout import NONE
from engine.survival.rulebook import Barrier

OBSTACLE = "obstacle"


def summary(prepared: Prepared[SurvivalPart]) -> Card:
    part = prepared.encounter.part
    board = Board(part.terms, part.contest)
    foes = [f"• {bold(each.name)} · {escape(clip(each.numbers, 120))}" for each in part.creatures]
    if world := part.obstacle:
        fighter = world.fighter()
        size = words.size(fighter.obstacle) if fighter.obstacle else ""
        shown = size, world.survival and f"survival {world.survival}", fighter.form_in_use.damage
        foes.insert(0, " · ".join((f"• {bold(world.name or world.barrier)}", *filter(None, shown))))
    card = says(*foes or ["It has no opposition yet: add a foe."])
    card += says(f"{lobby.title(board)}. {lobby.describe_terms(board)}")
    odds = loose_button("Odds", "enc-chances", prepared.id) if foes else None
    if prepared.shipped:
        return card + buttons(odds)
    choices = [Option(f"Change {each.name}", f"{n}") for n, each in enumerate(part.creatures)]
    if len(foes) < limits.SIDE_SIZE:
        choices.append(Option("Add a foe", NEW_FOE))
    choices.append(Option("Change the obstacle" if world else "Add an obstacle", OBSTACLE))
    menu = Menu("The opposition", loose_control("enc-creature", prepared.id), tuple(choices))
    other = "As a conflict" if part.contest else "As a contest"
    form = loose_button(other, "enc-form", prepared.id, int(not part.contest))
    return card + menus(menu) + buttons(loose_button("Terms", "enc-terms", prepared.id), form, odds)


def creature_form(prepared: Prepared[SurvivalPart], place: str) -> Form:
    fields = (
        FormField("name", "Name", "", "Empty to remove this foe", limits.NAME, place == NEW_FOE),
        FormField("numbers", "Numbers", "", reader.ONE_OFF, limits.SURVIVOR_TEXT, long=True),
        FormField("field", "The field that applies", "", "Empty to be asked", limits.ITEM_NAME),
        FormField("weapon", "Its weapon", "", "Empty for all of them, in combat", limits.ITEM_NAME),
    )
    old = () if place == NEW_FOE else prepared.encounter.part.creatures[int(place) :]
    form = Form("A foe", loose_control("enc-creature!", prepared.id, place), fields)
    return form.filled(**vars(old[0])) if old else form


def obstacle_form(prepared: Prepared[SurvivalPart]) -> Form:
    old = prepared.encounter.part.obstacle
    kinds = [*((each.value, each.capitalize()) for each in Barrier), (NONE, "No obstacle")]
    fields = (
        lobby_forms.choice("kind", "What it is", kinds, old.barrier if old else Barrier.CHASM),
        FormField("name", "What to call it", limit=limits.NAME),
        FormField("size", "Size", "", "Yards or inches, or a length like 10 feet", 20),
        FormField("survival", "Survival", "", "Empty to go by its size", 10),
        FormField("damage", "Damage", "", "Empty for the rulebook’s", 40),
    )
    form = Form("An obstacle", loose_control("enc-obstacle!", prepared.id), fields)
    typed = {name: text for name, text in vars(old).items() if isinstance(text, str)} if old else {}
    return form.filled(**typed)


def terms_form(prepared: Prepared[SurvivalPart]) -> Form:
    fields = lobby_forms.terms_fields(prepared.encounter.part.terms)
    return Form("Terms", loose_control("enc-terms!", prepared.id), fields)


def odds_form(prepared: Prepared[SurvivalPart]) -> Form:
    hint = "Ability + field + contributors, like 18, 14, 12"
    field = FormField("party", "Each one’s target, before difficulty", "", hint, required=True)
    return Form("Odds as a contest", loose_control("enc-chances!", prepared.id), (field,))
