"""The forms of a struggle's lobby, filled with what is already known."""

from collections.abc import Iterable, Mapping, Sequence

from bot.kit.card import Card, Form, FormField, Menu, Option, menus, says
from bot.kit.custom_id import CustomId, control, panel_control
from bot.kit.text import span
from bot.survival.cards import prompts, words
from bot.survival.cards.lobby import KINDS
from bot.table.cards import concealing, frame
from engine import limits
from engine.survival import reader, rulebook, writer
from engine.survival.board import SurvivalView
from engine.survival.character import Ability, Survivor
from engine.survival.fighter import Fighter
from engine.survival.loadout import ALL, NONE
from engine.survival.lobby import fighter_for
from engine.survival.rulebook import Barrier
from engine.survival.terms import Terms
from engine.table.people import Seat
from engine.table.state import Mode

USUAL = "usual"
"""The choice that leaves a term to Feint, so that it follows the kind of struggle."""
LEAVING = {
    "hard": f"Hard: the opponent strikes at +{rulebook.AGAINST_A_LEAVER}",
    "easy": "Easy: NPCs concede sooner than be injured",
    "stubborn": "Easy, but NPCs fight on",
}


def read_leaving(chosen: str | None) -> tuple[bool | None, bool | None]:
    """Whether it is easy to leave, and whether NPCs concede. None where a choice does not say."""
    match chosen:
        case "hard":
            return False, None
        case "easy" | "stubborn":
            return True, chosen == "easy"
        case "usual":
            return None, True
    return None, None


def choice(name: str, label: str, offered: Iterable[tuple[str, str]], chosen: object) -> FormField:
    """A choice that must be made. `offered` has each option's value and label."""
    options = tuple(Option(text, f"{value}", chosen=value == chosen) for value, text in offered)
    return FormField(name, label, required=True, options=options)


def _places(texts: Iterable[str]) -> list[tuple[str, str]]:
    """Options whose values are their places in a list, as `#1`."""
    return [(f"#{n}", text) for n, text in enumerate(texts, 1)]


def field_choice(label: str, fighter: Fighter) -> FormField:
    offered, now = _places(map(words.field, fighter.character.fields)), fighter.loadout.field
    chosen = NONE if now is None else f"#{now + 1}"
    return choice("field", label, [*offered, (NONE, "None")], chosen)


def weapon_choice(label: str, fighter: Fighter) -> FormField:
    offered, loadout = _places(map(words.form, fighter.character.attacks)), fighter.loadout
    if fighter.may_use_every_form:
        offered.append((ALL, "All of them, in every round"))
    chosen = NONE if loadout.weapon is None else f"#{loadout.weapon + 1}"
    offered.append((NONE, f"None: {rulebook.UNARMED}"))
    return choice("weapon", label, offered, ALL if loadout.every_form else chosen)


def archetypal(chosen: bool | None) -> FormField:
    """Asks if the struggle is their calling. None is for a character not yet typed in."""
    offered = [("yes", "Yes: damage comes off verve first"), ("no", "No: it comes off survival")]
    if chosen is None:
        offered.append(("usual", "Only if they are a warrior in combat"))
    now = {True: "yes", False: "no", None: "usual"}[chosen]
    return choice("archetypal", "Is this their calling (archetypal)?", offered, now)


def _numbers(label: str, hint: str, required: bool) -> FormField:
    return FormField("numbers", label, "", hint, limits.SURVIVOR_TEXT, required, long=True)


def _players_goal(view: SurvivalView) -> FormField:
    return frame.goal_field(view, "goal", "Goal", None if view.table.mode is Mode.TEAMS else 1)


def which_character(survivors: Sequence[Survivor], menu_id: CustomId) -> Card:
    options = tuple(
        Option(each.name, each.id, words.totals(each.character, each.condition).replace("*", ""))
        for each in survivors
    )
    return says("Who joins?") + menus(Menu("Your character", menu_id, options))


def join(view: SurvivalView, survivor: Survivor, form_id: CustomId) -> Form:
    fighter = fighter_for(view.board, survivor)
    character, field = fighter.character, field_choice("Which field applies here?", fighter)
    if fighter.loadout.field_unanswered and len(character.fields) > 1:
        field = field.with_value("")
    asked = (
        field if character.fields else None,
        weapon_choice("A weapon fit for this", fighter) if character.attacks else None,
        archetypal(fighter.loadout.archetypal),
        _players_goal(view),
    )
    return Form(f"Join as {survivor.name}", form_id, tuple(filter(None, asked)))


