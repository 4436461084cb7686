"""The lobby's Options: a private panel, and its forms."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.kit.card import Button, Card, Form, FormField, Menu, Option, fine_print, menus, paged, says
from bot.kit.custom_id import control, panel_control
from bot.kit.phone import in_rows
from bot.scripted.cards import forms, lobby
from bot.table.cards import concealing, frame
from engine.scripted.board import Pace, ScriptedView
from engine.scripted.conflict_kinds import kind_names
from engine.scripted.ruleset import Ruleset
from engine.scripted.ruleset_file import OPTIONS, built_in, options_on, title_of
from engine.scripted.styles import Style
from engine.table.state import Mode

_ABOUT_PACES = {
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


def ruleset_options(house: Mapping[str, str]) -> dict[str, Option]:
    """The rulesets on offer, by name. `house` says what each of the server's own is about."""
    usual = {name: Option(title_of(each), name, each.about) for name, each in built_in().items()}
    return usual | {name: Option(name, name, about) for name, about in house.items()}


def pace_options() -> tuple[Option, ...]:
    return tuple(Option(lobby.PACES[pace].capitalize(), pace, _ABOUT_PACES[pace]) for pace in Pace)


def style_options() -> tuple[Option, ...]:
    return tuple(Option(f"The computer: {style}", style, about) for style, about in STYLES.items())


def switches_field(ruleset: Ruleset) -> FormField:
    on = options_on(ruleset)
    options = tuple(Option(each.capitalize(), each, chosen=each in on) for each in OPTIONS)
    return FormField("options", "Rule options", options=options, most=len(options))


def panel(view: ScriptedView, house: Mapping[str, str]) -> Card:
    board = view.board

    def menu(what: str, now: str, choices: Iterable[Option]) -> Menu:
        options = [replace(c, label=f"{what}: {c.label}", chosen=c.value == now) for c in choices]
        return Menu(what, control(view, "option", what.lower()), paged(options)[0])

    choices = menus(
        menu("Rules", board.ruleset.name, ruleset_options(house).values()),
        menu("Pace", board.pace, (Option(lobby.PACES[p], p, _ABOUT_PACES[p]) for p in Pace)),
        menu("Kind", board.kind, (Option(kind, kind) for kind in kind_names())),
    )
    mode = view.table.mode
    row = [Button("Duel terms", control(view, "duel-terms"))] if mode is Mode.DUEL else []
    if mode is not Mode.TEAMS:
        row.append(Button("Gear and means", control(view, "kit")))
    row += (
        Button("Deadline", panel_control(view, "deadline")),
        Button("More", control(view, "rulings")),
    )
    return (
        Card("Options", footer=view.table.label)
        + choices
        + says("Each change shows on the lobby’s card at once.")
        + concealing.caveat(view.table)
        + fine_print("The kind changes only the words. Means are how someone goes about it.")
        + in_rows([*row, concealing.hide_or_show_button(view)], 3)
    )


def gear_and_means(view: ScriptedView) -> Form:
    seat = next(iter(view.table.team(0)), None)
    fields = forms.carried_field(view, seat), forms.means_field(seat)
    whose = "Your" if view.table.mode is Mode.DUEL else "The opposition’s"
    return Form(f"{whose} gear and means", control(view, "kit!"), fields)


def rulings(view: ScriptedView) -> Form:
    fields = [switches_field(view.board.ruleset)]
    if view.table.mode is Mode.GM:
        fields += computer_field(view), frame.goal_fields(view)[1], forms.strikes_field(view)
    return Form("More options", control(view, "rulings!"), tuple(fields))


def computer_field(view: ScriptedView) -> FormField:
    options = Option("You do", "off"), *style_options()
    field = FormField("computer", "Who scripts the opposition", options=options, required=True)
    return field.with_value(view.board.styles[0] or "off")
