"""The scripted conflict's controls on `/feint`."""

from dataclasses import replace

from bot.scripted.cards.rules import rules
from bot.scripted.controls.terms import find_ruleset, scripted_board
from bot.table.controls import opening
from bot.table.tap import Controls, Tap
from engine.scripted.board import Contest
from engine.scripted.game import SCRIPTED
from engine.table.deciding import Opening
from engine.table.state import Mode

controls = Controls()


@controls.once("run")
async def run(tap: Tap) -> None:
    board, (how,) = await scripted_board(tap, None, None, None), tap.id.args
    board = replace(board, contest=Contest(opens=how == "contest"))
    mode = Mode.TEAMS if how == "teams" else Mode.GM
    await opening.open_from_home(tap, Opening(SCRIPTED, board, mode, opening.here(tap)))


@controls.on("table")
async def show_table(tap: Tap) -> None:
    await tap.say(rules(await find_ruleset(tap, None)))
