"""The forms of a struggle in play."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.kit.card import OPTIONS_IN_A_MENU, Form, FormField, Option
from bot.kit.custom_id import CustomId, control
from bot.kit.text import signed
from bot.survival.cards import plans, words
from bot.survival.cards.lobby_forms import choice
from bot.survival.cards.questions import FIELDS_IN_A_FORM
from engine import limits
from engine.survival import fates, narration
from engine.survival.board import SurvivalView
from engine.survival.fighter import BARE_HANDS, Fighter
from engine.survival.loadout import NONE
from engine.survival.plan import EXCLUSIVE
from engine.survival.rulebook import EXTRA_ATTACK, MANEUVER_ATTACK, MANEUVER_DEFENSE, Maneuver

GROUPS = {
    "maneuver": "Maneuver",
    "ground": "Ground",
    "opening": "Advantage, if the Guide agrees",
}
"""The name and label of the choice for each group of maneuvers."""


def pool(view: SurvivalView, seat: int) -> Form:
    me = plans.as_planned(view, seat)
    now = me.plan.pool
    shares = (
        ("defense", "Defense: +1 for each point", now.defense),
        ("damage", "Damage: +1 for each point", now.damage),
        ("attacks", f"Extra attacks: {EXTRA_ATTACK} points for each", now.attacks),
        ("points", "Points for another purpose", now.purpose),
    )
    fields = [FormField(name, label, str(held or ""), "0", 5) for name, label, held in shares]
    named = plans.purpose(view, seat)
    fields.append(FormField("purpose", "That purpose", named, "The Guide judges it", limits.MEANS))
    title = f"Move up to {me.numbers.pool} from attack"
    return Form(title, control(view, "pool!", seat), tuple(fields))


def described(maneuver: Maneuver) -> str:
    if maneuver in MANEUVER_ATTACK:
        return f"{maneuver.capitalize()}: {signed(MANEUVER_ATTACK[maneuver])} attack"
    cost = ", no attack" if maneuver is Maneuver.FULL_DEFENSE else ""
    return f"{maneuver.capitalize()}: {signed(MANEUVER_DEFENSE[maneuver])} defense{cost}"


def maneuver(view: SurvivalView, seat: int) -> Form:
    table, fighter, plan = view.table, view.board.fighters[seat], plans.as_planned(view, seat).plan
    fields = [
        choice(
            name,
            label,
            ((NONE, "None"), *((each.value, described(each)) for each in group)),
            next((each for each in plan.maneuvers if each in group), NONE),
        )
        for (name, label), group in zip(GROUPS.items(), EXCLUSIVE, strict=True)
    ]
    opponents = plans.opponents(view)
    if len(opponents) > 1 and not plan.split:
        target = plan.target if plan.target in opponents else opponents[0]
        offered = ((f"{each}", table.name(each)) for each in opponents)
        fields.append(choice("target", "Target", offered, f"{target}"))
    forms = fighter.character.attacks
    if fighter.loadout.weapon is not None and len(forms) > 1 and len(plan.split) < 2:
        using = _number(fighter, plan.volleys[0].form)
        offered = ((f"{n}", words.form(form)) for n, form in enumerate(forms))
        fields.append(choice("form", "Attack with", offered, f"{using}"))
    return Form("Maneuver", control(view, "maneuver!", seat), tuple(fields))


def _number(fighter: Fighter, form: int | None) -> int | None:
    return fighter.loadout.weapon if form is None else form


def _several(
    name: str,
    label: str,
    view: SurvivalView,
    seats: Sequence[int],
    chosen: Collection[int],
    most: int,
) -> FormField:
    """A choice of any of these members, or of none."""
    options = tuple(Option(view.table.name(s), f"{s}", chosen=s in chosen) for s in seats)
    return FormField(name, label, options=options, most=most)


def attacks(view: SurvivalView, seat: int) -> Form:
    """Whom each attack form goes to. An NPC may use any of its forms in one round."""
    me, fighter = plans.as_planned(view, seat), view.board.fighters[seat]
    aimed = plans.aims(view, replace(me, plan=replace(me.plan, leave=False, maneuvers=())))
    used = {_number(fighter, volley.form): (volley, many) for volley, many in me.volleys}
    offered = [*used]
    if view.table.seat(seat).npc and fighter.loadout.weapon is not None:
        # A form has room for five. The Maneuver form can bring a sixth to the front.
        offered += [n for n in range(len(fighter.character.attacks)) if n not in used]
    fields = []
    for number in offered[:FIELDS_IN_A_FORM]:
        form = BARE_HANDS if number is None else fighter.character.attacks[number]
        volley, many = used.get(number, (None, form.times))
        now = [a.target for a in aimed if volley and (not me.plan.split or a.form == volley.form)]
        label = f"{words.form(replace(form, times=many))}: at whom?"
        name = f"form{'' if number is None else number}"
        fields.append(_several(name, label, view, plans.opponents(view), now, many))
    return Form("Attacks", control(view, "split!", seat), tuple(fields))


def killing(view: SurvivalView) -> Form:
    table, board = view.table, view.board
    offered: dict[str, tuple[str, str]] = {}
    for (seat, number), dice in fates.killing_attacks(table, board).items():
        forms = board.fighters[seat].character.attacks
        label = f"{table.name(seat)}: {forms[number].name if forms else 'bare hands'} {dice}"
        offered[label] = f"{seat}.{number}", label
    attacks = [*offered.values()]
    if len(attacks) >= OPTIONS_IN_A_MENU:
        # Only the dice matter to the result.
        attacks = [*{each[1].split()[-1]: each for each in attacks}.values()]
    attacks = [*attacks[: OPTIONS_IN_A_MENU - 1], (NONE, "None")]
    fields = [choice("attack", "One killing attack", attacks, attacks[0][0])]
    if len(losers := fates.losing_seats(table, board)) > 1:
        victims = _several("victim", "On each of these", view, losers, losers, len(losers))
        fields.append(replace(victims, required=True))
    return Form("Left for dead", control(view, "kill!"), tuple(fields))


def description(view: SurvivalView, form_id: CustomId) -> Form:
    hint = "Shown with the next roll. *Italics* and **bold** work"
    field = FormField(
        "text",
        "What do you do?",
        narration.own_description(view).text,
        hint,
        limits.INTENT,
        long=True,
    )
    return Form("Describe", form_id, (field,))