def first_character(view: SurvivalView, form_id: CustomId) -> Form:
    fields = (
        FormField("name", "Your character’s name", "", "It is saved for this server", limits.NAME),
        _numbers("Their numbers", reader.EXAMPLE, required=True),
        archetypal(None),
        _players_goal(view),
    )
    return Form("Join with a new character", form_id, fields)


def _name(label: str, seat: Seat | None) -> FormField:
    hint = "Any name, or a saved character"
    return FormField("name", label, seat.name if seat else "", hint, limits.NAME)


def another_opponent(view: SurvivalView) -> Form:
    fields = _name("Name", None), _numbers("Their numbers, unless saved", reader.ONE_OFF, False)
    hiding = concealing.hiding_fields(view)
    return Form("Add an NPC", panel_control(view, "foe!"), (*fields, *hiding))


def set_up(view: SurvivalView) -> Form:
    gm, seat = view.table.mode is Mode.GM, next(iter(view.table.team(0)), None)
    fighter = view.board.fighters.get(seat.id) if seat else None
    goals = frame.goal_fields(view)
    if fighter and fighter.obstacle:
        return obstacle(view, fighter.obstacle.barrier)
    numbers = _numbers("Its numbers, unless saved", reader.ONE_OFF, required=False)
    if seat and fighter and not fighter.saved:
        now = view.board.position.conditions[seat.id]
        numbers = numbers.with_value(
            writer.write(view.board.stat_block(seat.id), fighter.stated, now)
        )
    opposition = _name("The opposition", seat), numbers, *concealing.hiding_fields(view)
    return Form("Set up", control(view, "oppose!"), (*opposition, *goals) if gm else goals)


def obstacle(view: SurvivalView, barrier: Barrier) -> Form:
    """Filled in, if the opposition is such an obstacle already."""
    seat, unit = next(iter(view.table.team(0)), None), rulebook.BARRIER_UNIT.get(barrier)
    usual = rulebook.BARRIER_DAMAGE.get(barrier, rulebook.UNARMED)
    size = f"Size, by the {unit}" if unit else "Size: 1 is usual"
    fields = (
        FormField("name", "The obstacle", "", "What to call it", limits.NAME),
        FormField("size", size, "1", "1.5, or 10 feet", 20),
        FormField("survival", "Survival", "", "Empty to go by its size" if unit else "12", 10),
        FormField("damage", "Damage", usual, "d6", 40),
        frame.goal_fields(view)[1],
    )
    form = Form("Set up", control(view, "obstacle!", barrier), fields)
    now = view.board.fighters.get(seat.id) if seat else None
    if not (seat and now and now.obstacle and now.obstacle.barrier is barrier):
        # A form has five parts. The goal can wait for Set up, but hiding cannot.
        last = concealing.hiding_fields(view) or fields[-1:]
        return Form("Set up", form.id, (*fields[:-1], *last))
    return form.filled(
        name=seat.name,
        size=f"{now.obstacle.size}",
        survival=str(now.character.survival or ""),
        damage=now.character.attacks[0].damage,
    )


def terms_fields(now: Terms) -> tuple[FormField, ...]:
    """The terms as they stand. One that the Guide has not chosen is shown as the usual."""

    def term(
        name: str, label: str, offered: Mapping[str, str], value: str, key: str = ""
    ) -> FormField:
        if (key or name) in now.assumed:
            return choice(
                name, label, [(USUAL, f"As usual. Now: {offered[value]}"), *offered.items()], USUAL
            )
        return choice(name, label, [(USUAL, "As usual"), *offered.items()], value)

    kinds = {kind.value: label for kind, label in KINDS.items()}
    abilities = {each.value: each.title() for each in Ability}
    difficulties = {each.value: each.label for each in prompts.difficulties(now.difficulty)}
    return (
        term("kind", "The kind of struggle", kinds, now.kind),
        term("ability", "The ability that does the work", abilities, now.ability),
        term("difficulty", "Difficulty, as a contest", difficulties, now.difficulty),
        term("leaving", "Leaving it, as a conflict", LEAVING, _leaving(now), "easy_to_leave"),
        _length_field(now),
    )


def _leaving(now: Terms) -> str:
    if not now.easy_to_leave:
        return "hard"
    return "easy" if now.npcs_concede else "stubborn"


def _length_field(now: Terms) -> FormField:
    length, hint = (
        span(now.takes) if now.takes else NONE,
        "Like 1 hour, or none. Empty for the usual",
    )
    if "takes" in now.assumed:
        length, hint = "", f"{hint}: {length}"
    return FormField("takes", "How long it would take as a contest", length, hint, 60)


def terms(view: SurvivalView) -> Form:
    fields = terms_fields(view.board.terms)
    if view.table.began:
        fields = fields[1:]  # The kind is fixed once play begins.
    return Form("Terms", panel_control(view, "terms!"), fields)
