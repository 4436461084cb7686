"""The `feint` command. Each subcommand imports what it needs when it runs, to start quickly."""

import io
import sys

import typer

from bot.cli import run, sheet, upkeep, verify
from bot.cli.scripted import odds, resolve, review
from engine.errors import Refusal

app = typer.Typer(
    help="A Discord bot for tabletop role-playing showdowns.",
    no_args_is_help=True,
    add_completion=False,
    # Pretty tracebacks print local variables, which can hold a token or a seed.
    pretty_exceptions_enable=False,
)
app.command()(run.run)
app.command()(run.demo)
app.command()(resolve.resolve)
app.command()(verify.verify)
app.command()(odds.odds)
app.command()(odds.balance)
app.command()(review.review)
app.command()(sheet.sheet)
app.command()(upkeep.backup)
app.command()(upkeep.restore)
app.command()(upkeep.doctor)
app.command()(upkeep.health)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows, or an ASCII locale, cannot spell every name or emoji.
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except Refusal as refusal:
        sys.exit(f"feint: {refusal}")
