"""The forms of a struggle in play."""

from bot.cards.card import Form, FormField
from bot.cards.survival import picker
from bot.cards.survival.lobby_forms import choice
from bot.cards.text import signed
from bot.custom_id import control
from engine import limits
from engine.survival import contesting
from engine.survival.board import SurvivalView, standing
from engine.survival.lobby import NONE
from engine.survival.plan import EXCLUSIVE
from engine.survival.rulebook import EXTRA_ATTACK, MANEUVER_ATTACK, MANEUVER_DEFENSE, Maneuver

GROUPS = {"maneuver": "Maneuver", "ground": "Ground", "opening": "If the Guide says so"}
"""The name and label of the choice for each group of maneuvers."""


def pool(view: SurvivalView, seat: int) -> Form:
    me = picker.draft(view, seat)
    now = me.plan.pool
    shares = (
        ("defense", "Defense: +1 for each point", now.defense),
        ("damage", "Damage: +1 for each point", now.damage),
        ("attacks", f"Extra attacks: {EXTRA_ATTACK} points for each", now.attacks),
        ("points", "Points for another purpose", now.purpose),
    )
    fields = [FormField(name, label, str(held or ""), "0", 5) for name, label, held in shares]
    named = picker.purpose(view, seat)
    fields.append(FormField("purpose", "That purpose", named, "The Guide judges it", limits.MEANS))
    title = f"Move up to {me.numbers.pool} from attack"
    return Form(title, control(view, "pool!", seat), tuple(fields))


def described(maneuver: Maneuver) -> str:
    if maneuver in MANEUVER_ATTACK:
        return f"{maneuver.capitalize()}: {signed(MANEUVER_ATTACK[maneuver])} attack"
    cost = ", no attack" if maneuver is Maneuver.FULL_DEFENSE else ""
    return f"{maneuver.capitalize()}: {signed(MANEUVER_DEFENSE[maneuver])} defense{cost}"


def maneuver(view: SurvivalView, seat: int) -> Form:
    table, fighter, plan = view.table, view.board.fighters[seat], picker.draft(view, seat).plan
    fields = [
        choice(
            name,
            label,
            ((NONE, "None"), *((each.value, described(each)) for each in group)),
            next((each for each in plan.maneuvers if each in group), NONE),
        )
        for (name, label), group in zip(GROUPS.items(), EXCLUSIVE, strict=True)
    ]
    opponents = [each.id for each in standing(table, view.board) if each.side != view.side]
    if len(opponents) > 1:
        target = plan.target if plan.target in opponents else opponents[0]
        offered = ((f"{each}", table.name(each)) for each in opponents)
        fields.append(choice("target", "Target", offered, f"{target}"))
    forms = fighter.character.attacks
    if fighter.weapon is not None and len(forms) > 1:
        using = fighter.weapon if plan.form is None else plan.form
        offered = ((f"{n}", f"{form.name} {form.damage}") for n, form in enumerate(forms))
        fields.append(choice("form", "Attack with", offered, f"{using}"))
    return Form("Maneuver", control(view, "maneuver!", seat), tuple(fields))


def killing(view: SurvivalView) -> Form:
    table, board = view.table, view.board
    attacks = []
    for (seat, number), dice in contesting.killing_attacks(table, board).items():
        forms = board.fighters[seat].character.attacks
        name = forms[number].name if forms else "bare hands"
        attacks.append((f"{seat}.{number}", f"{table.name(seat)}: {name} {dice}"))
    fields = [choice("attack", "One killing attack", (*attacks, (NONE, "None")), attacks[0][0])]
    if len(losers := board.position.losers) > 1:
        victims = ((f"{seat}", table.name(seat)) for seat in losers)
        fields.append(choice("victim", "On whom", victims, f"{losers[0]}"))
    return Form("Left for dead", control(view, "kill!"), tuple(fields))
