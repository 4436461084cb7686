"""The lobby's Options: a private panel, and its forms."""

from collections.abc import Mapping

from bot.cards import concealing
from bot.cards.card import (
    OPTIONS_IN_A_MENU,
    Button,
    Card,
    Form,
    FormField,
    Menu,
    Option,
    fine_print,
    says,
)
from bot.cards.frame import in_rows, panel_control
from bot.cards.scripted import forms, lobby
from bot.custom_id import control
from engine.scripted.board import ConflictKind, Pace, ScriptedView
from engine.scripted.combatant import Combatant
from engine.scripted.ruleset_file import OPTIONS, built_in, options_on, title_of
from engine.scripted.styles import Style
from engine.table.state import Mode

PACES = {
    Pace.NARRATED: "Each exchange waits for Roll",
    Pace.QUICK: "Each exchange is rolled at once",
    Pace.POST: "Rolled once both have described or passed",
}
STYLES = {
    Style.CUNNING: "best play",
    Style.RECKLESS: "attacks, and hardly ever defends",
    Style.GUARDED: "defends, and more so when hurt",
    Style.TRICKY: "feints and maneuvers",
    Style.RANDOM: "anything at all",
}


def panel(view: ScriptedView, house: Mapping[str, str]) -> Card:
    """`house` says what each of the server's own rulesets is about."""
    board = view.board

    def menu(what: str, now: str, choices: Mapping[str, tuple[str, str]]) -> Menu:
        options = tuple(
            Option(f"{what}: {label}", value, about, value == now)
            for value, (label, about) in [*choices.items()][:OPTIONS_IN_A_MENU]
        )
        return Menu(what, control(view, "option", what.lower()), options)

    rulesets = {name: (title_of(each), each.about) for name, each in built_in().items()}
    rulesets |= {name: (name, about) for name, about in house.items()}
    menus = (
        menu("Rules", board.ruleset.name, rulesets),
        menu("Pace", board.pace, {pace: (lobby.PACES[pace], PACES[pace]) for pace in Pace}),
        menu("Kind", board.kind, {kind: (kind, "") for kind in ConflictKind}),
    )
    mode = view.table.mode
    row = [Button("Duel terms", control(view, "duel-terms"))] if mode is Mode.DUEL else []
    row += [] if mode is Mode.TEAMS else [Button("Gear and means", control(view, "kit"))]
    row += (
        Button("Deadline", panel_control(view, "deadline")),
        Button("More", control(view, "rulings")),
    )
    return (
        Card("Options", rows=menus, footer=view.table.label)
        + says("Each change shows on the lobby’s card at once.")
        + fine_print("The kind changes only the hints. Means are how someone goes about it.")
        + in_rows([*row, *filter(None, [concealing.switch(view)])], 3)
    )


def gear_and_means(view: ScriptedView) -> Form:
    seat = next(iter(view.table.team(0)), None)
    combatant = view.board.combatant(seat.id) if seat else Combatant()
    fields = forms.gear_field(", ".join(map(str, combatant.gear))), forms.means_field(seat)
    whose = "Your" if view.table.mode is Mode.DUEL else "The opposition’s"
    return Form(f"{whose} gear and means", control(view, "kit!"), fields)


def rulings(view: ScriptedView) -> Form:
    on = options_on(view.board.ruleset)
    options = tuple(Option(each.capitalize(), each, chosen=each in on) for each in OPTIONS)
    fields = [FormField("options", "Rule options", options=options, most=len(options))]
    if view.table.mode is Mode.GM:
        fields.append(computer_field(view))
    return Form("More options", control(view, "rulings!"), tuple(fields))


def computer_field(view: ScriptedView) -> FormField:
    styles = (Option(f"The computer: {style}", style, about) for style, about in STYLES.items())
    options = Option("You do", "off"), *styles
    field = FormField("computer", "Who scripts the opposition", options=options, required=True)
    return field.holding(view.board.styles[0] or "off")
